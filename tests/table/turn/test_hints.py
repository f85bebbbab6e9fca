"""What the live table says of cards that are picked, or gathered for a new meld."""

from random import Random

import pytest

from bot.i18n.translator import translator_for
from bot.rhum import read_cards
from bot.screens.wording.phrases import feedback_text
from bot.table import lesson
from bot.table.feedback import Say
from bot.table.lobby import new_table
from bot.table.people import Person
from bot.table.step import Step
from bot.table.views import Question, answer_for
from tests.support.games import position
from tests.support.tables import pick, press, table_with


def hint(table, cards, target=None):
    why = answer_for(table, 1, Question(read_cards(cards), target)).why_not
    return why and feedback_text(why, translator_for("en"))


@pytest.mark.parametrize("target", [None, "pile"])
def test_an_unfinished_opening_says_what_is_missing_and_how_to_go_back(target):
    table = pick(table_with(position("5S 5H 5D KD 9H", needs=150)), read_cards("5S 5H 5D"))
    table = press(table, "stage")
    assert hint(table, "KD", target) == (
        "Your opening needs 135 more to reach 150. Pick another meld, or tap Undo and discard."
    )


@pytest.mark.parametrize("card", ["8S", "9H", "JK"])
def test_one_card_that_has_a_place_gets_no_hint(card):
    assert hint(table_with(position("8S 9H JK KD", ours=["5S 6S 7S"])), card) is None


@pytest.mark.parametrize("needs", [0, 150])
@pytest.mark.parametrize(
    ("cards", "begins"),
    [("9H", "Two more cards"), ("9H 9C", "One more card"), ("9H KD", "No single card of yours")],
)
def test_cards_that_are_being_gathered_are_told_what_they_need(cards, begins, needs):
    table = table_with(position("9H 9C 9D KD 4S", needs=needs))
    assert hint(table, cards, "new").startswith(begins)


@pytest.mark.parametrize("target", [None, "new"])
def test_the_guided_hand_lets_its_own_meld_be_gathered(target):
    home = Person(key=1, chat_id=1, name="Anna")
    step = Step(new_table(home, "abcdefghij", "invite", 1, None, 0), 0, Random(0))
    lesson.begin(step)
    table = press(step.table, "draw")
    assert hint(table, "5S", target).startswith("Two more cards")
    assert hint(table, "5S 7S", target) == Say.ONE_MORE.value
    assert hint(table, "KH", target) == Say.FOLLOW_THE_GUIDE.value
