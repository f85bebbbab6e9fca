"""How far the estimate of a difference may be out. `tests.benchmarks.coach` checks it."""

from bot.computer.choices import Choice
from bot.rhum.view import View


def is_exact(one: Choice, other: Choice) -> bool:
    """Two closes differ only by what they lay."""
    return one.moment == other.moment == "closing"


def noise(view: View, one: Choice, other: Choice) -> float:
    """In points. A difference no larger than this is not reported."""
    if is_exact(one, other):
        return 0
    return 30
