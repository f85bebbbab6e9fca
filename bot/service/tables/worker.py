"""A process that works behind the bot, and is killed if it hangs."""

import asyncio
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, cast

T = TypeVar("T")

# Real seconds. On a busy machine honest work is slow, but its heartbeat goes on.
HEARTBEAT, SILENCE, LONGEST = 1, 15, 120
EXIT_WITHIN = 2


class WorkerLost(Exception):
    """The process hung, died, or could not be started."""


class Worker:
    """Takes one job at a time. Not a ProcessPoolExecutor, which cannot kill its processes."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in the process. The job and its result are pickled."""
        try:
            async with asyncio.timeout(LONGEST):
                result, error = await _ask(self._pipe(), job)
        except (TimeoutError, EOFError, OSError) as cause:
            await self.stop()
            raise WorkerLost from cause
        except asyncio.CancelledError:
            await self.stop()  # otherwise the next job would get this one's result
            raise
        if error:
            raise RuntimeError(f"a job failed in the worker:\n{error}")
        return cast(T, result)

    def _pipe(self) -> Connection:
        if not (self._running and self._running[0].is_alive()):
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            self._running = (process, ours)
        return self._running[1]

    async def stop(self) -> None:
        """Kill the process. That also frees any thread that waits on its pipe."""
        if self._running:
            process, self._running = self._running[0], None
            process.kill()
            await asyncio.to_thread(process.join, EXIT_WITHIN)


async def _ask(pipe: Connection, job: Callable[[], object]) -> tuple[object, str]:
    async with asyncio.timeout(SILENCE) as silence:
        await asyncio.to_thread(pipe.send, job)
        while (answer := await asyncio.to_thread(pipe.recv)) is None:
            silence.reschedule(asyncio.get_running_loop().time() + SILENCE)
    return cast(tuple[object, str], answer)


def _serve(pipe: Connection) -> None:
    """The worker's main loop. It yields the CPU and Ctrl-C to the bot, and dies with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    thread = ThreadPoolExecutor(1)
    with suppress(EOFError, OSError):
        while True:
            outcome = thread.submit(_attempt, pipe.recv())
            while not wait([outcome], HEARTBEAT).done:
                pipe.send(None)
            pipe.send(outcome.result())
    os._exit(0)  # without waiting for the thread


def _attempt(job: Callable[[], object]) -> tuple[object, str]:
    """Run a job. An error goes back as text, since only the bot's log hides the cards in it."""
    try:
        return job(), ""
    except Exception:
        return None, traceback.format_exc()
