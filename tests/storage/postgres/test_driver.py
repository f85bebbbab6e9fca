"""The lock, and the ways in which a server can be lost."""

import asyncio
import gc
import os
import threading
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import pytest

from storage.errors import InUse, Unreachable
from storage.postgres.driver import LEASE, PULSE, SILENCE
from storage.store import Store
from tests.support.hosts import eventually
from tests.support.stores import note, opened, taken_over


@asynccontextmanager
async def relay(port):
    """A way to the server that can fall silent without closing, as a dead network does."""
    state, writers = SimpleNamespace(silent=False, falls_silent_at=None), []

    async def pump(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                if state.falls_silent_at and state.falls_silent_at in data:
                    state.silent = True
                if not state.silent:
                    writer.write(data)

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(near_reader, far_writer), pump(far_reader, near_writer))

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1], state
        finally:
            for writer in writers:
                writer.close()


async def test_whoever_has_lost_the_lock_writes_nothing(postgres):
    url = postgres.empty_database()
    old = await Store.open(url)
    [[pid]] = await old.driver.fetch("SELECT pg_backend_pid()")
    postgres.sql(url, f"SELECT pg_terminate_backend({pid})")
    new = await taken_over(url)
    await new.commit(note("new"))
    with pytest.raises(Unreachable):
        await old.commit(note("old"))
    assert (old.driver.active, new.driver.active) == (False, True)
    assert await new.meta("note") == "new"
    await old.close()
    await new.close()


async def test_a_silent_network_frees_the_lock_and_hangs_nobody(postgres, monkeypatch):
    url = postgres.empty_database()
    async with relay(postgres.port) as (port, network):
        old = await Store.open(url.replace(f":{postgres.port}/", f":{port}/"))
        for limit in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
            assert await old.driver.fetch(f"SHOW {limit}") == [(f"{SILENCE}s",)]
        assert await old.driver.fetch("SHOW tcp_keepalives_idle") == [(str(LEASE),)]
        assert PULSE < LEASE < SILENCE  # the holder gives up before the server frees the lock

        await old.driver.fetch("SET idle_in_transaction_session_timeout='400ms'")
        network.falls_silent_at = b"COMMIT"
        with monkeypatch.context() as patch:
            patch.setattr("storage.postgres.driver.LEASE", 0.5)
            async with asyncio.timeout(30):
                with pytest.raises(Unreachable):
                    await old.commit(note("old"))
                assert network.silent
                assert not old.driver.active
                await old.close()
        await eventually(lambda: not any("postgres" in t.name for t in threading.enumerate()))
        new = await taken_over(url)
        assert await new.meta("note") is None
        await new.close()


@pytest.mark.parametrize("before", ["SELECT 1", "BEGIN"])
async def test_dying_in_the_middle_of_a_statement_frees_the_lock(postgres, monkeypatch, before):
    monkeypatch.setattr("storage.postgres.driver.PULSE", 600)
    url = postgres.empty_database()
    async with opened(url) as old:
        await old.driver.fetch(before)
        # The first byte of a statement, and the server waits for the rest.
        await old.driver.run(lambda blocking: os.write(blocking.fileno(), b"Q"))
        with pytest.raises(InUse):
            await Store.open(url)
        assert not old.driver.connection.is_closed()

        monkeypatch.setattr("storage.postgres.driver.SILENCE", 0)
        async with opened(url) as new:
            await new.commit(note("new"))
            with pytest.raises(Unreachable):
                await old.commit(note("old"))


@pytest.mark.parametrize("work", ["a long query", "a slow copy"])
async def test_a_holder_that_is_working_is_left_alone(postgres, monkeypatch, work):
    monkeypatch.setattr("storage.postgres.driver.PULSE", 600)
    url, finish = postgres.empty_database(), threading.Event()

    def long_query(blocking):
        blocking.execute("SELECT pg_sleep(600)")

    def slow_copy(blocking):
        with blocking.cursor().copy("COPY meta FROM STDIN"):
            finish.wait(30)

    async with opened(url) as holder:
        job, sign = {
            "a long query": (long_query, "wait_event = 'PgSleep'"),
            "a slow copy": (slow_copy, "query LIKE 'COPY%' AND wait_event = 'ClientRead'"),
        }[work]
        task = asyncio.create_task(holder.driver.run(job, timed=False))
        begun = f"SELECT 1 FROM pg_stat_activity WHERE {sign}"
        await eventually(lambda: postgres.sql(url, begun))
        monkeypatch.setattr("storage.postgres.driver.SILENCE", 0)
        with pytest.raises(InUse):
            await Store.open(url)
        assert postgres.sql(url, begun)
        finish.set()
        task.cancel()
        await asyncio.wait([task])


async def test_a_read_that_was_given_up_fails_in_silence(postgres, caplog):
    url = postgres.empty_database()
    async with opened(url) as store:
        reading = asyncio.create_task(store.driver.fetch("SELECT pg_sleep(60)"))
        sleeper = "FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(60)'"
        await eventually(lambda: postgres.sql(url, f"SELECT 1 {sleeper}"))
        reading.cancel()
        await asyncio.wait([reading])
        del reading
        postgres.sql(url, f"SELECT pg_terminate_backend(pid, 10000) {sleeper}")
    gc.collect()
    assert "never retrieved" not in caplog.text


async def test_the_end_of_an_idle_session_is_noticed_without_a_query(postgres, monkeypatch):
    monkeypatch.setattr("storage.postgres.driver.PULSE", 600)
    monkeypatch.setattr("storage.postgres.driver.LEASE", 600)
    url = postgres.empty_database()
    async with opened(url) as store:
        [[pid]] = await store.driver.fetch("SELECT pg_backend_pid()")
        assert store.driver.active
        postgres.sql(url, f"SELECT pg_terminate_backend({pid}, 10000)")
        assert not store.driver.active


async def test_it_needs_nothing_that_the_event_loop_of_windows_lacks(postgres, monkeypatch):
    for lacking in ("add_reader", "add_writer"):
        monkeypatch.setattr(asyncio.get_running_loop(), lacking, None)
    async with opened(postgres.empty_database()) as store:
        await store.commit(note("stored"))
        assert await store.meta("note") == "stored"


async def test_a_lease_that_was_not_renewed_is_not_trusted(postgres, monkeypatch):
    store = await Store.open(postgres.empty_database())
    assert store.driver.active
    monkeypatch.setattr("storage.postgres.driver.LEASE", 0)
    assert not store.driver.active
    await store.close()
