from functools import reduce

import pytest
from msgspec.structs import replace

from bot.rhum import read_cards
from bot.rhum.hand import Sheet
from bot.rhum.match import Match
from bot.screens.wording.story import story
from bot.screens.wording.text import as_plain
from bot.table.kinds import RERUN
from bot.table.views import FinishedHandView, view_for
from tests.support.games import position
from tests.support.tables import audience, table_with


def hand(*laid, closer=None, bonus=0, left=(), who=(1, 2, 3, 4), minded=()):
    """A finished hand. `left` is what the last seat was caught with."""
    seats = range(len(laid))
    sheet = Sheet(laid, (*[()] * (len(laid) - 1), read_cards(left) if left else ()), closer, bonus)
    marks = tuple(seat in minded for seat in seats)
    return FinishedHandView(who[: len(laid)], marks, None, sheet, (), None)


def view_after(hands):
    players = len(hands[0].who)
    view = view_for(table_with(position("4S", players=players)), None)
    start = Match.new(view.options.rules, players, 0)
    return replace(view, match=reduce(Match.scored, (h.sheet for h in hands), start))


def told(*hands, **reader):
    return [as_plain(line) for line in story(view_after(hands), hands, audience(**reader))]


def test_a_comeback_is_measured_from_the_best_rival_at_the_worst_moment():
    assert told(hand(0, 300, 900), hand(500, 900, 0), hand(1600, 0, 0)) == [
        "A comeback from 900 points behind.",
        "Best hand: +1600 for Anna.",
        "Won by 900 points.",
    ]


def test_a_lead_that_was_once_shared_was_not_held_throughout():
    assert told(hand(500, 400, 0, 0), hand(800, 0, 800, 0))[:2] == [
        "In the lead from the first hand to the last.",
        "Best hand: +1600 for Anna & Carla.",
    ]
    assert not any("lead" in line for line in told(hand(500, 500, 0), hand(1600, 0, 0)))


def test_a_close_race_tells_its_changes_and_its_margin():
    hands = hand(500, 450, 0), hand(500, 600, 0), hand(1010, 955, 0)
    assert told(*hands)[:2] == ["The lead changed 2 times.", "Won by just 5 points."]


def test_the_rarest_feats_come_first_and_four_lines_are_all():
    in_hand = hand(700, 0, 0, closer=0, bonus=100, left="3H 3D")
    assert told(in_hand, in_hand, hand(700, 0, 0, closer=0, bonus=30)) == [
        "In the lead from the first hand to the last.",
        "2 closes in hand for Anna!",
        "Best hand: +800 for Anna.",
        "Anna closed 3 hands out of 3.",
    ]


def test_only_red_threes_are_counted_as_caught():
    assert "Carla was caught with a red three." in told(hand(2000, 0, 0, left="3H 3S JK"))
    assert "Carla was caught with 2 red threes." in told(hand(2000, 0, 0, left="3H 3D"))


def test_nobody_closed_most_if_two_closed_as_often():
    hands = [hand(500, 0, 0, closer=closer, bonus=30) for closer in (0, 1, 0, 1)]
    assert not any("closed" in line for line in told(*hands))


@pytest.mark.parametrize(("minded", "names"), [((2,), ("Anna", "Bruno", "Carla")), ((), ("Anna",))])
def test_the_absent_and_the_forgotten_are_not_named(minded, names):
    feat = hand(0, 0, 1100, closer=2, bonus=100, left="3H", minded=minded)
    assert told(feat, feat, names=names) == [
        "In the lead from the first hand to the last.",
        "Won by 2200 points.",
    ]


def test_a_feat_stays_with_whoever_had_the_seat_then():
    first = hand(1500, 0, 0, closer=0, bonus=100, who=(-1, 2, 3))
    assert told(first, hand(500, 0, 0))[1:3] == [
        "🤖 Ada closed in hand!",
        "Best hand: +1600 for 🤖 Ada.",
    ]


def test_the_dullest_match_has_two_lines_in_each_language():
    assert told(hand(2000, 0, 0)) == ["Won by 2000 points.", "It took 1 hand."]
    assert told(hand(2000, 0, 0), language="it")[0] == "Vittoria con 2000 punti di distacco."


def test_only_a_match_that_was_won_has_a_story():
    assert told(hand(500, 0, 0)) == []
    hands = [hand(2000, 0, 0)]
    assert story(replace(view_after(hands), kind=RERUN), hands, audience()) == []
