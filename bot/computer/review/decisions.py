"""A hand's moves as one seat's decisions."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bot.rhum.hand import Hand
from bot.rhum.moves import Draw, Moves, Take
from bot.rhum.view import View


class Decision(NamedTuple):
    """A draw or a take, or all the rest of a turn: nothing new is seen in the middle of either."""

    at: int  # how many of the hand's moves came before
    view: View
    played: Moves


def decisions(dealt: Hand, ended: Hand, seat: int) -> Iterator[Decision]:
    hand = dealt
    for _, group in groupby(ended.board.log, lambda p: (p.turn, isinstance(p.move, Draw | Take))):
        moves = tuple(played.move for played in group)
        if hand.board.to_play == seat:
            yield Decision(len(hand.board.log), hand.view(), moves)
        for move in moves:
            hand = hand.play(move, lambda _, number: ended.reshuffles[number - 1])
