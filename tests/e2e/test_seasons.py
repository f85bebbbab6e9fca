"""/top for a month or a year, and what a result says of ratings."""

import re
from unittest.mock import patch

import pytest

from bot.service.tables.seasons import Seasons
from bot.table.people import DAY
from storage.errors import StorageError
from tests.fixtures.kept import take_over
from tests.support.clock import at
from tests.support.recorded import play_record


async def top(club, user, group, words):
    return await club.send(user, group, f"/top {words}")


def places(message):
    return re.findall(r"(\S+) (\w+): won (\d+) of (\d+) · (\S+) points", message.text)


async def test_each_month_starts_afresh_in_the_groups_own_zone(club):
    await club.restart(down_for=at("2027-01-31 23:30") - club.clock.date())
    group, users = await club.gather(4)
    anna, bruno, *_ = users
    await club.send(group.olga, group, "/timezone Rome")
    await play_record(club, group, users, "house-target")
    moves = re.findall(r"(\w+): (\d+) \((\S+)\)", group.last.text)
    assert [(name, int(now) - int(by.replace("−", "-"))) for name, now, by in moves] == [
        (name, 1000) for name, *_ in moves
    ]
    assert {name for name, _, by in moves if name in ("Bruno", "Dario") and by[0] == "+"} == {
        "Bruno",
        "Dario",
    }
    january = places(await top(club, anna, group, "month"))
    assert [(mark, wins, of) for mark, _, wins, of, _ in january] == [
        ("🥇", "1", "1"), ("🥈", "1", "1"), ("🥉", "0", "1"), ("4.", "0", "1")
    ]  # fmt: skip
    assert january[0][1::3] == ("Bruno", "545")

    await club.wait(3600)  # February in Rome, and still January in UTC
    page = await top(club, anna, group, "mese")
    assert "February 2027\nNo match" in page.text
    await club.tap(anna, page, "« January 2027")
    assert (places(page), page.labels[0]) == (january, "February 2027 »")
    for _ in range(2):
        await play_record(club, group, users, "house-target")
    [named] = [m.text for m in group.bot_messages if "went to" in m.text]
    assert "January 2027 went to Bruno, with 1 win." in named
    assert places(await top(club, anna, group, "month"))[0][2:] == ("2", "2", "1090")
    assert places(await top(club, anna, group, "year"))[0][2:] == ("3", "3", "1635")
    assert places(await top(club, anna, group, "2027-1")) == january
    assert "In order of rating" in (await top(club, anna, group, "")).text
    for words in ("week", "2027-13", "0000"):
        assert "Try /top" in (await top(club, anna, group, words)).text

    await club.tap(bruno, await club.send(bruno, bruno.chat, "/forgetme"), "Yes, forget")
    year = (await top(club, anna, group, "year")).text
    assert "🥇 Former player: won 3" in year
    await club.recount()
    assert (await top(club, anna, group, "2027")).text == year


async def test_the_releases_matches_count_once_in_a_month_that_does_not_move(club, tmp_path):
    url = f"sqlite:///{tmp_path / 'old.db'}"
    # It ran for 40 days after they ended.
    later = f"UPDATE meta SET value = CAST(value AS REAL) + {40 * DAY} WHERE name = 'time';"
    scene = (await take_over(club, 1, url, later))["won"]
    anna = scene.people["Anna"]
    december = places(await top(club, anna, scene.group, "2026-12"))
    assert december[0][:4] == ("🥇", "Anna", "1", "1")
    assert places(await top(club, anna, scene.group, "month")) == []
    await club.restart(down_for=90 * DAY)
    assert places(await top(club, anna, scene.group, "2026")) == december
    await club.recount()
    assert places(await top(club, anna, scene.group, "2026-12")) == december


async def test_counting_the_releases_matches_outlasts_a_failing_database(club, tmp_path):
    full = patch.object(Seasons, "count", side_effect=StorageError("the disk is full"))
    with full, pytest.raises(StorageError, match="the disk is full"):
        await take_over(club, 1, f"sqlite:///{tmp_path / 'old.db'}")
    await club.start()
    [group] = [chat for chat in club.tg.state.chats.values() if getattr(chat, "title", "") == "won"]
    anna = next(user for user in group.members if user.name == "Anna")
    years = [places(await top(club, anna, group, year)) for year in ("2026", "2027")]
    assert [first[:4] for first, *_ in filter(None, years)] == [("🥇", "Anna", "1", "1")]
