"""What both kinds of database must do alike."""

import asyncio
from types import SimpleNamespace

import aiosqlite
import psycopg
import pytest

from storage.address import parse_address
from storage.change import RING, Change
from storage.driver import LOCK_WAIT, SET_META, Statement, migrations
from storage.errors import Conflict, InUse, StorageError
from storage.store import Store, open_driver


def move(table="a", version=2, state="second", letter=1):
    change = Change()
    change.add_envelope(letter, 1, "news")
    change.mark_handled(letter)
    change.save_table(table, version, state)
    return change


async def everything(store):
    return await store.table("a"), list(await store.envelopes()), await store.handled()


UNMOVED, MOVED = ("first", [], []), ("second", [(1, "news")], [1])


async def test_a_commit_is_there_after_a_restart(store, database_url):
    await store.commit(move())
    await store.close()
    again = await Store.open(database_url)
    assert await everything(again) == MOVED
    assert await again.chat(await again.chat_key(-1_000_000_000_001)) == "Friday cards 🃏"
    await again.close()


async def test_a_change_to_any_other_version_leaves_nothing(store):
    for change in (move(version=1), move(version=3), move(table="missing")):
        with pytest.raises(Conflict):
            await store.commit(change)
        assert await everything(store) == UNMOVED
    await store.commit(move())
    assert await everything(store) == MOVED


@pytest.mark.parametrize("spoil", ["conflict", "missing parent", "number too large"])
async def test_waiting_changes_share_a_commit_and_one_fails_alone(store, monkeypatch, spoil):
    transact, sizes = store.driver.transact, []

    async def counted(statements):
        sizes.append(len(statements))
        await transact(statements)

    monkeypatch.setattr(store.driver, "transact", counted)
    letters = [Change() for _ in range(3)]
    for number, change in enumerate(letters, 10):
        change.add_envelope(number, 1, "shared")
    await asyncio.gather(*map(store.commit, letters))
    assert sizes == [3]

    bad, last = move(version=2 if spoil == "conflict" else 3, state="bad", letter=2), Change()
    if spoil == "missing parent":
        bad.add_hand("missing", 1, "")
    elif spoil == "number too large":
        bad.add_envelope(2**70, 1, "")
    last.add_envelope(3, 1, "last")
    ends = await asyncio.gather(*map(store.commit, (move(), bad, last)), return_exceptions=True)
    assert [end is None for end in ends] == [True, False, True]
    assert await store.table("a") == "second"
    assert [number for number, _ in await store.envelopes()] == [1, 3, 10, 11, 12]


async def test_a_caller_that_gives_up_spoils_nothing_for_the_others(store):
    other = Change()
    other.set_meta("time", "5")
    work = [store.commit(other), store.table("a"), store.commit(move()), store.table("a")]
    tasks = [asyncio.create_task(step) for step in work]
    await asyncio.sleep(0)
    tasks[0].cancel()
    tasks[1].cancel()
    await asyncio.gather(*tasks[2:])
    assert await everything(store) == MOVED


async def test_a_locked_database_refuses_and_recovers(store, database_url):
    if database_url.startswith("sqlite"):
        await store.driver.fetch("PRAGMA busy_timeout=20")
        other = await aiosqlite.connect(parse_address(database_url))
        await other.execute("BEGIN IMMEDIATE")
    else:
        await store.driver.fetch("SET lock_timeout='20ms'")
        other = await psycopg.AsyncConnection.connect(database_url, autocommit=True)
        await other.execute("BEGIN; LOCK tables IN EXCLUSIVE MODE")
    try:
        with pytest.raises(StorageError, match="lock"):
            await store.commit(move())
        assert store.driver.active
        assert await everything(store) == UNMOVED
    finally:
        await other.execute("ROLLBACK")
        await other.close()
    await store.commit(move())
    assert await everything(store) == MOVED


async def test_refusals_that_queue_at_a_locked_database_share_one_wait(
    store, database_url, monkeypatch
):
    if database_url.startswith("sqlite"):
        wait, short, usual = "PRAGMA busy_timeout", "PRAGMA busy_timeout=20", (1, 2000)
        other = await aiosqlite.connect(parse_address(database_url))
        await other.execute("BEGIN IMMEDIATE")
    else:
        wait, short, usual = "SHOW lock_timeout", "SET lock_timeout=20", ("1ms", "2s")
        other = await psycopg.AsyncConnection.connect(database_url, autocommit=True)
        await other.execute("BEGIN; LOCK tables IN EXCLUSIVE MODE")
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("storage.driver.time", clock)
    await store.driver.fetch(short)
    try:
        for _ in range(9):
            with pytest.raises(StorageError, match="lock"):
                await store.commit(move())
            assert await store.driver.fetch(wait) == [usual[:1]]
    finally:
        await other.execute("ROLLBACK")
        await other.close()
    await store.commit(move())
    clock.monotonic = lambda: LOCK_WAIT
    assert await store.driver.fetch(wait) == [usual[1:]]


async def test_what_could_not_be_stored_finds_no_row(store):
    for table_id in ("a\0", "\0", "a\ud83c"):
        assert await store.table(table_id) is None
    for number in (2**31, 2**70):
        assert await store.hand("a", number) is None
    assert await store.table("a") == "first"


async def test_a_full_disk_refuses_and_recovers(store, database_url):
    if database_url.startswith("sqlite"):
        fill, free = ["PRAGMA max_page_count=1"], "PRAGMA max_page_count=100000"
    else:
        # The server's own error for it, raised at the last write of the change.
        fill = [
            "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS "
            "'BEGIN RAISE disk_full USING MESSAGE = ''disk is full'', DETAIL = NEW.state; END'",
            "CREATE TRIGGER fill BEFORE UPDATE ON tables FOR EACH ROW EXECUTE FUNCTION fill()",
        ]
        free = "DROP TRIGGER fill ON tables"
    for sql in fill:
        await store.driver.fetch(sql)
    large = move(state="secret " * 50_000)
    with pytest.raises(StorageError, match="disk is full") as refusal:
        await store.commit(large)
    assert "secret" not in str(refusal.value)
    assert await everything(store) == UNMOVED
    await store.driver.fetch(free)
    await store.commit(large)
    assert await store.handled() == [1]


@pytest.mark.parametrize(
    ("schema", "reason"), [(len(migrations()) + 1, "newer release"), ("v2", "another program")]
)
async def test_an_unknown_schema_is_refused_untouched(store, database_url, schema, reason):
    await store.driver.transact([Statement(SET_META, ("schema", str(schema)))])
    await store.close()
    address = parse_address(database_url)

    async def contents():
        if not isinstance(address, str):
            return address.read_bytes()
        with psycopg.connect(address) as connection:
            return connection.execute("SELECT xmin, * FROM meta").fetchall()

    before = await contents()
    with pytest.raises(StorageError, match=reason):
        await Store.open(database_url)
    assert await contents() == before


async def test_a_migration_that_fails_leaves_the_older_schema(store, database_url, monkeypatch):
    await store.close()
    released = migrations()
    added = "CREATE TABLE extra (n INTEGER); -- a comment; with a semicolon\n"
    monkeypatch.setattr("storage.driver.migrations", lambda: [*released, added + "NOT SQL;"])
    with pytest.raises(StorageError, match="syntax error"):
        await Store.open(database_url)
    monkeypatch.setattr("storage.driver.migrations", lambda: [*released, added])
    upgraded = await Store.open(database_url)
    assert await upgraded.meta("schema") == str(len(released) + 1)
    assert await everything(upgraded) == UNMOVED
    await upgraded.close()


async def test_a_second_user_is_refused_but_may_look(store, database_url):
    with pytest.raises(InUse, match="another rhum process"):
        await Store.open(database_url)
    looker = Store(await open_driver(parse_address(database_url), exclusive=False))
    await store.commit(move())
    assert await everything(looker) == MOVED
    await looker.close()


async def test_rows_are_read_back_as_they_were_written(store):
    change = Change()
    change.save_chat(2**52, 7_000_000_001, "Anna", 50.5)
    change.add_table("b", 1, 2, 10.25, "b")
    change.add_table("c", 1, 3, 5.0, "c")
    change.add_hand("b", 2, "later")
    change.add_hand("b", 1, "earlier")
    for table, playing, since in (("a", False, 1.0), ("b", True, 2.0), ("c", True, 3.0)):
        change.save_sitter(table, 2**52, playing, since)
        change.mark_undrawn(table)
    change.mark_drawn("a", 1)
    change.mark_drawn("b", 2)
    change.save_career(1, 2**52, "old")
    change.save_career(1, 2**52, "new")
    change.save_message("b", 2**52, "message")
    for update_id in (7, 8, 7 + RING):
        change.mark_handled(update_id)
        change.park(update_id, str(update_id))
    change.unpark(8)
    await store.commit(change)

    assert await store.latest_table(1) == ("c", 3)
    assert await store.played_tables(1, 5) == ["b"]
    assert await store.played_tables(1, 5, below=2) == []
    assert [tuple(row) for row in await store.homes()] == [(1, 3)]
    assert await store.due_tables(10.25, 5) == ["c", "b"]
    assert await store.due_tables(10, 5) == ["c"]
    assert sorted(await store.undrawn_tables()) == ["b", "c"]
    assert await store.tables_of(2**52, True, 5) == ["c", "b"]
    assert await store.hands("b") == ["earlier", "later"]
    assert await store.hand("b", 2) == "later"
    assert list(await store.careers_in(1)) == [(2**52, "new")]
    assert list(await store.careers_of(2**52)) == [(1, "new")]
    assert await store.message("b", 2**52) == "message"
    assert (await store.chats_to_erase(50), await store.chats_to_erase(51)) == ([], [2**52])
    assert sorted(await store.handled()) == [8, 7 + RING]
    assert await store.parked() == ["7", str(7 + RING)]

    erasure = Change()
    erasure.erase_chat(1)
    await store.commit(erasure)
    for table in ("tables", "hands", "sitters", "careers", "messages", "undrawn"):
        assert await store.driver.fetch(f"SELECT * FROM {table}") == []
    assert await store.chat(2**52) == "Anna"


async def test_reading_a_closed_store_is_a_storage_error(database_url):
    store = await Store.open(database_url)
    await store.close()
    with pytest.raises(StorageError):
        await store.table("any")
