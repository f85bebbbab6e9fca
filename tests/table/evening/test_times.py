from datetime import datetime

import pytest

from bot.i18n.translator import translator_for
from bot.table.evening.times import read_time
from bot.table.feedback import Refused, Say
from bot.table.people import Options
from tests.support.clock import at

FRIDAY = "2027-01-15 18:00"


def read(text, now=FRIDAY, language="en"):
    return read_time(text, Options(zone="Europe/Rome"), at(now), translator_for(language))


def utc(*texts):
    return tuple(datetime.fromisoformat(f"{text}Z").timestamp() for text in texts)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, "2027-01-15 21:00") for text in ("21", "21:00", "9pm", "9 PM", "tonight at 21")),
        ("alle 21.30", "2027-01-15 21:30"),
        ("21h30", "2027-01-15 21:30"),
        ("21h", "2027-01-15 21:00"),
        ("domani alle 9", "2027-01-16 09:00"),
        ("tomorrow 12am", "2027-01-16 00:00"),
        ("Lunedi 20:45", "2027-01-18 20:45"),
        ("sat 21:00", "2027-01-16 21:00"),
        ("2027-01-22 18:00", "2027-01-22 18:00"),
    ],
)
def test_a_time_is_read_in_the_homes_zone_and_in_either_language(text, meant):
    assert read(text, language="it") == ((at(meant),), None)


@pytest.mark.parametrize("text", ["17:00", "18:00", "2020-01-01 17:00", "0001-01-01 17:00"])
def test_a_time_that_has_passed_is_asked_about(text):
    assert read(text) == ((at(f"2027-01-16 {text[-5:]}"),), "past")


def test_a_time_that_summer_time_skips_offers_the_hour_before_and_the_hour_after():
    reading = read("tomorrow 2:30", "2027-03-27 18:00")
    assert reading == (utc("2027-03-28 00:30", "2027-03-28 01:30"), "skipped")


def test_a_time_that_summer_time_repeats_offers_both_or_the_one_still_to_come():
    both = utc("2027-10-31 00:30", "2027-10-31 01:30")
    assert read("sunday 2:30", "2027-10-30 18:00") == (both, "repeated")
    assert read("2:30", "2027-10-31 02:45") == (both[1:], "repeated")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, Say.UNKNOWN_TIME) for text in ("24", "21:60", "13pm", "soon", "someday 21", "٢١")),
        ("2027-02-30 21:00", Say.UNKNOWN_TIME),
        ("2027-01-22 21:00", Say.TOO_FAR_AHEAD),
        ("9999-12-31 23:59", Say.TOO_FAR_AHEAD),
    ],
)
def test_what_is_no_time_within_a_week_is_refused(text, why):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.say is why
