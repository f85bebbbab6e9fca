"""Telegram redraws a keyboard about once a second, and a player can tap faster."""

import pytest

from bot.rhum import read_cards
from bot.table.actions import Press
from bot.table.feedback import Refused, Say
from bot.table.turn.offers import Turn
from tests.support.games import position
from tests.support.tables import act, pick, press, table_with


def meld_on_an_old_screen(cards, picks, **kind):
    first, *rest = read_cards(picks)
    shown = pick(table_with(position(cards, ours=["QS QH QC"], **kind)), [first])
    meld = Press(1, shown.turn, shown.draft.revision, "meld")
    return act(pick(shown, rest), meld), meld


def test_meld_lays_the_picks_that_its_screen_has_not_shown_yet():
    table, meld = meld_on_an_old_screen("7H 8H 9H KS 4D", "7H 8H 9H")
    assert [move.melds for (move,) in table.draft.steps] == [(read_cards("7H 8H 9H"),)]
    with pytest.raises(Refused):
        act(table, meld)


def test_it_never_closes_a_hand_unseen():
    table, _ = meld_on_an_old_screen("7H 8H 9H", "7H 8H 9H")
    assert (table.phase, table.draft.menu) == ("play", "readings")
    assert press(table, Turn(table).offers()[0].name).match.hands


def on_an_old_screen(shown_picks, later_picks, offer):
    shown = pick(table_with(position("7H 8H 9H KS 4D")), read_cards(shown_picks))
    return act(
        pick(shown, read_cards(later_picks)), Press(1, shown.turn, shown.draft.revision, offer)
    )


def test_discard_takes_the_one_picked_card_but_never_another_than_it_named():
    assert on_an_old_screen("", "KS", "discard").hand.board.pile[-1:] == read_cards("KS")
    with pytest.raises(Refused) as refused:
        on_an_old_screen("KS", "KS 4D", "discardKS")
    assert refused.value.say is Say.OUT_OF_DATE


def test_the_other_buttons_work_ahead_of_the_screen_too():
    assert on_an_old_screen("", "KS", "clear").draft.picked == ()
    assert on_an_old_screen("", "KS", "ideas").draft.menu == "ideas"
    assert on_an_old_screen("", "KS", "lay_all").draft.steps
