"""Time zones, by the names that people give them.

A zone is stored as its name in the time zone database, or as a fixed offset such as UTC+5:30.
"""

import gzip
import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.i18n import ENGLISH, MAIN_LANGUAGES

CITIES = files("bot.table") / "cities.tsv.gz"  # a name, its country and its zone; likeliest first
_OFFSET = re.compile(
    r"(?P<etc>etc/)?(?:utc|gmt)? *(?P<sign>[-+−–]) *"
    r"(?P<hours>[01]?[0-9])(?:[:.]?(?P<minutes>00|30|45))?"
)


def plain_name(text: str) -> str:
    """A name without case, accents or punctuation."""
    letters = "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters))


def city(zone: str, language: str) -> str:
    known = Locale(language).time_zones.get(zone, {}).get("city")
    return str(known or zone.rpartition("/")[2].replace("_", " "))


def tzinfo_of(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone.lower()):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(ahead if offset["sign"] == "+" else -ahead)
    return ZoneInfo(zone)


def zone_named(text: str, language: str = ENGLISH) -> str | None:
    """The zone for an offset, a zone's name, a country, a city, or a city and its country."""
    if offset := _OFFSET.fullmatch(text.strip().lower()):
        return _fixed(offset)
    return _place(text, MAIN_LANGUAGES) or _place(text, (language,))


def _place(text: str, languages: tuple[str, ...]) -> str | None:
    if zone := _zones(languages).get(name := plain_name(text)):
        return zone
    if country := _countries(languages).get(name):
        return _first_city(country=country)
    words = plain_name(re.sub(r"\(.*\)", "", text)).split()  # as in Pavia (PV)
    for cut in range(1, len(words)):
        country = _countries(languages).get(" ".join(words[cut:]))
        if country and (zone := _first_city(re.escape(" ".join(words[:cut])), country)):
            return zone
    return _first_city(re.escape(" ".join(words)))


def _fixed(offset: re.Match[str]) -> str | None:
    # In the time zone database the sign is reversed: Etc/GMT+2 is two hours behind.
    ahead = (offset["sign"] == "+") != bool(offset["etc"])
    hours, minutes = int(offset["hours"]), int(offset["minutes"] or 0)
    if (hours, minutes) > (14 if ahead else 12, 0):
        return None
    if not (hours or minutes):
        return "UTC"
    return f"UTC{'+' if ahead else '-'}{hours}" + (f":{minutes}" if minutes else "")


@cache
def _zones(languages: tuple[str, ...]) -> dict[str, str]:
    """Zones by full name, and by city in each language. Of two for one city, the shorter."""
    known = (n for n in available_timezones() - {"localtime", "Factory"} if not n[-1].isdigit())
    names = sorted(known, key=lambda n: (-len(n), n))
    cities = ((city(name, language), name) for language in languages for name in names)
    spelt = ((key, name) for name in names for key in (name.rpartition("/")[2], name))
    return {plain_name(key): name for key, name in (*cities, *spelt)}


@cache
def _countries(languages: tuple[str, ...]) -> dict[str, str]:
    territories = (item for language in languages for item in Locale(language).territories.items())
    return {plain_name(name): code for code, name in territories} | {"usa": "US", "uk": "GB"}


def _first_city(name: str = ".*", country: str = "..") -> str | None:
    """The zone of the first city to match both patterns. The list is too rarely used to cache."""
    listed = gzip.decompress(CITIES.read_bytes()).decode()
    found = re.search(f"\n{name}\t{country}\t(.*)", listed)
    return found[1] if found else None
