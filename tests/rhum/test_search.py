"""The search against plain exhaustion, which knows only the legality check."""

from random import Random

import pytest
from msgspec.structs import asdict

from bot.rhum import Rules
from bot.rhum.cards import points
from bot.rhum.moves import Add, Discard, Lay
from bot.rhum.rules import CHOICES
from bot.rhum.search import as_melds, best_laying, best_take, closing, cover, take_from, worth
from tests.support.exhaustion import all_layings, all_takes, crowded_position
from tests.support.games import position, random_melds, shuffled


def large_position(seed, size, **rules):
    rng = Random(seed)
    ours, pack = random_melds(Rules(**rules).pack, seed % 3, Rules(**rules), rng)
    cards = shuffled(pack, rng)
    return position(cards[:size], pile=cards[-1:], ours=ours, needs=150, **rules).view()


def solved(view):
    solver = cover.Cover(view.cards, (), view.rules, cover.Goal(stages=True))
    assert solver.solve()
    return solver


# With no patience, even the smallest search is given prices.
@pytest.mark.parametrize(("batch", "patience"), [(0, 100), (1, 100), (2, 0), (3, 0)])
def test_lay_all_and_closing_are_exact(batch, patience, tuning):
    tuning("PATIENCE", patience)
    layings = closes = 0
    for seed in range(batch * 100, batch * 100 + 100):
        view = crowded_position(seed, drawn=True)
        ends = all_layings(view, view.cards, with_additions=True) | {view.cards}

        best = best_laying(view)
        assert view.allows(best), seed
        assert worth(best) == points(view.cards) - min(map(points, ends)), seed

        close = closing(view)
        assert bool(close) == any(len(left) <= 1 for left in ends), seed
        assert view.after(*close).board.over == bool(close), seed
        layings, closes = layings + bool(best), closes + bool(close)
    assert 0 < closes < layings < 100


@pytest.mark.parametrize(("batch", "patience"), [(0, 100), (1, 0)])
def test_the_best_take_is_exact(batch, patience, tuning):
    tuning("PATIENCE", patience)
    takes = 0
    for seed in range(batch * 150, batch * 150 + 150):
        view = crowded_position(seed, drawn=False)
        cards = tuple(sorted(view.cards + view.board.pile))
        ends = all_takes(view, cards)

        take = best_take(view)
        assert (take is not None) == bool(ends), seed
        if take:
            assert view.allows((take,)), seed
            assert worth((take,)) == points(cards) - min(map(points, ends)), seed
            takes += 1
    assert 0 < takes < 150


@pytest.mark.parametrize("patience", [100, 0])
@pytest.mark.parametrize(("melds", "adds"), [(True, False), (False, True)])
def test_melds_alone_and_additions_alone_are_exact(melds, adds, patience, tuning):
    tuning("PATIENCE", patience)
    layings = 0
    for seed in range(patience * 3, patience * 3 + 300):
        view = crowded_position(seed, drawn=True)
        ends = all_layings(view, view.cards, adds, melds) | {view.cards}
        best = best_laying(view, melds=melds, adds=adds)
        assert view.allows(best), seed
        to_the_table = [isinstance(m, Add) and m.number <= len(view.board.melds) for m in best]
        assert set(to_the_table) <= {adds}, seed
        assert view.rules.sets_grow or {isinstance(move, Lay) for move in best} <= {melds}, seed
        assert worth(best) == points(view.cards) - min(map(points, ends)), seed
        layings += bool(best)
    assert 30 < layings < 300


def test_additions_that_could_be_a_run_of_their_own_are_all_made():
    view = position("8S 9S 10S KD", ours=["5S 6S 7S"]).view()
    assert [str(move) for move in best_laying(view, melds=False)] == ["add 1 8S 9S 10S"]


def test_a_take_from_some_of_the_cards_is_exact():
    takes = 0
    for seed in range(200):
        view = crowded_position(seed, drawn=False)
        top = view.board.pile[-1]
        cards = tuple(sorted((*view.cards[1:], top)))
        ends = all_takes(view, cards)
        take = take_from(view, cards)
        most = points(cards) - min(map(points, ends), default=points(cards))
        assert (worth((take,)) if take else 0) == most, seed
        takes += bool(take)
    assert 0 < takes < 200


def test_cards_are_divided_into_melds_whenever_they_can_be():
    divided = 0
    for seed in range(300):
        view = crowded_position(seed, drawn=True)
        opened = position(view.cards, opened=True, **asdict(view.rules)).view()
        melds = as_melds(view.cards, view.rules)
        assert bool(melds) == (() in all_layings(opened, view.cards, False, in_stages=False)), seed
        assert not melds or not opened.after(Lay(melds)).cards, seed
        divided += bool(melds)
    assert 0 < divided < 300


@pytest.mark.parametrize("sets", ["distinct_suits", "distinct_to_lay"])
def test_prices_change_no_answer_for_hands_too_large_to_exhaust(sets, tuning):
    views = [large_position(seed, 26, sets=sets) for seed in range(30)]
    answers = []
    for patience in (0, 10**9):
        tuning("PATIENCE", patience)
        assert (solved(views[0]).prices is not None) == (patience == 0)
        answers.append([(worth(best_laying(view)), bool(closing(view))) for view in views])
    assert answers[0] == answers[1]


@pytest.mark.parametrize("wilds", CHOICES["wilds"])
@pytest.mark.parametrize("sets", ["distinct_suits", "distinct_to_lay"])
def test_large_hands_with_distinct_suits_take_few_steps(sets, wilds):
    for seed in range(8):
        view = large_position(seed, 45, sets=sets, wilds=wilds)
        assert solved(view).steps < cover.MAX_STEPS // 10


def test_a_search_out_of_steps_still_lays_legally(tuning):
    views = [large_position(seed, 50, sets="distinct_suits") for seed in range(4)]
    tuning("PATIENCE", 20)
    tuning("MAX_STEPS", 100)
    for view in views:
        assert view.allows(moves := best_laying(view))
        assert worth(moves) > points(view.cards) / 2
    assert any(solved(view).steps >= cover.MAX_STEPS for view in views)


def test_a_close_is_found_where_the_most_points_would_leave_cards():
    view = position("3H 3H 4H 7H 7D AH JK").view()
    assert [str(move) for move in best_laying(view)] == ["meld 3H 3H JK"]
    assert view.after(*closing(view)).board.over


def test_long_runs_are_laid_whole():
    view = position("3H 4H 5H 6H 7H 8H 9H KC").view()
    assert [str(move) for move in best_laying(view)] == ["meld 3H 4H 5H 6H 7H 8H 9H"]


def test_a_close_ends_with_the_discard_of_the_odd_card():
    lay, discard = closing(position("3H 4H 5H KC").view())
    assert isinstance(lay, Lay)
    assert isinstance(discard, Discard)
    assert str(discard) == "discard KC"
