"""A home's quiet hours. Every moment here is in Unix time."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count

from bot.table.people import Options
from bot.table.zones import tzinfo_of


def local(options: Options, date: float) -> datetime:
    return datetime.fromtimestamp(date, tzinfo_of(options.zone))


def _days(options: Options, date: float) -> Iterator[tuple[float, float]]:
    """The stretches between nights, from this moment on. Summer time makes some an hour off."""
    assert options.quiet is not None
    (dusk, dawn), today = options.quiet, local(options, date)
    for days in count(-1):
        day = today.date() + timedelta(days)
        begin = datetime.combine(day, time(dawn), today.tzinfo)
        end = datetime.combine(day + timedelta(dusk <= dawn), time(dusk), today.tzinfo)
        if end.timestamp() > date:
            yield max(begin.timestamp(), date), end.timestamp()


def is_night(options: Options, date: float) -> bool:
    return options.quiet is not None and next(_days(options, date))[0] > date


def after(options: Options, date: float, seconds: float) -> float:
    """The moment at which `seconds` have passed since `date`, not counting nights."""
    for begin, end in _days(options, date):
        if begin + seconds <= end:
            break
        seconds -= end - begin
    return begin + seconds


def between(options: Options, date: float, later: float) -> float:
    """The seconds from `date` to `later`, not counting nights. Below zero if `later` has passed."""
    seconds = min(0, later - date)
    for begin, end in _days(options, date):
        if begin >= later:
            break
        seconds += min(end, later) - begin
    return seconds
