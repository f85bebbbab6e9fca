"""No move depends on a card that the seat has not seen.

`rhum advise` is asked, as it is given the whole deck: two views would be equal from the start.
"""

import io
import sys
from contextlib import redirect_stdout
from random import Random
from unittest.mock import patch

import pytest

from bot.cli import advise, main
from bot.computer.levels import LEVELS, plan
from bot.rhum import Hand, Match, replay
from bot.rhum.cards import is_wild
from bot.rhum.moves import Draw
from bot.rhum.record import HandRecord, write_record
from tests.support.computers import positions
from tests.support.games import random_rules, shuffled
from tests.support.marks import long_after_first

CUT = 40


def twin_records(level, seed):
    """Before each move of a hand: its record, and one with the unseen cards dealt afresh."""
    rng = Random(seed)
    rules, players = random_rules(rng), "abcd"[: 2 + seed % 3]
    deck = shuffled(rules.pack, rng)
    dealt = Match.new(rules, len(players), 0).deal(deck, CUT)
    at_the_cut = {dealt.board.shown, *(card for seat in dealt.board.seats for card in seat.known)}
    seen = [set(at_the_cut) for _ in players]
    for hand in positions(dealt, level, seed, one_at_a_time=True):
        board = hand.board
        for cards, held in zip(seen, hand.held, strict=True):
            cards.update(held, board.pile, *(meld.cards for meld in board.melds))
        # Both copies of a card stay where they are once either has been seen.
        fixed = seen[board.to_play]
        unseen = iter(shuffled([card for card in deck if card not in fixed], rng))
        other = tuple(card if card in fixed else next(unseen) for card in deck)
        twins = [
            write_record(list(players), rules, 0, [HandRecord.of(hand, cards, CUT)])
            for cards in (deck, other)
        ]
        # Cards that only change places within one rival's hand make no other position.
        twin = replay(twins[1]).unfinished
        if (twin.held, twin.stock) != (hand.held, hand.stock):
            yield twins


def advice(level, records):
    lines = b"".join(record.replace(b"\n", b"") + b"\n" for record in records)
    stdin = io.TextIOWrapper(io.BytesIO(lines))
    with patch.object(sys, "stdin", stdin), redirect_stdout(io.StringIO()) as out:
        assert main(["advise", "--level", level]) == 0
    moves = out.getvalue().splitlines()
    assert len(moves) == len(records)
    assert not [move for move in moves if move.startswith("error")]
    return moves


def moves_that_change(level):
    twins = [twin for seed in range(12) for twin in twin_records(level, seed)]
    assert len(twins) > 200
    real, other = (advice(level, records) for records in zip(*twins, strict=True))
    return [(one, two) for one, two in zip(real, other, strict=True) if one != two]


@pytest.mark.parametrize("level", long_after_first(LEVELS))
def test_rearranging_the_unseen_cards_never_changes_a_move(level):
    assert moves_that_change(level) == []


def test_a_computer_that_peeks_at_the_stock_is_caught(monkeypatch):
    honest_view, hands = Hand.view, []

    def spied_view(hand, seat=None):
        hands[:] = [hand]
        return honest_view(hand, seat)

    def cheat(level, view):
        wild_to_come = not view.board.drawn and any(map(is_wild, hands[0].stock[:2]))
        return (Draw(),) if wild_to_come else plan(level, view)

    monkeypatch.setattr(Hand, "view", spied_view)
    monkeypatch.setattr(advise, "plan", cheat)
    assert moves_that_change("easy")


@pytest.mark.parametrize("seed", range(4))
def test_a_view_shows_nothing_of_the_unseen_cards(seed):
    twins = [[replay(record).unfinished for record in twin] for twin in twin_records("easy", seed)]
    assert twins
    for real, other in twins:
        assert real != other
        assert real.view() == other.view()
