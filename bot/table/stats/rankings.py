"""The results of one day's deal."""

from collections.abc import Sequence

from msgspec import Struct

from bot.table.people import Key


class Placing(Struct, frozen=True):
    person: Key
    lead: int
    streak: int  # days in a row, with this one


class Ranking(Struct, frozen=True):
    """All that anyone may know of a deal before their try. It holds no card."""

    home: Key
    day: int
    zone: str
    hard: int  # its lead
    placings: Sequence[Placing]  # the best first
    streaks: dict[Key, int]  # up to the day before
    withdrawn: bool
    mornings: bool  # whether it is posted each day
