"""A transaction is whole or absent, whatever else SQLite's thread is asked meanwhile."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from storage.driver import Statement
from storage.errors import Conflict, InUse, StorageError
from storage.sqlite.driver import SQLite
from storage.sqlite.files import reading
from storage.store import Store

ROWS = [Statement("INSERT INTO numbers VALUES ($1)", (n,)) for n in range(20)]
MISS = Statement("UPDATE numbers SET n = 0 WHERE n < 0", must_hit=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rhum.db"


@pytest.fixture
async def driver(path):
    driver = await SQLite.open(path)
    await driver.transact([Statement("CREATE TABLE numbers (n INTEGER PRIMARY KEY)")])
    yield driver
    await driver.close()


async def seen(driver):
    [(count,)] = await driver.fetch("SELECT count(*) FROM numbers")
    return count


def stored(path):
    """The count as another program finds it. Fails if a transaction was left open."""
    with closing(sqlite3.connect(path, timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        return other.execute("SELECT count(*) FROM numbers").fetchone()[0]


async def test_a_read_never_sees_rows_that_are_not_committed(driver):
    writing = asyncio.create_task(driver.transact([*ROWS, MISS]))
    counts = set()
    while not writing.done():
        counts.add(await seen(driver))
    assert isinstance(writing.exception(), Conflict)
    assert counts == {0}


async def test_a_scrub_waits_for_the_transaction(driver, path):
    await asyncio.gather(driver.transact(ROWS), driver.scrub())
    assert path.with_name("rhum.db-wal").stat().st_size == 0
    assert stored(path) == 20


async def test_a_scrub_gives_way_to_a_reader_and_holds_up_no_move(driver, path):
    await driver.fetch("PRAGMA busy_timeout=20000")
    with reading(path) as backup:
        backup.execute("SELECT * FROM numbers").fetchall()
        both = asyncio.gather(driver.scrub(), driver.transact(ROWS))
        done, _ = await asyncio.wait([both], timeout=10)
    assert done
    assert both.result() == [False, None]
    assert await driver.fetch("PRAGMA busy_timeout") == [(20_000,)]
    assert await driver.scrub()


async def test_closing_waits_for_the_transaction(driver, path):
    await asyncio.gather(driver.transact(ROWS), driver.close())
    assert stored(path) == 20


async def test_transactions_do_not_mix(driver, path):
    failed, done = await asyncio.gather(
        driver.transact([*ROWS[:5], MISS]), driver.transact(ROWS[5:]), return_exceptions=True
    )
    assert (type(failed), done, stored(path)) == (Conflict, None, 15)


@pytest.mark.parametrize(
    ("last", "error"),
    [(MISS, Conflict), (ROWS[0], Conflict), (ROWS[0]._replace(args=(2**70,)), OverflowError)],
)
async def test_a_failed_transaction_leaves_nothing(driver, path, last, error):
    with pytest.raises(error):
        await driver.transact([*ROWS, last])
    assert (await seen(driver), stored(path)) == (0, 0)


@pytest.mark.parametrize(("statements", "left"), [(ROWS, 20), ([*ROWS, MISS], 0)])
async def test_a_cancelled_transaction_is_all_or_nothing(driver, path, statements, left):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(driver.transact(statements))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.wait([writing])
    assert writing.cancelled()
    assert (await seen(driver), stored(path)) == (left, left)


async def test_a_transaction_is_one_trip_to_the_thread(driver, path, monkeypatch):
    loop, trips = asyncio.get_running_loop(), []
    come_back = loop.call_soon_threadsafe

    def counting(*call):
        trips.append(call)
        return come_back(*call)

    monkeypatch.setattr(loop, "call_soon_threadsafe", counting)
    await driver.transact(ROWS)
    assert (len(trips), stored(path)) == (1, 20)


async def test_the_file_is_private_and_its_commits_are_synced(tmp_path):
    store = await Store.open("sqlite:///rhum.db")
    assert await store.driver.fetch("PRAGMA synchronous") == [(2,)]
    assert await store.driver.fetch("PRAGMA fullfsync") == [(1,)]
    for name in ("rhum.db", "rhum.db-wal"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    (tmp_path / "link.db").symlink_to("rhum.db")
    with pytest.raises(InUse):
        await Store.open("sqlite:///link.db")
    await store.close()


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Anna, " * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Store.open("sqlite:///letter.txt")
    assert letter.read_text() == "Dear Anna, " * 100
    assert list(tmp_path.iterdir()) == [letter]
