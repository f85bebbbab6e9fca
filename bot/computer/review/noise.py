"""How large a difference must seem before it is believed.

Each margin is about where, in play-outs by other levels, the better move begins to do better
reliably. `python -m tests.benchmarks.coach marked` checks them.
"""

from bot.computer.choices import Choice

_TAKING = 20  # the pile, rather than drawing
_LAYING_MORE = 25
_OTHERWISE = 35
# Holding cards back pays in full only for a player who goes on as `hard` would, and the more that
# is held back, the less of it is sure.
_OF_WHAT_IS_HELD, _MOST = 0.6, 90


def is_exact(one: Choice, other: Choice) -> bool:
    """Two closes differ only by what they lay."""
    return one.moment == other.moment == "closing"


def noise(better: Choice, other: Choice) -> float:
    """In points. A lead no larger than this is not reported."""
    if is_exact(better, other):
        return 0
    if better.moment == "drawing":
        return _OTHERWISE if other.sure else _TAKING
    if other.moment == "closing":
        return _MOST
    if (held := other.sure - better.sure) > 0:
        return min(_MOST, _OTHERWISE + _OF_WHAT_IS_HELD * held)
    return _LAYING_MORE if held and better.moment == "discarding" else _OTHERWISE
