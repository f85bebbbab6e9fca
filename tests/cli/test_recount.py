"""Standings counted again from the records, by `rhum recount` and by an upgrade."""

import asyncio

import pytest

from bot.cli import main
from storage.change import Change
from storage.sqlite.files import reading
from tests.fixtures.kept import take_over
from tests.support.recorded import play_record
from tests.support.shortcuts import two_matches
from tests.support.stores import NAMELESS, recount, sql


async def test_a_rebuild_from_the_records_agrees(club, monkeypatch, capsys):
    group, users = await two_matches(club)
    await play_record(club, group, users, "match-of-four", hands=2)
    await club.send(users[1], group, "/leave")
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    home = (await club.table(group)).home
    counted = await club.service.history.careers_in(home)
    change = Change()
    change.drop_careers(home)
    await club.service.store.commit(change)
    assert (len(counted), await club.service.history.careers_in(home)) == (4, {})
    await club.stop()
    monkeypatch.setenv("DATABASE_URL", club.settings.database_url)
    assert await asyncio.to_thread(main, ["recount"]) == 0
    assert "3 matches" in capsys.readouterr().out
    await club.start()
    assert await club.service.history.careers_in(home) == counted


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE id = LAST",
        "UPDATE hands SET hand = 'x' WHERE table_id = LAST",
        "UPDATE hands SET hand = replace(hand, '\"draw\"', '\"drew\"') WHERE table_id = LAST",
        "UPDATE hands SET hand = json_set(hand, '$.credited[0]', 7) WHERE table_id = LAST",
        "DELETE FROM hands WHERE table_id = LAST",
    ],
)
async def test_recount_changes_nothing_if_anything_is_damaged(club, monkeypatch, capsys, damage):
    for title in ("One", "Two"):
        await play_record(club, *await club.gather(4, title=title), "house-target")
    await club.stop()
    sql(club, "UPDATE careers SET career = json_set(career, '$.wins', 9)")
    [(last,)] = sql(club, "SELECT id FROM tables ORDER BY home DESC LIMIT 1")
    sql(club, damage.replace("LAST", f"'{last}'"))
    before = sql(club, "SELECT * FROM careers")
    assert await recount(club, monkeypatch) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"table {last} is damaged" in line
    assert sql(club, "SELECT * FROM careers") == before


async def test_the_upgrade_puts_right_what_the_first_release_counted(club, tmp_path):
    sqlite_url = f"sqlite:///{tmp_path / 'old.db'}"
    ended = "(SELECT key FROM chats WHERE profile LIKE '%\"ended early\"%')"
    winners = "SELECT person FROM careers WHERE career LIKE '%\"wins\":1%'"
    # That release's /forgetme.
    scenes = await take_over(club, 1, sqlite_url, f"DELETE FROM chats WHERE key IN ({winners});")
    await club.stop()
    with_hands = f"SELECT 1 FROM careers WHERE home IN {ended} AND career NOT LIKE '%\"hands\":0%'"
    [before] = (tmp_path / "backups").glob("old-*schema-1.db")
    with reading(before) as old:
        assert all(old.execute(query).fetchall() for query in (with_hands, NAMELESS))
    assert sql(club, with_hands) == sql(club, NAMELESS) == []
    await club.start()
    won = scenes["won"]
    assert "🥇 Former player" in (await club.send(won.people["Bruno"], won.group, "/top")).text
    score = await club.send(won.people["Bruno"], won.group, "/score")
    assert score.text.splitlines()[1] == "Match 2, finished"  # as it was called, and with no date
