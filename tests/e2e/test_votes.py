"""Votes, and the box in which each is held."""

import pytest

from bot.table.people import HOUR
from tests.support.shortcuts import end


async def test_a_vote_is_counted_again_when_a_voter_leaves(club):
    group, users = await club.match(4)
    box = await club.send(users[0], group, "/endgame")
    assert "0 of the 3 needed. An admin can end it without waiting for the votes." in box.text
    for user in users[:2]:
        await club.tap(user, box, "Yes")
    await club.send(users[2], group, "/leave")
    assert (await club.table(group)).phase == "over"
    assert (box.text, box.labels) == ("End this match for everyone?\nDecided: yes.", [])
    assert group.find("ended early")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_vote_has_one_box_and_it_closes_when_the_vote_lapses(club, restart):
    group, users = await club.match(3)
    await club.send(users[0], group, "/pause")
    first, box = [await club.send(user, group, "/endgame") for user in users[:2]]
    assert (first.deleted, box.deleted) == (True, False)
    if restart:
        await club.restart()
    await club.wait(HOUR)
    assert box.text == "End this match for everyone?\nThat vote is over, with no result."
    assert box.labels == []


async def test_the_panel_and_a_rematch_follow_a_clock_that_was_voted_for(club):
    group, users = await club.match(3)
    panel = await club.send(users[0], group, "/settings")
    await club.tap(users[0], panel, "1 hour")
    await club.tap(users[1], group.last, "Yes")
    assert panel.find("✓ 1 hour")
    await end(club, group)
    await club.press(users[0], "Rematch")
    assert "⏱ 1 hour" in group.last.text


async def test_a_clock_that_is_voted_for_closes_the_votes_for_other_clocks(club):
    group, users = await club.match(3)
    panel = await club.send(users[0], group, "/settings")
    await club.tap(users[2], panel, "24 hours")
    other = group.last
    await club.tap(users[0], panel, "1 hour")
    await club.tap(users[1], group.last, "Yes")
    assert other.text == "Change the turn clock to: 24 hours?\nThat vote is over, with no result."
    assert other.labels == []


async def test_a_box_says_who_asked_first_and_afterwards_what_it_was_about(club):
    group, users = await club.gather(3)
    lobby = await club.lobby(group, users)
    await club.send(group.olga, group, "/endgame")
    box = await club.send(users[1], group, "/endgame")
    assert box.text.startswith("Close this lobby?\nAsked by Olga.\n")
    await club.tap(users[0], lobby, "Deal")
    assert box.text == "Close this lobby?\nThat vote is over, with no result."
    assert "Asked by" not in (await club.send(group.olga, group, "/endgame", anonymous=True)).text


async def test_each_question_fits_its_situation(club):
    group, (anna,) = await club.gather(1)
    await club.lobby(group, [anna])
    kick = await club.send(group.olga, group, "/kick")
    await club.tap(group.olga, kick, "Cancel")
    assert kick.deleted
    close = await club.send(anna, group, "/endgame")
    assert close.text == "Close this lobby?\nAsked by Anna."
    assert close.labels == ["Yes, close it", "No, keep it"]
    await club.tap(anna, close, "No")
    await club.look()
    await club.tap(anna, group.find(button="Deal"), "Deal")
    await club.tap(anna, group.last, "Play now")
    assert (await club.send(anna, group, "/endgame")).text == "End this match?\nAsked by Anna."
