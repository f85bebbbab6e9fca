"""The verdict on one decision. It is given the seat's view, so it cannot use hindsight."""

from bot.computer.choices import Choice, best
from bot.computer.levels import plan
from bot.computer.race import chance_of_winning
from bot.computer.review.decisions import Decision
from bot.computer.review.findings import Kind, Mistake
from bot.computer.review.noise import is_exact, noise
from bot.computer.review.reasons import reasons
from bot.computer.review.scales import Scales, laying_of
from bot.rhum.moves import Moves

# If another discard alone makes up this share of a loss, that is the lesson.
_MOSTLY = 0.8


def mistake_in(decision: Decision, scales: Scales) -> Mistake | None:
    at, view, played = decision
    better = plan("hard", view)
    if better == played:
        return None
    ours, theirs = scales.weigh(played), scales.weigh(better)
    if not clearly_better(theirs, ours, scales):
        return None
    kind: Kind = "laying"
    if not view.board.drawn:
        kind = "pile"
    elif "closing" in (ours.moment, theirs.moment):
        kind = "close"
    elif other := _other_discard(ours, theirs, scales):
        laid = laying_of(played)
        at, view, played = at + len(laid), view.after(*laid), played[-1:]
        kind, theirs, better = "discard", other, _discard_only(other, Scales(view))
    points, why = round(theirs.gain - ours.gain), reasons(view, played, better)
    exact = is_exact(ours, theirs)
    return Mistake(view.board.turn, at, view, kind, played, better, points, exact, why)


def clearly_better(one: Choice, other: Choice, scales: Scales) -> bool:
    """In points, and without giving up any chance of the match for them."""
    if one.gain - other.gain <= noise(scales.view, one, other):
        return False
    return one.moment == other.moment or (
        chance_of_winning(one, scales.reading) >= chance_of_winning(other, scales.reading)
    )


def _other_discard(ours: Choice, theirs: Choice, scales: Scales) -> Choice | None:
    other = best(scales.choices.discards(ours.laying))
    enough = other.gain - ours.gain >= _MOSTLY * (theirs.gain - ours.gain)
    return other if enough and clearly_better(other, ours, scales) else None


def _discard_only(choice: Choice, scales: Scales) -> Moves:
    layings = scales.choices.layings
    return layings.moves(layings.nothing, choice.discard)
