"""Positions to put to the computer players."""

from random import Random

from msgspec.structs import replace

from bot.computer.levels import plan
from bot.rhum.moves import Discard, Draw, Take
from tests.support.games import position, shuffled


def positions(hand, level, seed, one_at_a_time=False):
    """Each position in which the level is asked, to the end of the hand. Every move is checked."""
    rng = Random(seed)
    while not hand.board.over:
        yield hand
        moves = plan(level, hand.view(), seed)
        if hand.board.drawn:
            assert isinstance(moves[-1], Discard) or hand.view().after(*moves).board.over
        else:
            assert [type(move) for move in moves] in ([Draw], [Take])
        for move in moves[:1] if one_at_a_time else moves:
            hand = hand.play(move, lambda cards, _: shuffled(cards, rng))


def view_of(cards, *, held=(8, 8, 8), totals=(0, 0), **given):
    """Seat 0 in the middle of a hand, the others holding so many cards."""
    view = position(cards, **given).view()
    others = (replace(view.me, held=count, opened_on=2) for count in held)
    board = replace(view.board, seats=(view.me, *others), totals=totals, stock=30)
    return replace(view, board=board)
