"""A seat's best move."""

from collections.abc import Iterable

from bot.computer.choices import best
from bot.computer.levels import plan
from bot.computer.review.decisions import Decision
from bot.computer.review.findings import BestMove
from bot.computer.review.scales import Scales
from bot.computer.review.verdicts import clearly_better
from bot.rhum.moves import Draw, Moves, Take
from bot.rhum.search import worth


def merit_of(decision: Decision, scales: Scales) -> BestMove:
    """What a sound move gained on the plain alternative, or else what it laid."""
    at, view, played = decision
    if instead := _plain_alternative(decision, scales):
        ours, other = scales.weigh(played), scales.weigh(instead)
        if clearly_better(ours, other, scales):
            gained = round(ours.gain - other.gain)
            return BestMove(view.board.turn, at, view, played, instead, gained)
    return BestMove(view.board.turn, at, view, played, (), worth(played))


def best_of(merits: Iterable[BestMove]) -> BestMove | None:
    worthy = (move for move in merits if move.points)
    return max(worthy, key=lambda move: (bool(move.instead), move.points), default=None)


def _plain_alternative(decision: Decision, scales: Scales) -> Moves:
    """The draw for a take, a take for the draw, and the greedy way to end a turn."""
    if decision.view.board.drawn:
        return plan("easy", decision.view)
    if isinstance(decision.played[0], Take):
        return (Draw(),)
    _, *takes = scales.draws
    return scales.choices.moves(best(takes)) if takes else ()
