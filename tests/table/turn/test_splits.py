"""The cards of several melds and additions, picked at once and laid by one button."""

import re
from random import Random

import pytest
from hypothesis import given, settings

from bot.rhum import read_cards
from bot.rhum.cards import JOKER, is_wild
from bot.rhum.moves import Draw, spent
from bot.rhum.search import best_laying
from bot.screens.chat.live import live_screen
from bot.screens.wording.phrases import feedback_text
from bot.table.actions import Pick
from bot.table.apply import apply
from bot.table.turn.offers import Turn
from bot.table.views import view_for
from tests.support.games import any_rules, position, random_hand, random_melds, seeds, shuffled
from tests.support.tables import audience, pick, press, table_with

SPARE = " 4D QC"  # so that the hand does not close


def picked(cards, spare=SPARE, **kind):
    table = table_with(position(cards + spare, **kind))
    if not table.hand.board.drawn:
        table, cards = press(table, "begin_take"), f"{cards} {kind['pile']}"
    return pick(table, read_cards(cards))


def ways(table):
    """The way that the button lays, and after it any others that it asks about."""
    offers = Turn(table).layings()
    if offers[-1].is_other_ways and not offers[0].is_split:
        offers.pop()  # they can be had, and are not asked about
    elif offers[-1].kind.startswith("choose"):
        offers = Turn(press(table, offers[-1].name)).offers()[:-1]
    return ["; ".join(map(str, Turn(table).moves_of(offer))) for offer in offers]


@pytest.mark.parametrize(
    ("cards", "kind", "way"),
    [
        ("5S 6S 7S KS KH KD", {}, "meld 5S 6S 7S / KS KH KD"),
        ("8H KS KH KD", {"ours": ["5H 6H 7H"]}, "meld KS KH KD; add 1 8H"),
        ("8H KS KH KD", {"ours": ["5H 6H 7H"], "opened": False}, "meld KS KH KD; add 1 8H"),
        # Not a second run beside the first, and not two short ones.
        ("8H 9H 10H KS KH KD", {"ours": ["5H 6H 7H"]}, "meld KS KH KD; add 1 8H 9H 10H"),
        ("5S 6S 7S 8S 9S 10S KS KH KD", {}, "meld 5S 6S 7S 8S 9S 10S / KS KH KD"),
        # On the run it makes room for the nine, and the set can still take the other eight.
        ("8H KS", {"ours": ["8S 8D 8C", "5H 6H 7H", "KH KD KC"]}, "add 2 8H; add 3 KS"),
        ("JK 9S 9H 9D KS KH KD", {}, "meld 9S 9H 9D / KS KH KD JK"),
        ("7S 7H 7H 7D", {"sets": "distinct_to_lay"}, "meld 7S 7H 7D; add 1 7H"),
        ("9H 9C KS KH KD", {"pile": "9D", "drawn": False}, "take 9H 9D 9C / KS KH KD"),
        ("5S 6S 7S KS KH KD", {"needs": 150}, "meld 5S 6S 7S / KS KH KD"),
        # One meld or addition is asked about no more than several are.
        ("KS", {"ours": ["KH KD KC", "KH KD KC"]}, "add 1 KS"),
        ("JK", {"ours": ["KH KD KC", "9H 9D 9C"]}, "add 1 JK"),
    ],
)
def test_ways_that_do_not_differ_are_not_asked_about(cards, kind, way):
    assert ways(picked(cards, **kind)) == [way]


def test_a_wild_that_could_go_to_different_places_is_asked_about():
    assert set(ways(picked("5S 6S JK KS KH KD"))) == {
        "meld JK 5S 6S / KS KH KD",
        "meld 5S 6S JK / KS KH KD",
    }


def test_nothing_differs_once_the_hand_is_about_to_close():
    assert len(ways(picked("5S 6S JK KS KH KD", spare=" QC"))) == 1
    # Unless the last card could be added.
    assert ways(picked("5S 6S JK KS KH KD", spare=" 8S")) == ["meld 5S 6S JK / KS KH KD"]


@pytest.mark.parametrize("pictures", [False, True])
def test_the_screen_shows_the_split_before_it_is_laid(pictures):
    def screen(table):
        shown = live_screen(view_for(table, 1), "suit", audience(pictures=pictures))
        return re.sub("<.*?>", "", shown.text), [[b.text for b in row] for row in shown.keyboard]

    table = picked("5S 6S JK 8H KS KH KD", ours=["5H 6H 7H"])
    text, rows = screen(table)
    assert re.search("Picked: (5♤ 6♤ 🃏=7♤|🃏=4♤ 5♤ 6♤) / K♤ K♥ K♦ / 8♥ to 5♥–7♥$", text)
    assert rows[0] == ["Lay these · +70", "Other ways …"]
    text, rows = screen(press(table, "choose_split"))
    assert sorted(re.findall(r"Way \d: (.*)", text)) == ["5♤ 6♤ 🃏=7♤", "🃏=4♤ 5♤ 6♤"]
    assert rows == [["Way 1", "Way 2"], ["« Back"]]


@pytest.mark.parametrize(
    ("cards", "kind", "toast"),
    [
        ("5S 6S 7S KS", {}, None),
        ("5S 6S 7S KS KH", {}, "One more card"),
        ("5S 6S 7S KS 9C", {}, "at least three"),
    ],
)
def test_only_the_cards_without_a_place_are_remarked_on(cards, kind, toast):
    *first, last = read_cards(cards)
    table = pick(table_with(position("5S 6S 7S KS KH KD 9C", **kind)), first)
    remark = apply(table, Pick(1, table.turn, last), 0, Random(0)).feedback
    assert toast in feedback_text(remark, audience().translator) if toast else remark is None


@settings(max_examples=60)
@given(any_rules, seeds)
def test_whatever_can_be_laid_is_laid_by_one_button(rules, seed):
    rng = Random(seed)
    ours, rest = random_melds(shuffled(rules.pack, rng), rng.randrange(5), rules, rng)
    given_rules = {name: getattr(rules, name) for name in rules.__struct_fields__}
    needs = 0 if ours else rng.choice([0, 150])
    hand = position(
        rest[: rng.randint(6, 20)], ours=ours, pile=rest[-1:], needs=needs, **given_rules
    )
    if not (cards := spent(best_laying(hand.view()))):
        return
    turn = Turn(pick(table_with(hand), cards))
    offer = turn.layings()[0]
    if offer.kind.startswith("choose"):  # one meld, whose wild has a choice of places
        assert any(map(is_wild, cards)) or offer.kind == "choose_add"
        offer = Turn(press(turn.table, offer.name)).offers()[0]
    assert sorted(spent(offer.moves)) == sorted(cards)
    assert turn.view.allows(offer.moves)


def test_a_huge_pick_is_still_laid():
    hand = random_hand(3).play(Draw(), None)
    hand = position((*hand.stock[:36], JOKER), pile=hand.stock[-1:])
    cards = spent(best_laying(hand.view()))
    offer = Turn(pick(table_with(hand), cards)).layings()[0]
    assert (len(cards) > 30, sorted(spent(offer.moves))) == (True, sorted(cards))
