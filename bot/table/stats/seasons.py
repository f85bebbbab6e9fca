"""Seasons: a month, such as 202612, or a year, such as 2026, in a home's own time zone."""

from collections.abc import Sequence

from msgspec import Struct

from bot.table.nights import local
from bot.table.people import Key, Options


class Tally(Struct, frozen=True):
    person: Key
    matches: int
    wins: int
    points: int

    @property
    def merit(self) -> tuple[int, int]:
        return self.wins, self.points


class Season(Struct, frozen=True):
    period: int
    ranked: Sequence[Tally]
    # The nearest seasons of the same length in which a match ended, or that hold today.
    earlier: int | None
    later: int | None


def month_of(options: Options, date: float) -> int:
    day = local(options, date)
    return day.year * 100 + day.month


def is_year(period: int) -> bool:
    return period < 10_000


def is_period(period: int) -> bool:
    year, month = (period, 1) if is_year(period) else divmod(period, 100)
    return 1970 <= year <= 9999 and 1 <= month <= 12


def months_of(period: int) -> tuple[int, int]:
    """A period's first month and its last."""
    return (period * 100 + 1, period * 100 + 12) if is_year(period) else (period, period)


def month_before(month: int) -> int:
    return month - 1 if month % 100 > 1 else month - 89
