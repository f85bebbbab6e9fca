"""A quick game, of one hand or to 500: one tap starts it, and it counts for nobody."""

import json

import pytest
from msgspec.structs import replace

from bot.rhum import replay
from bot.service.visitors import Visitors
from bot.table.people import Options
from tests.support.games import position
from tests.support.shortcuts import careers
from tests.support.thumb import turn_message

ONE_HAND, TO_500 = "Play one hand", "Play to 500"


async def close_for(club, home, user, points):
    """The first seat closes the hand, with cards worth 15 or 300."""
    players = len((await home.table()).seats)
    cards = {15: "4H 4S 4D", 300: "3H 3H 3D"}[points]
    await club.rig(home, phase="play", interval=False, hand=position(cards, players=players))
    await club.look()
    await club.press(user, "Lay all")


@pytest.mark.parametrize(("people", "seats"), [(1, 4), (2, 2), (3, 3), (4, 4)])
async def test_one_tap_deals_to_those_seated_and_fills_the_table_only_for_one(home, people, seats):
    users = await home.gather(people)
    await home.lobby(users)
    await home.tap(users[0], ONE_HAND)
    table = await home.table()
    assert (table.playing, len(table.seats), len(table.people)) == (True, seats, people)


async def test_one_hand_ends_with_its_hand_and_leaves_no_trace_in_figures_or_settings(club, home):
    anna, _ = users = await home.gather(2)
    await home.lobby(users)
    await home.tap(anna, ONE_HAND)
    await close_for(club, home, anna, 15)
    table = await home.table()
    assert (table.phase, table.match.winner, table.ratings, table.tally) == ("over", 0, (), ())
    assert "quick game of one hand. It counts in no statistics" in home.find(anna, "wins!").text
    assert {(c.matches, c.hands, c.rated) for c in (await careers(club, home)).values()} == {
        (0, 0, 0)
    }
    assert not await club.service.store.months(table.home, 197001, 999912)

    await club.look()
    await home.tap(anna, "Rematch")
    assert (await home.table()).options == Options()


async def test_a_game_to_500_goes_on_until_then_and_walking_out_costs_nothing(club, home):
    anna, bruno, _ = users = await home.gather(3)
    await home.lobby(users)
    await home.tap(anna, TO_500)
    await home.say(bruno, "/leave")
    assert "loss" not in bruno.chat.find("You are away").text
    await close_for(club, home, anna, 300)
    assert (await home.table()).playing
    await close_for(club, home, anna, 300)
    assert "quick game to 500" in home.find(anna, "wins!").text
    assert not any(career.matches for career in (await careers(club, home)).values())


async def test_a_quick_game_keeps_the_house_rules_and_refuses_a_lobby_that_has_changed(club, home):
    users = await home.gather(3)
    lobby = await home.lobby(users[:2], twos="all", target=1000)
    stale = lobby.button(TO_500).data
    await home.say(users[2], "/join")
    assert "changed" in (await club.forge(users[0], lobby, stale)).text
    await club.look()
    await home.tap(users[0], TO_500)
    rules = (await home.table()).match.rules
    assert rules == replace(Options().rules, twos="all", target=500, quick="to_500")


async def test_a_newcomer_plays_one_hand_from_the_welcome_and_its_record_says_so(club):
    anna = await club.person("Anna")
    await club.tap(anna, anna.chat.last, ONE_HAND)
    assert turn_message(anna)
    assert not anna.chat.find(button="Deal")
    await club.look()
    await club.play_until([anna], lambda: anna.chat.find(button="Rematch"))

    export = await club.send(anna, anna.chat, "/export")
    assert "Match 1: 1 finished hand" in export.text
    assert "quick game of one hand" in export.text
    record = export.document.data
    assert json.loads(record)["rules"] == {"target": 500, "quick": "one_hand"}
    assert replay(record).match == (await club.table(anna.chat)).match

    await club.tap(anna, anna.chat.find(button="Rematch"), "Rematch")
    again = await club.table(anna.chat)
    assert (again.playing, again.match.rules.quick) == (True, "one_hand")
    assert await club.recount() == 1
    assert not any(career.matches for career in (await careers(club, anna.chat)).values())


async def test_a_quick_game_takes_the_place_of_a_practice_lobby_but_not_of_a_match(club):
    anna = await club.person("Anna")
    welcome = anna.chat.last
    await club.send(anna, anna.chat, "/newgame")
    await club.tap(anna, welcome, ONE_HAND)
    table = await club.table(anna.chat)
    assert table.playing
    await club.look()
    assert "already on" in (await club.tap(anna, welcome, ONE_HAND)).text
    assert await club.table(anna.chat) == table


async def test_the_live_table_can_deal_one_against_computers(club):
    anna = await club.person("Anna")
    person = await club.service.profiles.find(anna.id)
    table = await club.service.tables.get(await Visitors(club.service).play_alone(person, False))
    assert (table.match.rules.quick, table.people) == ("one_hand", (person.key,))
    assert table.who[(table.match.dealer + 1) % 4] == person.key  # she plays first
