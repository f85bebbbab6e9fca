"""/score, against figures worked out from the table above `two_matches`."""

import re

import pytest
from msgspec.structs import replace

from bot.rhum import replay
from tests.support.games import position
from tests.support.recorded import play_record
from tests.support.shortcuts import close_to_winning


async def test_score_during_a_match(club):
    group, users = await club.gather(4, pictures=True)
    await play_record(club, group, users, "match-of-four", hands=3)
    await club.rig(group, phase="play", hand=position("5S 6S 7S KD 9H"))
    await club.press(users[0], "Lay all", "K♦", "Discard")
    score = await club.send(users[1], group, "/score")
    assert score.text == (
        "📊 Anna & Carla are ahead by 185\nHand 4 · first to 2000\n\n"
        "Anna & Carla: 1450 · 550 to go · opens with 150\n"
        "Bruno & Dario: 1265 · 735 to go\n\n"
        "    Anna  Bruno\n"
        "   Carla  Dario\n"
        "1   +340   +150\n"
        "2   +710   +565\n"
        "3   +400   +550\n"
        "=   1450   1265"
    )
    assert (await club.send(users[2], users[2].chat, "/punti")).text == score.text.replace(
        "\n", "\nFriday cards\n", 1
    )
    await club.tap(users[0], score, "📋 2")
    assert re.search(r"laid left bonus +=\nAnna +300 +· +30 \+330\n", score.text)
    assert "Anna & Carla: +710, total 1050" in score.text
    await club.tap(users[0], score, "« Back")
    await club.look()
    await club.tap(users[0], score, "Chart")
    assert group.last.photo.startswith(b"\x89PNG")

    exported = replay((await club.send(users[0], group, "/export")).document.data)
    assert (exported.match.totals, exported.unfinished) == ((1450, 1265), None)


@pytest.mark.parametrize("players", [2, 3, 4])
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
        assert max(map(len, grid)) <= 24
        assert grid[-11].split()[:2] == [str(first), "−1005"]
        assert score.labels[0] == f"📋 {first}"
        if first > 1:
            await club.tap(users[0], score, "« Earlier")


async def test_a_win_for_someone_who_has_left_is_shown_as_the_computers(club):
    group, (anna, bruno, _) = await club.match(3)
    await club.send(anna, group, "/leave")
    await close_to_winning(club, group)
    assert group.find("🏆 Anna 🤖 wins!")
    score = (await club.send(bruno, group, "/score")).text
    assert re.search(r"\A🏆 Anna 🤖 wins!\n.*\n\nAnna 🤖: \d+", score)
    assert "• Anna: not rated · won 0 of 1" in score
