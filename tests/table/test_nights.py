"""A slow clock stands still at night, by the wall clock of its zone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.table import nights
from bot.table.people import DAWNS, DAY, DUSKS, HOUR, Options
from tests.support.clock import at

ROME = Options(clock=HOUR, zone="Europe/Rome", quiet=(23, 8))


@pytest.mark.parametrize(
    ("start", "seconds", "end"),
    [
        ("2027-01-15 12:00", HOUR, "2027-01-15 13:00"),
        ("2027-01-15 22:30", HOUR, "2027-01-16 08:30"),
        ("2027-01-16 03:00", HOUR, "2027-01-16 09:00"),
        ("2027-01-15 12:00", DAY, "2027-01-16 21:00"),
        ("2027-03-27 22:30", HOUR, "2027-03-28 08:30"),  # a night of eight hours
        ("2027-10-30 22:30", HOUR, "2027-10-31 08:30"),  # and one of ten
    ],
)
def test_a_deadline_skips_the_night(start, seconds, end):
    assert nights.after(ROME, at(start), seconds) == at(end)
    assert nights.between(ROME, at(start), at(end)) == seconds


@given(
    zone=st.sampled_from(["Europe/Rome", "America/Santiago", "Australia/Lord_Howe", "Asia/Tehran"]),
    quiet=st.tuples(st.sampled_from(DUSKS), st.sampled_from(DAWNS)),
    start=st.integers(1_800_000_000 // 900, 1_832_000_000 // 900).map(lambda n: n * 900),
    quarters=st.sampled_from([4, 96]),
)
def test_it_agrees_with_counting_quarter_hours_on_the_wall(zone, quiet, start, quarters):
    options, (dusk, dawn), moment, left = Options(zone=zone, quiet=quiet), quiet, start, quarters
    while left:
        asleep = (nights.local(options, moment).hour - dusk) % 24 < (dawn - dusk) % 24
        assert nights.is_night(options, moment) == asleep
        moment, left = moment + 900, left - (not asleep)
    assert nights.after(options, start, quarters * 900) == moment
