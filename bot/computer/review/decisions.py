"""A hand's moves as one seat's decisions, and any legal move evaluated as `hard` would."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bot.computer.card_counts import holds, tally
from bot.computer.choices import Choice, Choices, best
from bot.computer.growth import plain
from bot.computer.layings import Laying
from bot.computer.network import tuned
from bot.rhum.cards import Card, Cards
from bot.rhum.hand import Hand
from bot.rhum.moves import Discard, Draw, Moves, Take
from bot.rhum.search import worth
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


def laying_of(moves: Moves) -> Moves:
    return tuple(move for move in moves if not isinstance(move, Discard))


def laid_in(moves: Moves) -> Cards:
    return tuple(card for move in laying_of(moves) for card in move.spent)


def discard_of(moves: Moves) -> Card | None:
    return moves[-1].card if isinstance(moves[-1], Discard) else None


class Evaluator:
    def __init__(self, view: View) -> None:
        self.view = view
        self.choices = Choices(view, tuned())
        self.reading = self.choices.features.reading

    @cached_property
    def draws(self) -> list[Choice]:
        """The draw, then the takes."""
        return self.choices.draws()

    def weigh(self, moves: Moves) -> Choice:
        if not self.view.board.drawn:
            return self._beginning(moves)
        card = discard_of(moves)
        discard = None if card is None else plain((card,))[0]
        return self.choices.ending(self._laying(laying_of(moves)), discard)

    def _beginning(self, moves: Moves) -> Choice:
        """The networks know only takes that lay as little as they may.

        So a larger take counts as the best of those inside it, and is given the benefit of the
        doubt if there is none.
        """
        draw, *takes = self.draws
        if not isinstance(moves[0], Take) or not takes:
            return draw
        kept = self._laying(moves).hand
        return best([take for take in takes if holds(take.laying.hand, kept)] or takes)

    def _laying(self, moves: Moves) -> Laying:
        after = self.view.after(*moves)
        melds = tuple(plain(meld.cards) for _, meld in after.board.melds_of(after.side))
        return Laying(melds, tally(after.cards), len(after.cards), worth(moves))
