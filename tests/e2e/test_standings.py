"""/score, /stats, /top and /export, against figures worked out from two fixed records."""

import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.cli import main
from bot.rhum import replay
from bot.table.people import DAY, HOUR
from tests.hosting.helpers import eventually
from tests.support.games import position
from tests.support.recorded import play_record


# match-of-four, by seat:     Anna  Bruno  Carla  Dario   closer
#                        1     290     50     50    100   Anna, in hand
#                        2     330    200    380    365   Anna
#                        3     265    385    135    165   Anna
#                        4     170    335    225    -40   Bruno
#                        5     175    220    545    290   Carla
# house-target, to 500:         40    545   -175     30   the second seat, in hand
async def test_score_during_a_match(club):
    group, users = await club.gather(4, pictures=True)
    await play_record(club, group, users, "match-of-four", hands=3)
    await club.rig(group, phase="play", hand=position("5S 6S 7S KD 9H"))
    await club.press(users[0], "Lay all", "K♦", "Discard")
    score = await club.send(users[1], group, "/score")
    assert score.text == (
        "📊 Score\nHand 4 · first to 2000\n\n"
        "A) Anna & Carla: 1450\n550 to go · opens with 150 · laid 20 this hand\n\n"
        "B) Bruno & Dario: 1265\n735 to go · laid 0 this hand\n\n"
        "               A             B\n"
        " 1   +340    340   +150    150\n"
        " 2   +710   1050   +565    715\n"
        " 3   +400   1450   +550   1265"
    )
    assert (await club.send(users[2], users[2].chat, "/punti")).text.endswith(score.text[8:])
    await club.tap(users[0], score, "📋 2")
    assert re.search(r"Anna: \d+ − 0 \+ 30 = 330\n", score.text)
    assert "Anna & Carla: +710 → 1050" in score.text
    await club.tap(users[0], score, "« Back")
    await club.tap(users[0], score, "Chart")
    assert group.last.photo.startswith(b"\x89PNG")

    exported = replay((await club.send(users[0], group, "/export")).document.data)
    assert (exported.match.totals, exported.unfinished) == ((1450, 1265), None)


async def two_matches(club):
    group, users = await club.gather(4)
    anna, bruno, carla, dario = users
    await play_record(club, group, users, "match-of-four")
    await play_record(club, group, [bruno, anna, carla, dario], "house-target")
    return group, users


async def test_stats_and_top(club):
    group, (anna, bruno, _, _) = await two_matches(club)
    # Plackett-Luce with equal pairs, twice: mu moves from 25 by 1.964 and then by 1.924, and
    # sigma falls to 8.027. A rating is 1000 + 20 * (mu - 3 * sigma).
    assert (await club.send(anna, group, "/top")).text.splitlines()[1:5] == [
        "🥇 Anna: 1096 · won 2 of 2",
        "🥈 Carla: 1019 · won 1 of 2",
        "🥉 Dario: 1018 · won 1 of 2",
        "4. Bruno: 941 · won 0 of 2",
    ]
    assert (await club.send(anna, group, "/stats")).text.splitlines() == [
        "📈 Anna",
        "Matches: 2 · wins: 2",
        "Rating: 1096",
        "Hands: 6 · points a hand: 296",  # (1230 + 545) / 6
        "Best hand: 545",
        "Closes: 4 · in hand: 2",
        "Best partner: Carla (1 won, 0 lost)",
        "Against Bruno: 2 won, 0 lost",
        "Against Dario: 1 won, 0 lost",
        "Against Carla: 1 won, 0 lost",
    ]
    assert "Hands: 6 · points a hand: 205" in (await club.send(bruno, bruno.chat, "/stats")).text
    score = (await club.send(bruno, group, "/score")).text
    assert "A) Bruno & Carla: −135\n\nB) Anna & Dario: 575 🏆" in score
    assert "🥇 Anna" in score

    elsewhere, _ = await club.gather([anna], title="Elsewhere")
    assert "No figures" in (await club.send(anna, elsewhere, "/stats")).text
    assert "No match" in (await club.send(anna, elsewhere, "/top")).text


async def test_an_earlier_match_can_be_opened_and_exported(club):
    group, users = await two_matches(club)
    await club.tap(users[0], await club.send(users[0], group, "/export"), "Other matches")
    assert group.last.labels == ["🏁 Match 2 · −135 : 575", "🏁 Match 1 · 2565 : 2070"]
    await club.tap(users[0], group.last, "Match 1")
    result = replay(group.last.document.data)
    assert (result.players, result.match.totals) == (
        ("Anna", "Bruno", "Carla", "Dario"),
        (2565, 2070),
    )
    own = await club.send(users[0], users[0].chat, "/score")
    await club.tap(users[0], own, "2565")
    assert "Match 1, finished" in own.text


async def test_a_rebuild_from_the_records_agrees(club, monkeypatch, capsys):
    group, users = await two_matches(club)
    await play_record(club, group, users, "match-of-four", hands=2)
    await club.send(users[1], group, "/leave")
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    home = (await club.table(group)).home
    counted = await club.service.history.careers_in(home)
    await club.service.history.recount(home, [])
    assert (len(counted), await club.service.history.careers_in(home)) == (4, {})
    await club.stop()
    monkeypatch.setenv("DATABASE_URL", club.settings.database_url)
    assert await asyncio.to_thread(main, ["recount"]) == 0
    assert "3 matches" in capsys.readouterr().out
    await club.start()
    assert await club.service.history.careers_in(home) == counted


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("by_blocking", [True, False])
async def test_walking_out_dodges_no_loss(club, finished, by_blocking):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=4)
    await club.wait(60)
    users[1].block() if by_blocking else group.leave(users[1])
    await club.settle()
    if finished:
        await club.rig(group, phase="play", hand=position("3H 3H 3D"))
        await club.press(users[0], "Lay all")
    else:
        await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    top = (await club.send(users[0], group, "/top")).text
    assert re.search(rf"Bruno: {r'9[0-9]+' if finished else 'not rated'} · won 0 of 1", top)
    assert ("Dario" in top) == finished
    careers = await club.service.history.careers_in((await club.table(group)).home)
    assert {career.hands for career in careers.values()} == {4 + finished}


async def test_a_match_with_a_computer_is_counted_but_not_rated(club):
    group, users = await club.match(2, computers=2)
    table = await club.table(group)
    await club.rig(group, match=replace(table.match, totals=(1990, 0)), hand=position("3H 3H 3D"))
    await club.press(users[0], "Lay all")
    assert "• Anna: not rated · won 1 of 1" in (await club.send(users[0], group, "/top")).text


@pytest.mark.parametrize("players", [3, 4])
async def test_score_fits_a_phone_after_40_hands(club, players):
    group, users = await club.match([letter * 64 for letter in "WXYZ"[:players]])
    match = (await club.table(group)).match
    gains = (-1005, 45, -300)[: len(match.totals)]
    await club.rig(
        group, match=replace(match, hands=(gains,) * 40, totals=tuple(40 * g for g in gains))
    )
    score = await club.send(users[0], group, "/score")
    for first in (31, 21, 11, 1):
        grid = score.text.split("\n\n")[-1].splitlines()
        assert max(map(len, grid)) <= 30
        assert grid[1].split()[:2] == [str(first), "-1005"]
        assert score.labels[0] == f"📋 {first}"
        if first > 1:
            await club.tap(users[0], score, "« Earlier")


def everything_on_disk(club):
    path = Path(club.settings.database_url.removeprefix("sqlite:///"))
    with closing(sqlite3.connect(path)) as connection:
        dump = "\n".join(connection.iterdump()).encode()
    return dump + path.read_bytes() + Path(f"{path}-wal").read_bytes()


async def test_forgetme_asks_first_and_then_leaves_neither_id_nor_name(club):
    group, users = await two_matches(club)
    anna, bruno = users[:2]
    await club.send(bruno, group, "/notify")
    await club.deal(group, users)
    await club.send(bruno, bruno.chat, "/newgame")
    assert "Telegram id" in (await club.send(bruno, bruno.chat, "/privacy")).text
    annas = (await club.send(anna, group, "/stats")).text

    question = await club.send(bruno, group, "/forgetme")
    assert "not for you" in (await club.tap(anna, question, "Yes")).text
    await club.tap(bruno, question, "No")
    assert all(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    question = await club.send(bruno, bruno.chat, "/forgetme")
    bruno.tap(question, "Yes")
    await club.tap(bruno, question, "Yes")
    assert "forgotten" in question.text
    assert not bruno.chat.find("Friday cards · hand")
    bruno.say(group, "bye", reply_to=group.last)
    bruno.block()
    await club.settle()
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    assert (await club.send(anna, group, "/stats")).text == annas.replace("Bruno", "Former player")
    assert "Bruno" not in (await club.send(anna, group, "/top")).text
    exported = replay((await club.send(anna, group, "/export")).document.data)
    assert exported.players == ("Former player", "Anna", "Carla", "Dario")
    await club.play_until(
        users, lambda: group.find("📋 Hand 1", after=group.find("Former player has left"))
    )


async def test_forgetme_leaves_nothing_when_it_was_slow_enough_to_be_parked(club):
    _, users = await club.match()
    bruno = users[1]
    question = await club.send(bruno, bruno.chat, "/forgetme")
    slow = club.tg.hang("deleteMessage")
    bruno.tap(question, "Yes")
    await slow.hit()
    await eventually(club.service.inbox.parked)
    slow.clear()
    await club.settle()
    assert "forgotten" in question.text
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))


async def test_a_group_that_removed_the_bot_is_erased_after_30_days(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    await club.deal(group, users)
    group.remove_bot()
    await club.settle()
    await club.restart(down_for=30 * DAY - HOUR)
    assert b"Friday cards" in everything_on_disk(club)
    await club.wait(HOUR)
    for trace in (b"Friday cards", str(group.id).encode(), b"discard"):
        assert trace not in everything_on_disk(club)
    assert "not in a match" in (await club.send(users[0], users[0].chat, "/score")).text
