"""Drawing the day's deal."""

from random import Random

import pytest

from bot.computer.levels import LEVELS, plan
from bot.rhum.rules import Rules
from bot.table import daily, hands
from bot.table.people import HOUR, Options
from bot.table.step import Step
from tests.support.clock import at
from tests.support.marks import long_after_first
from tests.support.tables import days_deal, try_at


def played_by(level, deal):
    step = Step(try_at(deal), 0, Random(0))
    while hand := step.table.hand:
        seat = step.table.seats[hand.board.to_play]
        hands.play(step, plan(level if seat.person else seat.level, hand.view()))
    return step


@pytest.mark.parametrize("seed", long_after_first(list(range(6))))
def test_every_seat_gets_three_to_six_turns_and_hards_result_is_what_hard_makes(seed):
    deal = days_deal(seed)
    for level in LEVELS:
        assert 3 * 4 <= played_by(level, deal).finished.record.turns <= 6 * 4
    assert played_by("hard", deal).table.daily.result == deal.hard


@pytest.mark.long
def test_a_deal_follows_its_homes_rules_but_has_no_clock():
    home = Options(Rules(twos="all", sets="distinct_to_lay"), clock=HOUR, ideas=False)
    deal = daily.draw(home, 0, Random(0))
    assert try_at(deal).options == Options(home.rules.as_quick("one_hand"), clock=0, ideas=False)
    assert tuple(sorted(deal.pack.deck)) == home.rules.pack


@pytest.mark.parametrize(("date", "hours"), [("2027-03-28", 23), ("2027-10-31", 25)])
def test_a_day_on_which_the_clocks_change_still_ends_at_midnight(date, hours):
    rome, midnight = Options(zone="Europe/Rome"), at(f"{date} 00:00")
    day = daily.day_of(rome, midnight)
    assert daily.day_of(rome, midnight - 1) == day - 1
    assert daily.moment_of(rome, day + 1) - midnight == hours * HOUR
