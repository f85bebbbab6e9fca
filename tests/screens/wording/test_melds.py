"""A meld is named by what it is. Only the chat has its number, where two are alike."""

import pytest

from bot.i18n.translator import translator_for
from bot.rhum import read_cards
from bot.rhum.moves import read_move
from bot.screens.live_table.controls import choices
from bot.screens.wording.labels import label
from bot.screens.wording.text import as_plain
from bot.table.actions import Typed
from bot.table.typed.parser import read_typed
from bot.table.views import Question, answer_for, view_for
from tests.support.games import position
from tests.support.languages import each_language
from tests.support.tables import act, pick, press, table_with

LINE = ["A", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SEVENS = ["7S 7H 7D", "7S 7D JK"]


def labels(table, language, brief=False):
    turn = view_for(table, 1).own_turn
    added = (offer for offer in turn.offers if offer.kind == "add")
    return {o.name: as_plain(label(o, turn, translator_for(language), brief)) for o in added}


def picking(card, ours):
    return pick(table_with(position(f"{card} 4C 9C", ours=ours)), read_cards(card))


def test_the_buttons_name_the_meld():
    sevens, run = picking("7C", SEVENS[:1]), picking("8H", ["5H 6H 7H"])
    assert [*labels(sevens, "it", brief=True).values()] == ["Attacca ai sette"]
    assert [*labels(sevens, "en").values()] == ["Add 7♧ to the sevens · +10"]
    assert [*labels(run, "it").values()] == ["Attacca 8♥ a 5♥–7♥ · +10"]


def test_twins_have_numbers_in_the_chat_and_their_cards_on_the_page():
    table = picking("7C", SEVENS)
    menu = press(table, "choose_add")
    assert [*labels(menu, "en").values()] == ["7♧ to the sevens #1", "7♧ to the sevens #2"]
    turn = answer_for(table, 1, Question(seven := read_cards("7C"))).turn
    offered = [c for c in choices(turn, seven, translator_for("en")) if c.kind == "add"]
    assert [as_plain(choice.label) for choice in offered] == [
        "Add to the sevens (7♤ 7♥ 7♦)",
        "Add to the sevens (7♤ 7♦ 🃏)",
    ]


def melds_of_every_name():
    for rank in LINE[1:]:
        yield [f"{rank}S {rank}H {rank}D"]
    for low in range(len(LINE) - 2):
        yield [" ".join(rank + "SHDC"[low % 4] for rank in LINE[low : low + 3])]
    yield ["3S 3H 3D", "3S 3H 3D"]
    yield ["5H 6H 7H", "5H 6H 7H 8H"]


@each_language
def test_every_name_can_be_typed(language):
    for ours in melds_of_every_name():
        table = picking("JK", [*ours, "QC KC AC"])
        menu = press(table, "choose_add")
        for screen, brief in ((table, True), (table, False), (menu, False)):
            for name, text in labels(screen, language, brief).items():
                typed = act(screen, Typed(1, read_typed(text, language)))
                assert typed.draft.steps == press(screen, name).draft.steps, text


@pytest.mark.parametrize(
    ("text", "language", "move"),
    [
        ("Add to 2 · +30", "en", "add 2 JK"),
        ("Attacca 🃏 a 2 · +30", "it", "add 2 JK"),
        ("🃏 → 2) set of 7", "en", "add 2 JK"),
        ("🃏=4♥ → 1) 5♥–7♥", "it", "add 1 low JK"),
    ],
)
def test_a_label_with_a_number_can_still_be_typed(text, language, move):
    typed = act(picking("JK", ["5H 6H 7H", SEVENS[0]]), Typed(1, read_typed(text, language)))
    assert typed.draft.steps == ((read_move(move),),)
