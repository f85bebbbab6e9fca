"""What a review finds."""

from typing import Literal

from msgspec import Struct

from bot.computer.review.facts import Outcome, Reason
from bot.rhum.cards import Cards
from bot.rhum.moves import Moves
from bot.rhum.view import View

# Take or draw; what to lay; whether to close, and how; the discard.
Kind = Literal["pile", "laying", "close", "discard"]


class Mistake(Struct, frozen=True):
    """`played` and `better` both start from `view`: a draw or a take, or the rest of the turn."""

    turn: int
    index: int  # how many of the hand's moves came before
    view: View
    kind: Kind
    played: Moves
    better: Moves
    points: int  # of the side's lead over the rest of the hand
    exact: bool  # the points are counted, not estimated
    reasons: tuple[Reason, ...]  # all that sets the moves apart; there may be none
    lesson: Reason | None = None  # the one of them that makes the difference. Moments have one
    outcome: Outcome | None = None


class BestMove(Struct, frozen=True):
    turn: int
    index: int
    view: View
    played: Moves
    instead: Moves  # the plain alternative; empty if no move stood out, and this one laid most
    points: int  # gained on that alternative, or else laid


class Deal(Struct, frozen=True):
    cards: Cards
    percentile: int  # it beats about this many deals in a hundred: 5 to 95, in fives

    @property
    def verdict(self) -> Literal["poor", "average", "good"]:
        return "good" if self.percentile > 65 else "poor" if self.percentile < 35 else "average"


class Review(Struct, frozen=True):
    seat: int
    turns: int  # that were judged
    lost: int  # by every mistake that counts, not only by those among the moments
    mistakes: int  # that count: one for each chance missed
    moments: tuple[Mistake, ...]  # the three costliest that have a lesson, in playing order
    best: BestMove | None
    deal: Deal | None  # None for someone who sat down after it
