"""Places and offsets, as people name them."""

import re
from datetime import datetime, timedelta

import pytest

from bot.i18n.translator import translator_for
from bot.table.feedback import Say
from bot.table.zones import tzinfo_of, zone_named
from tests.support.languages import each_language


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *((text, 2) for text in ("GMT+2", "UTC+2", "+02:00", "utc +2", "+2", "+0200", "Etc/GMT-2")),
        *((text, -5) for text in ("GMT-5", "UTC−5", "-05:00")),
        ("UTC+5:30", 5.5),
        ("GMT", 0),
        ("UTC+0", 0),
    ],
)
def test_an_offset_is_so_many_hours_ahead(text, hours):
    assert tzinfo_of(zone_named(text)).utcoffset(datetime(2027, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        *((text, "Europe/Rome") for text in ("rome", "Roma", "Milan", "Milano", "Napoli", "Forlì")),
        *((text, "Europe/Rome") for text in ("Italia", "Reggio Emilia", "Venice", "Torino, Italy")),
        *((text, "Europe/Rome") for text in ("Bergamo Italy", "Pavia (PV)")),
        (" sao  paulo", "America/Sao_Paulo"),
        ("Asia/Tokyo", "Asia/Tokyo"),
        ("Monaco di Baviera", "Europe/Berlin"),
        ("San Francisco", "America/Los_Angeles"),
        ("Washington", "America/New_York"),
        ("New Delhi", "Asia/Kolkata"),
        ("Beijing", "Asia/Shanghai"),
        ("Москва", "Europe/Moscow"),
        ("London, Canada", "America/Toronto"),
        ("utc", "UTC"),
        *((text, None) for text in ("../../etc/passwd", "Neverland", "UTC+15", ".*", "", "?")),
    ],
)
def test_a_zone_is_found_by_a_place(text, zone):
    assert zone_named(text) == zone


@each_language
def test_the_advice_works_when_it_is_followed(language):
    examples = re.findall(r"/\w+ ([^,.]+)", translator_for(language)(Say.UNKNOWN_ZONE.value))
    assert [zone_named(example, language) for example in examples] == ["Europe/Rome", "UTC+1"]
