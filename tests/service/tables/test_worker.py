"""The process that works behind the bot: slow is not hung, and no job spoils the next."""

import asyncio
import os
import time
from functools import partial

import pytest

from bot.service.tables.worker import HEARTBEAT, Worker, WorkerLost


@pytest.fixture
async def worker():
    worker = Worker()
    yield worker
    await worker.stop()


async def test_a_job_may_outlast_the_silence_while_its_heartbeat_goes_on(worker, monkeypatch):
    pid = await worker.run(os.getpid)
    monkeypatch.setattr("bot.service.tables.worker.SILENCE", 3 * HEARTBEAT)
    await worker.run(partial(time.sleep, 3.5 * HEARTBEAT))
    assert await worker.run(os.getpid) == pid


async def test_a_job_that_never_ends_is_ended(worker, monkeypatch):
    pid = await worker.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.tables.worker.LONGEST", 0.1)
        with pytest.raises(WorkerLost):
            await worker.run(partial(time.sleep, 600))
    assert await worker.run(os.getpid) != pid


async def test_an_error_a_death_and_a_cancellation_leave_the_next_job_its_own_result(worker):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await worker.run(partial(divmod, 1, 0))
    with pytest.raises(WorkerLost):
        await worker.run(partial(os._exit, 1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(partial(time.sleep, 0.2)), 0.05)
    assert await worker.run(partial(divmod, 7, 2)) == (3, 1)
