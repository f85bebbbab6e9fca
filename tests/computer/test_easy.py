"""The baseline, which the other levels are measured against."""

from functools import partial
from hashlib import sha256

import pytest

from bot.computer.contest import play_hand
from bot.computer.levels import plan
from bot.rhum import Match, Rules
from tests.support.games import position


def moves(cards, **given):
    return [str(move) for move in plan("easy", position(cards, **given).view())]


def test_it_takes_the_pile_whenever_it_can():
    assert moves("4S JK KD 9H", pile="4C", drawn=False) == ["take 4S 4C JK"]


def test_it_draws_when_the_take_would_not_reach_150():
    assert moves("4S JK KD 9H", pile="4C", drawn=False, needs=150) == ["draw"]


def test_it_lays_all_that_it_can():
    played = moves("7H 8H 9H QS 4D 10C", ours=["QD QC QH"])
    assert played == ["meld 7H 8H 9H", "add 1 QS", "discard 10C"]


@pytest.mark.parametrize(
    ("cards", "thrown"),
    [
        ("5S 5D 8H 9H KC", "KC"),
        ("5S 5D 8H 10H 10C", "8H"),
        ("AS 3S 9D 9C 6H", "6H"),
        ("3H JK 9C", "9C"),
        ("3H 3D 9C 9S", "9S"),
        ("3H JK", "JK"),
    ],
)
def test_it_discards_its_least_connected_card_and_a_precious_one_last(cards, thrown):
    assert moves(cards) == [f"discard {thrown}"]


# Made by release 0.1.0, and never to be renewed: every figure is measured against this player.
@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        ({}, "4ddf03254e78412d"),
        ({"sets": "distinct_suits"}, "66d7e1f3cd163261"),
        ({"wilds": "one", "ace": "high"}, "1c1b0510bd6b41d1"),
        ({"twos": "all", "wilds": "any", "empty_stock": "end"}, "4b96bba4959b8268"),
    ],
)
def test_it_plays_as_it_always_has(rules, digest):
    played = []
    for seed, totals in enumerate([(0, 0), (0, 0, 0), (1300, 0), (1300, 1300, 0)] * 2):
        players = 4 if len(totals) == 2 else 3
        match = Match(Rules(**rules), players, 0, totals)
        hand = play_hand(match, [partial(plan, "easy")] * players, f"easy/{seed}")
        played += (str(entry.move) for entry in hand.board.log)
    assert sha256("\n".join(played).encode()).hexdigest()[:16] == digest
