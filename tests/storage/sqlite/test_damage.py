"""Files that are damaged, foreign, missing or swapped: noticed, and made no worse."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.demo import StandIn
from storage.change import Change
from storage.errors import Replaced, StorageError
from storage.sqlite.copies import back_up
from storage.startup import Owner, check_file, claim, open_writable
from storage.store import Store
from tests.fixtures.make import fixture

DATABASE = Path("rhum.db")


@pytest.fixture
def refused(capsys, monkeypatch, tmp_path):
    """Runs a command that must fail for this cause, and leave every file as it was."""
    monkeypatch.setattr("bot.cli.check.start_logging", lambda *_: None)

    def files():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    async def run(cause, *args):
        before = files()
        assert await asyncio.to_thread(main, args) == 1
        assert cause in capsys.readouterr().err.splitlines()[-1]
        assert files() == before

    return run


@pytest.fixture
async def good_token(monkeypatch):
    """So that `check` has nothing but the database to fail for."""
    async with StandIn(limits=False) as tg:
        monkeypatch.setenv("BOT_TOKEN", tg.token)
        monkeypatch.setenv("TELEGRAM_API_URL", tg.url)
        yield


def sql(statement, path=DATABASE):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("part", ["messages", "hands", "sitters_by_person"])
@pytest.mark.parametrize("filler", [b"\0", b"\xa5"])
@pytest.mark.usefixtures("good_token")
async def test_one_damaged_page_fails_every_command_that_reads_them_all(
    refused, monkeypatch, part, filler
):
    shutil.copy(fixture(1), DATABASE)
    sql("PRAGMA journal_mode=WAL")
    [(page,)] = sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{part}'")
    [(size,)] = sql("PRAGMA page_size")
    with DATABASE.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(filler * size)
    for command in (["check"], ["backup", "copy.db"], ["recount"]):
        await refused("rhum.db is damaged", *command)
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1:9/rhum")
    await refused("rhum.db is damaged", "copy", "rhum.db")


@pytest.mark.parametrize("table", ["recipes (name TEXT)", "meta (key TEXT, size INT, kind TEXT)"])
async def test_another_programs_database_is_only_read(refused, monkeypatch, table):
    sql(f"CREATE TABLE {table}")
    monkeypatch.setenv("BOT_TOKEN", "1:a")
    monkeypatch.setattr("bot.cli.run.start_logging", lambda *_: None)
    monkeypatch.setattr("bot.cli.run.until_stopped", asyncio.run)  # no signals in a thread
    for command in (["run"], ["check"], ["backup", "copy.db"], ["recount"]):
        await refused("belongs to another program", *command)
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1:9/rhum")
    await refused("belongs to another program", "copy", "rhum.db")


async def test_a_missing_or_empty_file_is_no_database(refused, monkeypatch):
    await refused("no database at rhum.db", "recount")
    DATABASE.touch()
    for command in (["backup", "copy.db"], ["recount"]):
        await refused("no database at rhum.db", *command)
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1:9/rhum")
    await refused("no database at rhum.db", "copy", "rhum.db")


@pytest.mark.parametrize("cause", ["belongs to another program", "no database at rhum.db"])
async def test_a_source_that_is_not_ours_is_refused_with_postgres_ready(
    postgres, refused, monkeypatch, cause
):
    DATABASE.touch()
    if "another" in cause:
        sql("CREATE TABLE recipes (name TEXT)")
    monkeypatch.setenv("DATABASE_URL", url := postgres.empty_database())
    await refused(cause, "copy", "rhum.db")
    assert postgres.sql(url, "SELECT to_regclass('meta') IS NULL") == "t"


async def test_a_backup_to_a_name_that_is_too_long_is_refused(refused):
    shutil.copy(fixture(1), DATABASE)
    await refused("File name too long", "backup", "x" * 300)


async def test_a_copy_leaves_its_source_as_it_was(postgres, refused, monkeypatch, tmp_path):
    shutil.copy(fixture(1), DATABASE)
    monkeypatch.setenv("DATABASE_URL", url := postgres.empty_database())
    await refused("no database at postgresql://rhum:***@", "recount")
    assert postgres.sql(url, "SELECT to_regclass('meta') IS NULL") == "t"
    assert await asyncio.to_thread(main, ["copy", "rhum.db"]) == 0
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [fixture(1).read_bytes()]


@pytest.mark.parametrize("row", ["{broken", "[]", "{}"])
async def test_a_damaged_hand_stops_a_recount_in_one_line(capsys, row):
    shutil.copy(fixture(1), DATABASE)
    sql(f"UPDATE hands SET hand = '{row}'")
    assert await asyncio.to_thread(main, ["recount"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "damaged" in line


@pytest.mark.usefixtures("good_token")
async def test_a_file_that_this_user_cannot_write_is_named(refused, monkeypatch):
    shutil.copy(fixture(1), DATABASE)
    DATABASE.chmod(0o400)
    if os.access(DATABASE, os.W_OK):  # root may write anything
        monkeypatch.setattr(os, "access", lambda _, mode: not mode & os.W_OK)
    for command in ("check", "recount"):
        await refused("rhum.db is read-only", command)
    with pytest.raises(StorageError, match=r"rhum\.db is read-only"):
        await open_writable(DATABASE)


@pytest.mark.usefixtures("good_token")
async def test_a_read_only_postgres_is_named(postgres, refused, monkeypatch):
    url = postgres.empty_database()
    read_only = url + "?options=-c%20default_transaction_read_only%3Don"
    monkeypatch.setenv("DATABASE_URL", read_only)
    for _ in ("empty", "with its tables"):
        await refused("read-only transaction", "check")
        with pytest.raises(StorageError, match="read-only transaction"):
            await open_writable(read_only)
        await (await Store.open(url)).close()


def note(value):
    change = Change()
    change.set_meta("note", value)
    return change


async def running(value):
    store = Store(await open_writable(DATABASE))
    await claim(store.driver, Owner(1, "RhumBot"))
    await store.commit(note(value))
    return store


def noted(path):
    assert check_file(Path(path))
    return sql("SELECT value FROM meta WHERE name = 'note'", path)[0][0]


@pytest.mark.parametrize(
    ("mishap", "left"),
    [
        (lambda: DATABASE.unlink(), {}),
        (lambda: Path("rhum.db-wal").unlink(), {"rhum.db": "latest"}),
        (lambda: DATABASE.rename("moved.db"), {"moved.db": "latest"}),
        (lambda: Path("backup.db").replace(DATABASE), {"rhum.db": "backed up"}),
        (lambda: shutil.copy("backup.db", DATABASE), {"rhum.db": "backed up"}),
        (lambda: shutil.copy("yesterday.db", DATABASE), {"rhum.db": "yesterday"}),
        (lambda: DATABASE.write_bytes(b""), {}),
    ],
    ids=["rm", "rm the log", "mv away", "mv over", "cp a backup", "cp a copy", "emptied"],
)
async def test_nothing_is_stored_in_a_file_that_is_gone(mishap, left):
    await (await running("yesterday")).close()
    shutil.copy(DATABASE, "yesterday.db")
    store = await running("backed up")
    back_up(DATABASE, Path("backup.db"))
    await store.commit(note("latest"))
    mishap()
    with pytest.raises(Replaced):
        await store.commit(note("lost"))
    assert not store.driver.active
    await store.close()
    assert {path: noted(path) for path in left} == left


async def test_another_programs_checkpoint_is_no_mishap():
    store = await running("first")
    sql("PRAGMA wal_checkpoint(TRUNCATE)")
    sql("VACUUM")
    DATABASE.touch()
    await store.commit(note("second"))
    await store.close()
    assert noted(DATABASE) == "second"
