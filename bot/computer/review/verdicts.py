"""The verdict on one decision: a mistake, or a sound move and what it gained.

A verdict is given the seat's view alone, so it cannot use hindsight.
"""

from collections.abc import Iterable

from bot.computer.choices import Choice, best
from bot.computer.levels import plan
from bot.computer.race import chance_of_winning
from bot.computer.review.decisions import Decision, Evaluator, laying_of
from bot.computer.review.findings import BestMove, Kind, Mistake
from bot.computer.review.reasons import reasons
from bot.rhum.cards import is_wild
from bot.rhum.moves import Discard, Draw, Moves, Take
from bot.rhum.search import worth

# If another discard alone makes up this share of a loss, the discard is the mistake.
_MOSTLY = 0.8
# The race is reckoned too roughly to blame a close with this chance of winning the match.
_AS_GOOD_AS_WON = 0.9

# The margins, in points. Each is about where, in play-outs by other levels, the better move begins
# to do better reliably. `python -m tests.benchmarks.coach marked` checks them.
_TAKING = 20  # the pile, rather than drawing
_LAYING_MORE = 25
_OTHERWISE = 35
# Holding cards back pays in full only for a player who goes on as `hard` would, and the more that
# is held back, the less of it is sure.
_OF_WHAT_IS_HELD, _MOST = 0.6, 90
# The networks met few huge piles in training, and overrate them: beyond this gain, only this share
# shows in play-outs. `python -m tests.benchmarks.coach piles` checks it.
_HUGE, _OF_THE_REST = 600, 0.7


def mistake_in(decision: Decision, evaluator: Evaluator) -> Mistake | None:
    better = plan("hard", decision.view)
    if better == decision.played:
        return None
    ours, theirs = evaluator.weigh(decision.played), evaluator.weigh(better)
    clear = clearly_better(theirs, ours, evaluator)
    if ours.moment == "discarding":
        other = best(evaluator.choices.discards(ours.laying))
        mostly = other.gain - ours.gain >= _MOSTLY * (theirs.gain - ours.gain)
        if (mostly or not clear) and clearly_better(other, ours, evaluator):
            return _discard_mistake(decision, ours, other)
    if not clear:
        return None
    if ours.moment == "drawing":
        return _mistake("pile", decision, better, ours, theirs)
    if "closing" in (ours.moment, theirs.moment):
        return _mistake("close", decision, better, ours, theirs)
    # The discard is not in question if the player's own does about as well after the better laying.
    same_discard = (*laying_of(better), decision.played[-1])
    if decision.view.allows(same_discard):
        plainer = evaluator.weigh(same_discard)
        about_as_good = not clearly_better(theirs, plainer, evaluator)
        if about_as_good and clearly_better(plainer, ours, evaluator):
            better, theirs = same_discard, plainer
    return _mistake("laying", decision, better, ours, theirs)


def clearly_better(one: Choice, other: Choice, evaluator: Evaluator) -> bool:
    """Better in points; and where only one choice closes, no worse for winning the match."""
    if one.gain - other.gain <= _margin(one, other):
        return False
    if one.moment == other.moment:
        return True
    chance = chance_of_winning(other, evaluator.reading)
    if other.moment == "closing" and chance >= _AS_GOOD_AS_WON:
        return False
    return chance_of_winning(one, evaluator.reading) >= chance


def _discard_mistake(decision: Decision, ours: Choice, other: Choice) -> Mistake:
    """A bad discard is shown from the position after the laying, which is not in question."""
    laid = laying_of(decision.played)
    view = decision.view.after(*laid)
    # A choice names any wild as a joker.
    card = other.discard if other.discard in view.cards else next(filter(is_wild, view.cards))
    last = Decision(decision.at + len(laid), view, decision.played[-1:])
    return _mistake("discard", last, (Discard(card),), ours, other)


def _mistake(
    kind: Kind, decision: Decision, better: Moves, ours: Choice, theirs: Choice
) -> Mistake:
    at, view, played = decision
    points, exact = points_between(theirs, ours), _is_exact(ours, theirs)
    why = reasons(view, played, better)
    return Mistake(view.board.turn, at, view, kind, played, better, points, exact, why)


def points_between(better: Choice, other: Choice) -> int:
    gain = better.gain - other.gain
    if gain > _HUGE and not _is_exact(better, other):
        gain = _HUGE + _OF_THE_REST * (gain - _HUGE)
    return round(gain)


def _is_exact(one: Choice, other: Choice) -> bool:
    """Two closes differ only by what they lay."""
    return one.moment == other.moment == "closing"


def _margin(better: Choice, other: Choice) -> float:
    """A lead of no more than these points may be noise, and is not reported."""
    if _is_exact(better, other):
        return 0
    if better.moment == "drawing":
        return _OTHERWISE if other.sure else _TAKING
    if other.moment == "closing":
        return _MOST
    if (held := other.sure - better.sure) > 0:
        return min(_MOST, _OTHERWISE + _OF_WHAT_IS_HELD * held)
    return _LAYING_MORE if held and better.moment == "discarding" else _OTHERWISE


def rate_sound_move(decision: Decision, evaluator: Evaluator) -> BestMove:
    """What a sound move gained on the plain alternative, or else what it laid."""
    at, view, played = decision
    if instead := _plain_alternative(decision, evaluator):
        ours, other = evaluator.weigh(played), evaluator.weigh(instead)
        if clearly_better(ours, other, evaluator):
            gained = points_between(ours, other)
            return BestMove(view.board.turn, at, view, played, instead, gained)
    return BestMove(view.board.turn, at, view, played, (), worth(played))


def best_of(sound: Iterable[BestMove]) -> BestMove | None:
    worthy = (move for move in sound if move.points)
    return max(worthy, key=lambda move: (bool(move.instead), move.points), default=None)


def _plain_alternative(decision: Decision, evaluator: Evaluator) -> Moves:
    """The draw for a take, a take for the draw, and the greedy way to end a turn."""
    if decision.view.board.drawn:
        return plan("easy", decision.view)
    if isinstance(decision.played[0], Take):
        return (Draw(),)
    _, *takes = evaluator.draws
    return evaluator.choices.moves(best(takes)) if takes else ()
