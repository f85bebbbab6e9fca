"""Positions with one clearly right answer, which any good weights must find."""

import pytest

from bot.computer.levels import plan
from bot.rhum import read_cards
from bot.rhum.moves import Take
from tests.support.computers import view_of

both_levels = pytest.mark.parametrize("level", ["normal", "hard"])


@both_levels
def test_it_takes_a_pile_that_lets_it_lay_red_threes(level):
    view = view_of("3S 9C 9D KH 5S 7D", pile="3H 3D 9H", drawn=False, ours=["QS QH QD"])
    assert isinstance(plan(level, view)[0], Take)


@both_levels
def test_it_does_not_make_a_rich_pile_easy_to_take(level):
    view = view_of("9C 9C KD 5S 5D", pile="3H JK KS 3D KC", ours=["QS QH QD"])
    assert str(plan(level, view)[-1]) in ("discard 9C", "discard 5S", "discard 5D")


@both_levels
def test_it_spends_its_wild_on_the_red_three(level):
    view = view_of("3H 4H JK KS KD 8C 6S", ours=["QS QH QD"])
    laid = view.after(*plan(level, view)).board.melds
    assert set(read_cards("3H 4H JK")) in [set(meld.cards) for meld in laid]


def test_hard_closes_to_win_the_match_and_not_to_lose_it():
    def closes(totals):
        view = view_of("7H 8H 9H KC", ours=["3H 3D 3S", "3H 3D 3C"], held=(5, 5, 5), totals=totals)
        return view.after(*plan("hard", view)).board.over

    assert closes((2100, 2000))
    assert not closes((2000, 2150))


@both_levels
def test_it_does_not_keep_a_red_three_back_when_a_close_is_near(level):
    view = view_of("3H 4H JK KS KD 8C 6S", ours=["QS QH QD"], held=(3, 3, 3))
    assert read_cards("3H")[0] not in view.after(*plan(level, view)).cards
