"""The verdict on one decision. It is given the seat's view, so it cannot use hindsight."""

from bot.computer.choices import Choice, best
from bot.computer.levels import plan
from bot.computer.race import chance_of_winning
from bot.computer.review.decisions import Decision
from bot.computer.review.findings import Kind, Mistake
from bot.computer.review.noise import is_exact, noise
from bot.computer.review.reasons import reasons
from bot.computer.review.scales import Scales, laying_of
from bot.rhum.cards import is_wild
from bot.rhum.moves import Discard, Moves

# If another discard alone makes up this share of a loss, that is the lesson.
_MOSTLY = 0.8
# The race is reckoned too roughly to blame a close with this chance of winning the match.
_AS_GOOD_AS_WON = 0.9


def mistake_in(decision: Decision, scales: Scales) -> Mistake | None:
    better = plan("hard", decision.view)
    if better == decision.played:
        return None
    ours, theirs = scales.weigh(decision.played), scales.weigh(better)
    clear = clearly_better(theirs, ours, scales)
    if ours.moment == "discarding":
        other = best(scales.choices.discards(ours.laying))
        mostly = other.gain - ours.gain >= _MOSTLY * (theirs.gain - ours.gain)
        if (mostly or not clear) and clearly_better(other, ours, scales):
            return _of_the_discard(decision, ours, other)
    if not clear:
        return None
    if ours.moment == "drawing":
        return _mistake("pile", decision, better, ours, theirs)
    closes = "closing" in (ours.moment, theirs.moment)
    return _mistake("close" if closes else "laying", decision, better, ours, theirs)


def clearly_better(one: Choice, other: Choice, scales: Scales) -> bool:
    """In points; and where only one of them closes, in the chance of winning the match too."""
    if one.gain - other.gain <= noise(one, other):
        return False
    if one.moment == other.moment:
        return True
    chance = chance_of_winning(other, scales.reading)
    if other.moment == "closing" and chance >= _AS_GOOD_AS_WON:
        return False
    return chance_of_winning(one, scales.reading) >= chance


def _of_the_discard(decision: Decision, ours: Choice, other: Choice) -> Mistake:
    """Shown from the position after the laying, which is not in question."""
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
    points, exact = round(theirs.gain - ours.gain), is_exact(ours, theirs)
    why = reasons(view, played, better)
    return Mistake(view.board.turn, at, view, kind, played, better, points, exact, why)
