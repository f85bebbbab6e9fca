"""Seating, victory points and standings."""

from collections import Counter
from random import Random

import pytest

from bot.rhum import BadRecord, Rules, replay
from bot.rhum.record import write_record
from bot.table import actions
from bot.table.evening.scale import GAPS, victory_points
from bot.table.evening.state import FORMATS, TIME_LIMITS
from bot.table.people import BOT
from scripts.victory_points import fit, gaps
from tests.support.evenings import first_round
from tests.support.tables import act


def played(table, rng):
    for seating in table.evening.open_tables:
        totals = (rng.randrange(2000), rng.randrange(2000))
        table = act(table, actions.Report(BOT, seating.table, totals))
    return table


def pairs(seatings):
    sides = (seating.who[side::2] for seating in seatings for side in (0, 1))
    return {frozenset(side) for side in sides if min(side) > 0}


@pytest.mark.parametrize("people", range(5, 25))
def test_everyone_sits_with_a_new_partner_and_among_their_like(people):
    table, rng = first_round(people), Random(people)
    for _ in range(2):
        before = played(table, rng)
        table = act(before, actions.Tick(BOT), before.deadline)
        *_, last, seatings = table.evening.seatings
        tables = [{who for who in seating.who if who > 0} for seating in seatings]
        place = {standing.person: standing.place for standing in before.evening.standings()}
        places = [number for seated in tables for number in sorted(map(place.get, seated))]
        assert places == sorted(place.values())
        assert sum(map(len, tables)) == people > 4 * (len(tables) - 1)
        assert max(map(len, tables)) - min(map(len, tables)) <= 1
        assert not pairs(last) & pairs(seatings)
    assert played(table, rng).phase == "over"


def test_people_who_are_level_share_a_place_and_difference_breaks_a_tie():
    table = first_round(8)
    first, second = table.evening.open_tables
    gap = GAPS[2][3]
    table = act(table, actions.Report(BOT, first.table, (gap - 5, 0)))
    assert table.evening.standings() == []
    table = act(table, actions.Report(BOT, second.table, (0, gap)))
    standings = table.evening.standings()
    assert [(s.place, s.points) for s in standings[::2]] == [(1, 13), (3, 13), (5, 7), (7, 7)]
    assert {s.person for s in standings[:2]} == set(second.who[1::2])


@pytest.mark.parametrize("hands", sorted({hands for _, hands in FORMATS}))
def test_the_sides_split_twenty_points_by_their_gap(hands):
    assert hands in TIME_LIMITS
    for step, gap in enumerate(GAPS[hands]):
        leads = (gap, -gap, gap + 5)
        assert [victory_points(n, hands) for n in leads] == [10 + step, 10 - step, 11 + step]
    assert victory_points(-10_000, hands) == 0


def test_the_fit_gives_a_draw_one_share_of_21_and_each_other_result_two():
    assert fit(range(2100)) == tuple(range(100, 2000, 200))


@pytest.mark.long
def test_on_new_deals_the_scale_is_used_from_end_to_end():
    rounds = [list(gaps(f"check {n}")) for n in range(100)]
    for hands, sample in enumerate(zip(*rounds, strict=True), 1):
        results = Counter(victory_points(gap, hands) for gap in sample)
        # 11 in 21 should be 15-5 or closer. This allows three standard deviations.
        assert 37 <= sum(results[points] for points in range(10, 16)) <= 68
        assert len(results) >= 10


@pytest.mark.parametrize("hands", [0, 5, True, "2"])
def test_a_record_names_a_number_of_hands_that_a_round_can_have(hands):
    with pytest.raises(BadRecord, match='"hands" must be one of 1, 2, 3, 4'):
        replay(write_record(["A", "B"], Rules(hands=hands), 0, []))
