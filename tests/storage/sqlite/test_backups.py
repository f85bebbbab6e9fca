"""The backups that the bot makes by itself, and `rhum restore`."""

import shutil
import sqlite3
import sys
import threading
from collections import namedtuple
from contextlib import closing
from itertools import count

import pytest

from bot.table.people import DAY, HOUR, MINUTE
from storage.driver import migrations
from storage.errors import StorageError
from storage.sqlite.backups import BackupFolder
from storage.sqlite.copies import back_up
from storage.sqlite.restore import restore
from storage.startup import check_file
from tests.fixtures.make import fixture
from tests.support.hosts import eventually
from tests.support.owners import open_page, texts
from tests.support.process import environment, rhum

NOW = 1_800_000_000


def meta(path, name):
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT * FROM meta")).get(name)


def database_with(path, note, version=None):
    shutil.copy(fixture(version or len(migrations())), path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO meta VALUES ('note', ?)", (note,))
    return path


@pytest.fixture
def folder(tmp_path):
    return BackupFolder(tmp_path / "rhum.db", tmp_path / "backups")


async def test_one_is_made_each_day_and_the_last_seven_are_kept(club, folder):
    await club.wait(DAY)
    assert not folder.path.exists(), "an empty database is not worth one"
    anna = await club.person("Anna")
    for _ in range(10):
        await club.wait(MINUTE)
        await club.restart()
        await club.wait(DAY - MINUTE)
    kept = folder.backups()
    assert [b.date - kept[0].date for b in kept] == [day * DAY for day in range(7)]
    assert sorted(folder.path.iterdir()) == [backup.path for backup in kept]
    assert all(check_file(b.path) and b.path.stat().st_mode & 0o777 == 0o600 for b in kept)
    assert "keep the last 7" in (await club.send(anna, anna.chat, "/privacy")).text


async def test_settings_move_them_or_turn_them_off(club, folder, tmp_path):
    await club.restart(backups=False)
    anna = await club.person("Anna")
    await club.wait(DAY)
    assert "I make no backups" in (await club.send(anna, anna.chat, "/privacy")).text
    await club.restart(backups=True, backup_dir=str(tmp_path / "other disk" / "rhum"))
    assert len(list((tmp_path / "other disk" / "rhum").iterdir())) == 1
    assert not folder.path.exists()


def test_only_files_that_the_bot_made_are_removed(folder, tmp_path):
    database_with(folder.database, "ours")
    first = folder.add(NOW).path
    shutil.copy(first, folder.path / "rhum-2020-01-01-000000.db")
    back_up(folder.database, folder.path / "rhum-2020-01-02-000000.db")
    (folder.path / "rhum-2020-01-03-000000.db").write_text("notes")
    (folder.path / "rhum-2020-01-04-000000.db").mkdir()
    (folder.path / "mine.db.part").touch()
    (tmp_path / "other").mkdir()
    other = database_with(tmp_path / "other" / "rhum.db", "another bot's")
    with closing(sqlite3.connect(other)) as connection, connection:
        connection.execute("UPDATE meta SET value = '1' WHERE name = 'bot'")
    BackupFolder(other, folder.path).add(NOW - DAY)
    theirs = set(folder.path.iterdir()) - {first}
    (killed := folder.path / "rhum-2026-01-01-000000.db.part").touch()
    for day in range(1, 9):
        folder.add(NOW + day * DAY)
    left = set(folder.path.iterdir())
    assert theirs <= left
    assert len(left - theirs) == 7
    assert not {first, killed} & left


def test_a_wrong_date_or_a_failing_upgrade_pushes_out_nothing_good(folder):
    database_with(folder.database, "ours")
    daily = [folder.add(NOW + day * DAY) for day in range(7)]
    for restart in range(10):
        last = folder.add(NOW + 8 * DAY + restart, "upgrade", schema=1)
    assert folder.backups() == [*daily, last]
    assert folder.add(0).path.exists()


def test_one_that_is_damaged_stopped_or_too_big_leaves_the_others(folder, monkeypatch):
    database_with(folder.database, "ours")
    good, stop = folder.add(NOW), threading.Event()
    stop.set()
    with pytest.raises(StorageError, match="stopped"):
        folder.add(NOW + 1, stop=stop)
    with folder.database.open("r+b") as file:
        file.seek(4096 * 5)
        file.write(b"\xff" * 8192)
    with pytest.raises(StorageError, match=r"damaged|malformed"):
        folder.add(NOW + 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(2**20))
    with pytest.raises(StorageError, match="MB free"):
        folder.add(NOW + 3)
    assert list(folder.path.iterdir()) == [good.path]


@pytest.mark.logs_errors
async def test_one_that_fails_tells_the_owners_once_and_stops_no_play(club, folder):
    owner = await club.person("Marta")
    folder.path.write_text("a file is in its way")
    await club.restart(owners=(owner.id,))
    _, users = await club.match(clock=0)
    for _ in range(3):
        await club.wait(HOUR)
        await club.play_turn(users)
    await club.restart()
    folder.path.unlink()
    await club.wait(HOUR)
    began, over = texts(owner.chat)[1:]
    assert "The backup failed." in began
    assert str(folder.path) in began
    assert "The backup failed: over" in over
    await club.wait(1)
    await open_page(club, owner, "Back up now")
    assert len(folder.backups()) == 2


async def test_a_long_backup_does_not_keep_its_owner_waiting(club, folder, monkeypatch):
    owner = club.tg.user("Marta", started=True)
    await club.restart(owners=(owner.id,))
    panel, may_go_on = await club.send(owner, owner.chat, "/admin"), threading.Event()
    assert "made, and verified" in (await club.tap(owner, panel, "Back up now")).text

    def slowly(*arguments, **how):
        may_go_on.wait(20)
        back_up(*arguments, **how)

    monkeypatch.setattr("storage.sqlite.backups.back_up", slowly)
    await club.wait(1)
    tap = owner.tap(panel, "Back up now")
    await eventually(lambda: club.service.backups.busy.locked())
    club.clock.advance(5)
    assert "under way" in (await tap).text
    await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
    assert len(folder.backups()) == 1
    may_go_on.set()
    await club.settle()
    assert len(folder.backups()) == 2


async def test_no_migration_runs_without_its_backup(club, folder, tmp_path):
    await club.stop()
    database_with(folder.database, "old", version=1)
    folder.path.write_text("a file is in its way")
    with pytest.raises(StorageError, match="nothing was changed"):
        await club.start()
    async with rhum(tmp_path, environment(), "recount") as command:
        assert await command.ended() == 1
    assert meta(folder.database, "schema") == "1"
    folder.path.unlink()
    await club.start()
    backup, _ = folder.backups()
    assert (backup.schema, meta(backup.path, "schema")) == (1, "1")
    assert meta(folder.database, "schema") == str(len(migrations()))


# Restoring


async def run(tmp_path, *args, **settings):
    async with rhum(tmp_path, environment(**settings), "restore", *args) as command:
        return await command.ended(), command.output


async def test_restore_lists_refuses_and_restores(club, folder, tmp_path):
    assert await run(tmp_path) == (0, "There are no backups in backups")
    await club.person("Anna")
    await club.wait(MINUTE)
    [backup] = folder.backups()
    assert (await run(tmp_path))[1].endswith(f"rhum restore {backup.path.name}")
    status, output = await run(tmp_path, backup.path.name)
    assert (status, "stop it first" in output) == (1, True)
    await club.person("Bruno")
    await club.stop()
    status, output = await run(tmp_path, backup.path.name)
    [kept] = tmp_path.glob("rhum-replaced-*.db")
    assert (status, kept.name in output) == (0, True)
    assert (b"Bruno" in kept.read_bytes(), b"Bruno" in folder.database.read_bytes()) == (
        True,
        False,
    )
    assert folder.backups() == [backup]
    assert "pg_restore" in (await run(tmp_path, database_url="postgresql://127.0.0.1:9/x"))[1]


def spoil(path, how):
    if how == "cut short":
        path.write_bytes(path.read_bytes()[:20_000])
    elif how in ("text", "empty"):
        path.write_text("not a database" * 500 * (how == "text"))
    else:
        newer = "UPDATE meta SET value = '99' WHERE name = 'schema'"
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(newer if how == "newer" else "DROP TABLE meta")


@pytest.mark.parametrize("how", ["cut short", "text", "empty", "newer", "foreign"])
def test_a_bad_file_changes_nothing(tmp_path, how):
    database, bad = (database_with(tmp_path / name, name) for name in ("rhum.db", "bad.db"))
    spoil(bad, how)
    before = database.read_bytes()
    for file in (bad, database):
        with pytest.raises(StorageError):
            restore(file, database, NOW)
    assert database.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"rhum.db", "bad.db", "rhum.db.lock"}


def crashed(tmp_path):
    """A database whose last write is only in its log."""
    source = database_with(tmp_path / "source.db", "stale")
    with closing(sqlite3.connect(source, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("UPDATE meta SET value = 'old' WHERE name = 'note'")
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(f"{source}{suffix}", tmp_path / f"rhum.db{suffix}")
    source.unlink()
    return tmp_path / "rhum.db"


@pytest.mark.parametrize("state", ["whole", "damaged", "lost"])
def test_the_old_log_goes_with_the_old_database(tmp_path, state):
    database, backup = crashed(tmp_path), database_with(tmp_path / "backup.db", "new")
    if state == "damaged":
        spoil(database, "text")
    elif state == "lost":
        database.unlink()
    kept = restore(backup, database, NOW)
    assert not list(tmp_path.glob("rhum.db-*"))
    assert (check_file(database), meta(database, "note")) == (True, "new")
    assert (kept is None) == (state == "lost")
    assert state != "whole" or meta(kept, "note") == "old"
    assert restore(backup, database, NOW) != kept


DYING = """
import os, sys, time
from pathlib import Path
from storage.sqlite.restore import restore

def trace(frame, event, arg):
    global left
    if frame.f_code.co_filename.endswith(("restore.py", "copies.py")):
        if event == "line" and (left := left - 1) == 0:
            os._exit(9)
        return trace

for left, folder in enumerate(sorted(Path().glob("try-*")), 1):
    if os.fork() == 0:
        sys.settrace(trace)
        restore(Path("backup.db"), folder / "rhum.db", time.time())
        os._exit(0)
    if os.wait()[1] == 0:
        sys.exit(print(left))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.long
async def test_killed_at_any_line_it_leaves_one_whole_database(tmp_path):
    backup, model = database_with(tmp_path / "backup.db", "new"), tmp_path / "model"
    model.mkdir()
    crashed(model)
    for n in range(200):
        shutil.copytree(model, tmp_path / f"try-{n:03}")
    async with rhum(tmp_path, environment(), program=("-c", DYING)) as command:
        await command.ended()
    notes, dates = [], count(NOW)
    for n in range(int(command.output)):
        database = tmp_path / f"try-{n:03}" / "rhum.db"
        shutil.copytree(database.parent, again := tmp_path / f"again-{n}")
        assert check_file(database)
        notes.append(meta(database, "note"))
        if notes[-1] == "new":
            assert [meta(kept, "note") for kept in database.parent.glob("*replaced*.db")] == ["old"]
        restore(backup, again / "rhum.db", next(dates))
        assert meta(again / "rhum.db", "note") == "new"
    assert notes == sorted(notes, reverse=True)
    assert notes.count("old") > 50
    assert set(notes) == {"old", "new"}
