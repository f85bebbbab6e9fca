"""A home's time zone and quiet hours. Every moment here is in Unix time."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.i18n import LANGUAGES
from bot.table.people import Options


@cache
def _zones() -> dict[str, str]:
    """By full name, and by city in each language. Of two with one city, the shorter name."""
    names = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda n: (-len(n), n))
    cities = ((city(name, language), name) for language in LANGUAGES for name in names)
    spelt = ((key, name) for name in names for key in (name.rpartition("/")[2], name))
    return {_plain(key): name for key, name in (*cities, *spelt)}


def _plain(text: str) -> str:
    return "_".join(text.split()).casefold()


def city(zone: str, language: str) -> str:
    known = Locale(language).time_zones.get(zone, {}).get("city")
    return str(known or zone.rpartition("/")[2].replace("_", " "))


def zone_named(text: str) -> str | None:
    return _zones().get(_plain(text))


def local(options: Options, date: float) -> datetime:
    return datetime.fromtimestamp(date, ZoneInfo(options.zone))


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
    """When so many seconds have passed, outside the nights."""
    for begin, end in _days(options, date):
        if begin + seconds <= end:
            break
        seconds -= end - begin
    return begin + seconds


def between(options: Options, date: float, later: float) -> float:
    """The seconds outside the nights. Below zero if `later` has passed."""
    seconds = min(0, later - date)
    for begin, end in _days(options, date):
        if begin >= later:
            break
        seconds += min(end, later) - begin
    return seconds
