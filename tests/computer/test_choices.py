"""The parts that normal and hard share, each against a plainer way to the same answer."""

from random import Random

import pytest

from bot.computer.card_counts import NATURALS, ONE, distinct, holds, tally
from bot.computer.card_reading import Reading
from bot.computer.choices import Choices
from bot.computer.growth import melding_under
from bot.computer.network import POINT, Network, tuned
from bot.rhum import read_cards
from bot.rhum.cards import JOKER, is_wild, rank_of, without
from bot.rhum.melds import arrangements
from bot.rhum.search import best_take, closing, worth
from tests.support.computers import positions
from tests.support.games import position, random_hand, random_rules, shuffled


def played(count):
    for seed in range(count):
        hand = random_hand(seed, random_rules(Random(seed)), 3 + seed % 2, 1300 * (seed % 3 == 0))
        yield from positions(hand, "normal", seed)


def test_every_choice_is_legal_and_no_take_or_close_is_missed():
    takes = closes = 0
    for hand in played(12):
        view = hand.view()
        choices = Choices(view, tuned())
        found = choices.endings(3) if view.board.drawn else choices.draws()
        for choice in found:
            moves = choices.moves(choice)
            assert worth(moves) == choice.laying.worth
            assert view.after(*moves).board.over == (choice.moment == "closing")
        if view.board.drawn:
            assert any(choice.moment == "closing" for choice in found) == bool(closing(view))
            closes += bool(closing(view))
        else:
            assert (len(found) > 1) == (best_take(view) is not None)
            takes += len(found) > 1
    assert takes
    assert closes


def test_a_take_that_needs_two_wilds_is_found():
    view = position("5C JK 2S KH", pile="8C", drawn=False).view()
    choices = Choices(view, tuned())
    assert str(choices.moves(choices.draws()[1])[0]) == "take 5C JK 2S 8C"


def test_the_unseen_cards_are_those_that_the_seat_has_not_seen():
    for hand in played(4):
        board = hand.board
        hidden = hand.stock if board.shown is None else hand.stock[:-1]
        for seat, standing in enumerate(board.seats):
            hidden += () if seat == board.to_play else without(hand.held[seat], standing.known)
        assert Reading(hand.view()).unseen_tally == tally(hidden)


def test_a_card_that_pairs_with_the_pile_twice_is_sure_to_be_takeable():
    reading = Reading(position("9C KD", pile="9H 9S").view())
    nine, king = map(reading.danger, read_cards("9C KD"))
    assert nine.natural == 1
    assert king.overall < 0.05


def test_the_weights_are_for_these_features():
    hand = position("7H 8H 9H KC", opened=True, drawn=False)
    drawing = Choices(hand.view(), tuned()).draws()
    endings = Choices(position("7H 8H 9H KC").view(), tuned()).endings(1)
    shapes = {choice.moment: list(map(len, choice.features)) for choice in drawing + endings}
    assert shapes == {moment: network.shape for moment, network in tuned().items()}


def test_a_network_gives_what_plain_arithmetic_does():
    rng = Random(0)
    bias, *rows = [[rng.randint(-9000, 9000) for _ in range(6)] for _ in range(9)]
    network = Network([[bias], rows])
    for _ in range(200):
        features = [rng.randrange(20) for _ in rows]
        units = [
            max(0, bias[unit] + sum(x * row[unit] for x, row in zip(features, rows, strict=True)))
            for unit in range(6)
        ]
        value = network.value(network.bias + network.weigh(1, features))
        assert value == (sum(units[:3]) - sum(units[3:])) / POINT


@pytest.mark.parametrize("seed", range(8))
def test_a_tally_knows_which_cards_would_meld(seed):
    rules = random_rules(Random(seed))
    cards = shuffled(rules.pack, Random(seed))[:14]
    naturals = [card for card in cards if not is_wild(card)]
    assert set(distinct(tally(cards))) == {JOKER if is_wild(card) else card for card in cards}
    assert holds(tally(cards), tally(cards[3:]))
    assert not holds(tally(cards[1:]), tally(cards))

    run, near, *_ = melding_under(rules).links(tally(cards))
    for card in NATURALS:
        others = [other for other in naturals if rank_of(other) != rank_of(card)]
        suited = [other for other in others if other % 4 == card % 4]
        pairs = [(first, second) for first in suited for second in suited if first < second]
        assert bool(run & ONE[card]) == any(arrangements((card, *pair), rules) for pair in pairs)
        assert bool(near & ONE[card]) == any(arrangements((card, o, JOKER), rules) for o in suited)
