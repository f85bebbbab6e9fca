"""What holds for every level."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from bot.computer import growth
from bot.computer.card_reading import Reading
from bot.computer.contest import play_hand
from bot.computer.levels import LEVELS, plan
from bot.rhum import Match, Rules, search
from bot.rhum.rules import CHOICES
from bot.rhum.search.index import index_of
from tests.support.computers import positions
from tests.support.games import (
    position,
    random_hand,
    random_rules,
    shuffled,
)

every_level = pytest.mark.parametrize("level", LEVELS)


@every_level
@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in CHOICES.items() for value in values[1:]]
)
def test_it_finishes_hands_under_each_house_rule(level, name, value):
    for seed, (players, total) in enumerate([(3, 0), (4, 1300), (2, 1300)]):
        hand = random_hand(seed, Rules(**{name: value}), players, total)
        assert len(list(positions(hand, level, seed))) < 200


@every_level
def test_asked_for_one_move_at_a_time_it_finishes_hands_under_mixed_rules(level):
    for seed in range(12):
        hand = random_hand(seed, random_rules(Random(seed)), 2 + seed % 3, 1300 * (seed % 4 == 0))
        assert len(list(positions(hand, level, seed, one_at_a_time=True))) < 400


@every_level
@pytest.mark.parametrize("drawn", [False, True])
def test_it_plays_a_huge_hand(level, drawn):
    cards = shuffled(Rules().pack, Random(1))
    hand = position(cards[:40], pile=cards[40:60], drawn=drawn, needs=150, sets="distinct_suits")
    assert hand.view().allows(moves := plan(level, hand.view()))
    assert moves


def test_head_to_head_the_one_rival_counts_once():
    reading = Reading(random_hand(1, players=2).view(0))
    assert [other.seat for other in reading.others] == [1]


def forget_answers():
    """Or a second asking would only repeat the first one's answers."""
    for cache in (search._search, index_of, growth._growth):
        cache.cache_clear()


@every_level
def test_threads_give_the_same_moves(level):
    views = [hand.view() for hand in positions(random_hand(5), "easy", 5)] * 2
    forget_answers()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(partial(plan, level), views))
    forget_answers()
    assert together == [plan(level, view) for view in views]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_outscores_easy_on_the_same_deals(level):
    ours, theirs, lead = partial(plan, level), partial(plan, "easy"), 0
    for seed in range(25):
        for side, players in enumerate(([ours, theirs] * 2, [theirs, ours] * 2)):
            match = Match.new(Rules(), 4, seed % 4)
            totals = match.scored(play_hand(match, players, f"test/{seed}").sheet()).totals
            lead += totals[side] - totals[1 - side]
    assert lead > 0
