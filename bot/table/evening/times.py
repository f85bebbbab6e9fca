"""When an evening is to begin, read from words such as "21:30" or "friday 9pm"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Literal, NamedTuple

from babel.dates import get_day_names

from bot.i18n.translator import Translator, translator_for
from bot.table.feedback import Refused, Say
from bot.table.nights import local
from bot.table.people import HOUR, WEEK, Options
from bot.table.zones import plain_name, tzinfo_of

Doubt = Literal["past", "skipped", "repeated"]

FURTHEST = WEEK + HOUR  # the hour that the end of summer time adds
_WORDS = re.compile(r"(?:(.*) )?([0-9]{1,2})(?:[:.h]([0-9]{2})|h)? ?(am|pm)?")


class Reading(NamedTuple):
    moments: tuple[int, ...]  # in Unix time: the one that was meant, or those to ask about
    doubt: Doubt | None = None


def read_time(text: str, options: Options, now: float, _: Translator) -> Reading:
    """A time of day in a home's zone, today unless a day comes before it."""
    if not (found := _WORDS.fullmatch(" ".join(text.lower().split()))):
        raise Refused(Say.UNKNOWN_TIME)
    words, hour, minute, half = found[1] or "", int(found[2]), int(found[3] or 0), found[4]
    if minute > 59 or not (1 <= hour <= 12 if half else hour <= 23):
        raise Refused(Say.UNKNOWN_TIME)
    clock = time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    today = local(options, now).date()
    if (day := _day(words, today, _)) > today + timedelta(days=7):
        raise Refused(Say.TOO_FAR_AHEAD)
    reading = _on(day, clock, options) if day >= today else Reading(())
    if ahead := tuple(moment for moment in reading.moments if moment > now):
        check_ahead(ahead[0], now)
        return Reading(ahead, reading.doubt)
    days = (_on(today + timedelta(days), clock, options).moments for days in count())
    return Reading(next(moments for moments in days if moments[0] > now), "past")


def check_ahead(moment: int, now: float) -> None:
    if not now < moment <= now + FURTHEST:
        raise Refused(Say.TOO_FAR_AHEAD if moment > now else Say.OUT_OF_DATE)


def _on(day: date, clock: time, options: Options) -> Reading:
    """Where summer time begins or ends, the old offset and the new give two moments."""
    moment = datetime.combine(day, clock, tzinfo_of(options.zone))
    old, new = (round(moment.replace(fold=fold).timestamp()) for fold in (0, 1))
    if old == new:
        return Reading((old,))
    return Reading((old, new), "repeated") if old < new else Reading((new, old), "skipped")


def _day(words: str, today: date, reader: Translator) -> date:
    for _ in (reader, translator_for("en")):
        # Translators: typed, in small letters, between a day and a time: "/evening friday at
        # 21:00".
        named = words.removesuffix(_("at")).strip() if words.split()[-1:] == [_("at")] else words
        if day := dict(_days(today, _)).get(plain_name(named)):
            return day
        with suppress(ValueError):
            return date.fromisoformat(named)
    raise Refused(Say.UNKNOWN_TIME)


def _days(today: date, _: Translator) -> Iterator[tuple[str, date]]:
    # Translators: this and the next two are typed, in small letters: "/evening tomorrow 21:00".
    for word, days in (("", 0), (_("today"), 0), (_("tonight"), 0), (_("tomorrow"), 1)):
        yield plain_name(word), today + timedelta(days)
    for width in ("wide", "abbreviated"):
        for weekday, name in get_day_names(width, locale=_.language).items():
            yield plain_name(name), today + timedelta((weekday - today.weekday()) % 7)
