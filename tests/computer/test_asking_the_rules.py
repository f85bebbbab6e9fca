"""The search and the computers learn what a meld may hold from Rules, and from nowhere else."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import bot
from bot.computer.card_counts import ONE, mask, tally
from bot.computer.card_reading import Reading
from bot.computer.choices import Choices
from bot.computer.growth import melding_under
from bot.computer.ideas import ideas
from bot.computer.levels import LEVELS, plan
from bot.computer.network import tuned
from bot.rhum import Rules, read_cards, read_move
from bot.rhum.cards import points
from bot.rhum.melds import is_meld
from bot.rhum.search import best_laying, best_take, worth
from tests.support.computers import positions
from tests.support.exhaustion import all_layings, crowded_position
from tests.support.games import position, random_hand

STRICT = Rules(sets="distinct_suits", wilds="one", ace="high")


def answering_as(other):
    """Rules that give another's answers, whatever their own fields say."""

    class Disguised(Rules, frozen=True):
        ace_may_be_low = other.ace_may_be_low
        most_wilds = other.most_wilds
        set_may_repeat_suit = other.set_may_repeat_suit
        largest_set = other.largest_set

    return Disguised


class StrictToLay(Rules, frozen=True):
    def set_may_repeat_suit(self, *, adding):
        return adding


class SetsOfThree(Rules, frozen=True):
    def largest_set(self, *, adding):
        return 3


class NoWilds(Rules, frozen=True):
    def most_wilds(self, naturals):
        return 0


unheard_of = pytest.mark.parametrize(
    "rules", [StrictToLay(), SetsOfThree(), NoWilds()], ids=lambda rules: type(rules).__name__
)


def under(rules, view):
    return replace(view, board=replace(view.board, rules=rules))


def test_no_other_module_reads_the_rules_on_melds():
    root = Path(bot.__file__).parent
    reading = re.compile(r"rules\.(sets|wilds|ace)\b")
    sources = {path: path.read_text("utf-8") for path in root.rglob("*.py")}
    assert root / "rhum" / "melds.py" in sources
    assert [path.name for path, text in sources.items() if reading.search(text)] == []


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("real", "disguised"),
    [
        (STRICT, answering_as(STRICT)()),
        (Rules(), answering_as(Rules())(sets="distinct_suits", wilds="one", ace="high")),
    ],
    ids=["strict", "lax"],
)
def test_moves_and_ideas_follow_the_answers_and_not_the_fields(level, real, disguised):
    def thoughts(view):
        choices = Choices(view, tuned())
        found = choices.endings(1) if view.board.drawn else choices.draws()
        return plan(level, view), found, view.board.drawn and ideas(view)

    for seed in range(2):
        for hand in positions(random_hand(seed, real, 3 + seed), level, seed):
            assert thoughts(under(disguised, hand.view())) == thoughts(hand.view())


@unheard_of
def test_the_search_is_exact_under_other_answers(rules):
    differing = 0
    for seed in range(150):
        usual = under(Rules(), crowded_position(seed, drawn=True))
        if not all(is_meld(meld.cards, rules) for meld in usual.board.melds):
            continue
        view = under(rules, usual)
        ends = all_layings(view, view.cards, with_additions=True) | {view.cards}
        best = best_laying(view)
        assert view.allows(best), seed
        assert worth(best) == points(view.cards) - min(map(points, ends)), seed
        differing += worth(best) != worth(best_laying(usual))
    assert differing


@unheard_of
@pytest.mark.parametrize("level", LEVELS)
def test_every_choice_is_legal_under_other_answers(level, rules):
    for seed in range(3):
        for hand in positions(random_hand(seed, rules, 3 + seed % 2), level, seed):
            view = hand.view()
            choices = Choices(view, tuned())
            for choice in choices.endings(3) if view.board.drawn else choices.draws():
                assert view.allows(choices.moves(choice))
        assert hand.board.melds


@pytest.mark.parametrize("level", LEVELS)
def test_a_set_on_the_table_may_take_what_a_new_one_may_not(level):
    rules = StrictToLay()
    view = under(rules, position("7H 7H 7S JK", ours=["7C 7S 7D"]).view())
    assert not view.allows((read_move("meld 7H 7H 7S"),))
    assert view.allows((read_move("add 1 7H 7H 7S JK"),))
    view = under(rules, position("3H 3D KC 9S 5C", ours=["3H 3D 3S 3C"]).view())
    assert str(plan(level, view)[0]) == "add 1 3H 3D"


def test_a_take_and_the_fear_of_one_go_by_what_a_new_set_may_hold():
    (nine,) = read_cards("9H")
    for rules, allowed in ((Rules(), True), (StrictToLay(), False)):
        taking = under(rules, position("9H 9S KD", pile="9H", drawn=False).view())
        assert bool(best_take(taking)) == allowed
        throwing = under(rules, position("9H KD", pile="9H 9S").view())
        assert (Reading(throwing).danger(nine).natural == 1) == allowed
        *_, two, _ = melding_under(rules).links(tally([nine, nine]))
        assert bool(two & ONE[nine]) == allowed


def test_a_full_set_has_room_only_once_it_is_laid():
    rules, sevens = StrictToLay(), read_cards("7S 7H 7D 7C")
    view = under(rules, position("7S 7H 7D 7C JK KD").view())
    assert view.allows(laying := best_laying(view))
    assert worth(laying) >= 50
    grown = melding_under(rules).growth(sevens)
    assert (grown.fits, grown.room) == (mask(sevens), True)
