"""`rhum backup` and `rhum copy`, with a match that goes on from the copy."""

import asyncio
import sqlite3
import stat
from contextlib import closing

from bot.cli import main
from storage.change import Change
from storage.store import Store
from tests.support.thumb import card_buttons, turn_message


async def rhum(*args):
    return await asyncio.to_thread(main, args)


async def stop_mid_turn(club):
    """The player on turn has drawn and picked a card."""
    group, users = await club.match()
    await club.play_turn(users)
    player = club.on_turn(users)
    await club.press(player, "Draw two")
    await club.tap(player, turn_message(player), card_buttons(turn_message(player))[0])
    assert turn_message(player).find("✓")
    return group, users, player


async def test_a_backup_of_a_running_bot_goes_on_with_a_new_deal(club, tmp_path):
    group, users, player = await stop_mid_turn(club)
    table = await club.table(group)
    await club.wait(2)  # the bot notes that every screen is drawn
    (tmp_path / "copy.db.part").write_text("left by a backup that was killed")
    assert await rhum("backup", "copy.db") == 0
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.db"]
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    await club.play_turn(users)
    assert turn_message(player) is None

    await club.restart(database_url="sqlite:///copy.db")
    restored = await club.table(group)
    assert (restored.who, restored.match, restored.phase) == (table.who, table.match, "cut")
    await club.play_turn(users)
    assert (await club.table(group)).hand.held != table.hand.held


async def test_a_backup_rests_beside_a_running_bot_and_only_then(club, monkeypatch):
    rests = []
    monkeypatch.setattr("storage.sqlite.copies._resting", lambda stop: lambda: rests.append(stop))
    assert await rhum("backup", "running.db") == 0
    assert rests
    await club.stop()
    rests.clear()
    assert await rhum("backup", "stopped.db") == 0
    assert not rests


async def test_a_backup_amid_writes_holds_whole_changes(tmp_path):
    store = await Store.open("sqlite:///rhum.db")

    async def write():
        for number in range(1, 10**6):
            change = Change()
            change.add_letter(number, 1, "x" * 5000)
            change.set_meta("count", str(number))
            await store.commit(change)

    writer = asyncio.create_task(write())
    await asyncio.sleep(0)
    await store.commit(Change())
    for name in "abc":
        assert await rhum("backup", name) == 0
        with closing(sqlite3.connect(name)) as copy:
            assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            [(count,)] = copy.execute("SELECT value FROM meta WHERE name = 'count'")
            assert copy.execute("SELECT count(*) FROM letters").fetchone() == (int(count),)
    writer.cancel()
    await store.close()


async def test_what_cannot_be_copied_is_refused_in_one_line(tmp_path, capsys, monkeypatch):
    async def refused(reason, *args):
        assert await rhum(*args) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert reason in line

    await refused("no database at rhum.db", "backup", "copy.db")
    (tmp_path / "rhum.db").write_text("Dear Anna, " * 100)
    await refused("not a database", "backup", "copy.db")
    await refused("already exists", "backup", "rhum.db")
    await refused("No such file", "backup", "missing/copy.db")
    await refused("set DATABASE_URL", "copy", "rhum.db")
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1:9/rhum")
    await refused("pg_dump", "backup", "copy.db")
    await refused("no database at other.db", "copy", "other.db")
    assert [path.name for path in tmp_path.iterdir()] == ["rhum.db"]


async def test_a_match_goes_on_in_postgres(club, postgres, monkeypatch, capsys):
    group, users, player = await stop_mid_turn(club)
    table, url = await club.table(group), postgres.empty_database()
    monkeypatch.setenv("DATABASE_URL", url)
    assert await rhum("copy", "rhum.db") == 1
    assert "stop it first" in capsys.readouterr().err
    await club.stop()
    assert await rhum("copy", "rhum.db") == 0

    copied = await Store.open(url)
    with closing(sqlite3.connect("rhum.db")) as source:
        for (name,) in source.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            rows = f"SELECT * FROM {name}"
            assert set(await copied.driver.fetch(rows)) == set(source.execute(rows))
    await copied.close()

    await club.start(database_url=url)
    assert await club.table(group) == table
    assert await club.play_turn(users) is player
    assert (await club.table(group)).turn == table.turn + 1
    await club.stop()
    assert await rhum("copy", "rhum.db") == 1
    assert "already holds games" in capsys.readouterr().err
    assert await rhum("recount") == 0
