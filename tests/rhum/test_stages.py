"""`sets=distinct_to_lay`: a set is laid with different suits, and then takes any of its rank."""

from random import Random

import pytest
from msgspec.structs import asdict, replace

from bot.computer.choices import Choices
from bot.computer.ideas import every_idea
from bot.computer.levels import LEVELS, plan
from bot.computer.network import tuned
from bot.rhum import IllegalMove, read_move
from bot.rhum.cards import is_wild, points, rank_of, without
from bot.rhum.faults import Fault
from bot.rhum.moves import Add
from bot.rhum.search import as_melds, best_laying, best_take, closing, worth
from tests.support.exhaustion import all_layings, all_takes
from tests.support.games import position, random_melds, random_rules, shuffled


def tactical(cards, **given):
    return position(cards, sets="distinct_to_lay", **given).view()


def written(moves):
    return [str(move) for move in moves]


def fault_of(view, *moves):
    with pytest.raises(IllegalMove) as raised:
        view.after(*map(read_move, moves))
    return raised.value.fault


def rich_in_sets(seed, drawn):
    """Two or three ranks. Openings of any size, so that many are only just made or missed."""
    rng = Random(seed)
    rules = replace(random_rules(rng), sets="distinct_to_lay")
    ranks = rng.choice([(3, 14), (3, 4), (7, 8), (3, 4, 14), (6, 7, 8)])
    pack = [card for card in rules.pack if is_wild(card) or rank_of(card) in ranks]
    melds, pack = random_melds(pack, rng.randrange(3), rules, rng)
    wilds = [card for card in pack if is_wild(card)]
    pack = shuffled(without(pack, rng.sample(wilds, max(0, len(wilds) - rng.randrange(7)))), rng)
    return position(
        pack[2 : 2 + rng.randint(5, 9 if drawn else 7)],
        pile=pack[:2],
        ours=melds[:1],
        theirs=melds[1:],
        drawn=drawn,
        opened=rng.random() < 0.25,
        needs=rng.choice([0, 150, *range(40, 120, 10)]),
        **asdict(rules),
    ).view()


def adds_to_a_new_set(view, moves):
    return any(isinstance(move, Add) and move.number > len(view.board.melds) for move in moves)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [("7H 7H 7S", Fault.NEW_SET_REPEATS_SUIT), ("7S 7H 7D 7C JK", Fault.NEW_SET_TOO_LONG)],
)
def test_a_new_set_is_refused_with_what_to_do_instead(cards, fault):
    assert fault_of(tactical(f"{cards} KC"), f"meld {cards}") is fault
    assert fault_of(tactical(cards[3:], pile=cards[:2], drawn=False), f"take {cards}") is fault
    assert "then add the rest" in fault.value


def test_an_addition_still_keeps_to_the_limit_on_wilds():
    view = tactical("7H 7S JK JK 2S KC")
    assert fault_of(view, "meld 7H 7S JK JK", "add 1 2S") is Fault.MORE_WILDS_THAN_NATURALS


def test_a_run_of_two_aces_does_not_turn_into_a_set():
    run = "AH JK JK JK JK 2S 2S 2H 2H 2D 2D 2C AH"
    view = tactical("AS 2C KC 9D", ours=[run], twos="all", wilds="any")
    assert fault_of(view, "add 1 AS") is Fault.DOES_NOT_FIT
    for level in LEVELS:
        assert view.allows(plan(level, view))


@pytest.mark.parametrize(
    ("cards", "given", "moves"),
    [
        ("7H 7H 7S 7S 7D KC", {}, ["meld 7S 7H 7D", "add 1 7S 7H"]),
        ("7H 7H 7S JK KC", {"theirs": ["4H 5H 6H"]}, ["meld 7S 7H JK", "add 2 7H"]),
        ("7S 7H 7D 7C JK 2S KC", {}, ["meld 7S 7H 7D 7C", "add 1 2S JK"]),
        ("7H 7H 7S 7S KC", {}, []),
        # Worth 215 in all, but only 110 can be laid at first.
        ("3H 3H 3S 3S 3C KC", {"needs": 150}, []),
        # The wild takes a natural's place at first, or the melds would be worth 140.
        (
            "7S 7H 7D 7C 10S 10H 10D 10C AS AH AD AC JK",
            {"needs": 150},
            ["meld 7S 7H 7D 7C / 10S 10H 10D JK / AS AH AD AC", "add 2 10C"],
        ),
    ],
)
def test_lay_all_lays_a_set_and_then_adds_to_it(cards, given, moves):
    view = tactical(cards, **given)
    best = best_laying(view)
    assert view.allows(best)
    assert written(best) == moves


@pytest.mark.parametrize(("batch", "patience"), [(0, 100), (1, 0)])
def test_lay_all_best_melds_and_closing_are_exact(batch, patience, tuning):
    tuning("PATIENCE", patience)
    staged = closes = 0
    for seed in range(batch * 150, batch * 150 + 150):
        view = rich_in_sets(seed, drawn=True)
        for adds in (False, True):
            ends = all_layings(view, view.cards, adds) | {view.cards}
            best = best_laying(view, adds=adds)
            assert view.allows(best), seed
            assert worth(best) == points(view.cards) - min(map(points, ends)), seed
        close = closing(view)
        assert bool(close) == any(len(left) <= 1 for left in ends), seed
        assert view.after(*close).board.over == bool(close), seed
        staged, closes = staged + adds_to_a_new_set(view, best), closes + bool(close)
    assert 30 < staged < 150
    assert 30 < closes < 150


def test_a_take_is_exact_and_counts_no_additions():
    takes = 0
    for seed in range(150):
        view = rich_in_sets(seed, drawn=False)
        cards = tuple(sorted(view.cards + view.board.pile))
        ends, take = all_takes(view, cards), best_take(view)
        most = points(cards) - min(map(points, ends), default=points(cards))
        assert (worth((take,)) if take else 0) == most, seed
        assert not take or view.allows((take,)), seed
        takes += bool(take)
    assert 30 < takes < 150


def test_cards_are_divided_only_into_melds_that_can_be_laid_whole():
    view = tactical("7H 7H 7S 7S 7D")
    assert as_melds(view.cards, view.rules) == ()


def test_best_melds_fills_its_own_sets_and_the_opening_shows_only_what_counts():
    view = tactical("3H 3H 3D 3S 8C KC QD", ours=["5C 6C 7C"], opened=False, needs=150)
    found = {idea.name: written(idea.moves) for idea in every_idea(view)}
    assert found["opening"] == ["meld 3S 3H 3D"]
    assert found["melds"] == ["meld 3S 3H 3D", "add 2 3H"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_closes_by_adding_to_the_set_that_it_lays(level):
    view = tactical("3H 3H 3D 3D 3S KC", theirs=["4H 5H 6H"])
    view = replace(view, board=replace(view.board, totals=(1900, 0)))
    assert view.after(*plan(level, view)).board.over


def test_every_idea_and_every_choice_of_a_computer_is_legal_and_lays_what_it_says():
    staged = 0
    for seed in range(200):
        view = rich_in_sets(seed, drawn=seed % 4 > 0)
        choices = Choices(view, tuned())
        for choice in choices.endings(12) if view.board.drawn else choices.draws():
            moves = choices.moves(choice)
            assert view.allows(moves), seed
            assert worth(moves) == choice.laying.worth, seed
            staged += adds_to_a_new_set(view, moves)
        if view.board.drawn:
            assert all(view.allows(idea.moves) for idea in every_idea(view)), seed
    assert staged > 200
