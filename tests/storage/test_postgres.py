"""The lock, and the ways in which a server can be lost."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from storage.change import Change
from storage.errors import InUse, StorageError, Unreachable
from storage.postgres import LEASE, PULSE, SILENCE
from storage.store import Store
from tests.hosting.helpers import eventually
from tests.support.postgres import PASSWORD


async def taken_over(url):
    """As a standby does it."""
    async with asyncio.timeout(30):
        while True:
            try:
                return await Store.open(url)
            except InUse:
                await asyncio.sleep(0.01)


@asynccontextmanager
async def opened(url):
    store = await Store.open(url)
    try:
        yield store
    finally:
        await store.close()


def note(value):
    change = Change()
    change.set_meta("note", value)
    return change


@asynccontextmanager
async def relay(port):
    """A way to the server that can fall silent without closing, as a dead network does."""
    flowing, writers = asyncio.Event(), []
    flowing.set()

    async def pump(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                if flowing.is_set():
                    writer.write(data)

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pump(near_reader, far_writer), pump(far_reader, near_writer))

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1], flowing
        finally:
            for writer in writers:
                writer.close()


async def test_whoever_has_lost_the_lock_writes_nothing(postgres):
    url = postgres.empty_database()
    old = await Store.open(url)
    postgres.sql(url, f"SELECT pg_terminate_backend({old.driver.connection.get_server_pid()})")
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
    async with relay(postgres.port) as (port, flowing):
        old = await Store.open(url.replace(f":{postgres.port}/", f":{port}/"))
        for limit in ("idle_session_timeout", "idle_in_transaction_session_timeout"):
            assert await old.driver.fetch(f"SHOW {limit}") == [(f"{SILENCE}s",)]
        assert await old.driver.fetch("SHOW tcp_keepalives_idle") == [(str(LEASE),)]
        assert PULSE < LEASE < SILENCE  # the holder gives up before the server frees the lock

        connection, execute = old.driver.connection, type(old.driver.connection).execute

        async def silent_before_commit(self, sql, *args):
            if self is connection and sql.startswith("COMMIT"):
                await execute(self, "SET idle_in_transaction_session_timeout='50ms'")
                flowing.clear()
            return await execute(self, sql, *args)

        with monkeypatch.context() as patch:
            patch.setattr(type(connection), "execute", silent_before_commit)
            patch.setattr("storage.postgres.LEASE", 0.5)
            async with asyncio.timeout(30):
                with pytest.raises(Unreachable):
                    await old.commit(note("old"))
                assert not old.driver.active
                await old.close()
        new = await taken_over(url)
        assert await new.meta("note") is None
        await new.close()


@pytest.mark.parametrize("before", ["SELECT 1", "BEGIN"])
async def test_dying_in_the_middle_of_a_statement_frees_the_lock(postgres, monkeypatch, before):
    monkeypatch.setattr("storage.postgres.PULSE", 600)
    url = postgres.empty_database()
    async with opened(url) as old:
        await old.driver.connection.execute(before)
        await old.driver.connection.prepare("SELECT 2")  # and the server waits for the rest
        with pytest.raises(InUse):
            await Store.open(url)
        assert not old.driver.connection.is_closed()

        monkeypatch.setattr("storage.postgres.SILENCE", 0)
        async with opened(url) as new:
            await new.commit(note("new"))
            with pytest.raises(Unreachable):
                await old.commit(note("old"))


@pytest.mark.parametrize("work", ["a long query", "a slow copy"])
async def test_a_holder_that_is_working_is_left_alone(postgres, monkeypatch, work):
    monkeypatch.setattr("storage.postgres.PULSE", 600)
    url, finish = postgres.empty_database(), asyncio.Event()

    async def slow_rows():
        await finish.wait()
        yield ("note", "copied")

    async with opened(url) as holder:
        connection = holder.driver.connection
        if work == "a long query":
            task, sign = connection.execute("SELECT pg_sleep(600)"), "wait_event = 'PgSleep'"
        else:
            task = connection.copy_records_to_table("meta", records=slow_rows())
            sign = "query LIKE 'COPY%' AND wait_event = 'ClientRead'"
        task = asyncio.create_task(task)
        begun = f"SELECT 1 FROM pg_stat_activity WHERE {sign}"
        await eventually(lambda: postgres.sql(url, begun))
        monkeypatch.setattr("storage.postgres.SILENCE", 0)
        with pytest.raises(InUse):
            await Store.open(url)
        assert postgres.sql(url, begun)
        finish.set()
        task.cancel()
        await asyncio.wait([task])


async def test_a_lease_that_was_not_renewed_is_not_trusted(postgres, monkeypatch):
    store = await Store.open(postgres.empty_database())
    assert store.driver.active
    monkeypatch.setattr("storage.postgres.LEASE", 0)
    assert not store.driver.active
    await store.close()


async def test_each_failure_to_connect_names_its_cause(postgres):
    url = postgres.empty_database()
    postgres.sql(url, "CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1")
    causes = {
        url.replace(PASSWORD, PASSWORD + "x"): "password authentication failed",
        postgres.url("missing"): '"missing" does not exist',
        url.replace(f":{postgres.port}/", ":9/"): r"cannot reach PostgreSQL \(Connection refused",
        url.replace(f":{postgres.port}/", ":port/"): "not a valid PostgreSQL address",
        url.replace(f":{postgres.port}/", ":99999/"): "not a valid PostgreSQL address",
        url + "?sslmode=always": "`sslmode` parameter must be one of",
        url + "?connect_timeout=soon": "connect_timeout must be a whole number",
        url + "?pool=5": '"pool"',
        postgres.url("latin"): "UTF8",
    }
    for wrong, cause in causes.items():
        with pytest.raises(StorageError, match=cause) as refusal:
            await Store.open(wrong)
        assert PASSWORD not in str(refusal.value)
