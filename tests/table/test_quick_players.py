"""Telegram redraws a keyboard about once a second, and a player can tap faster."""

import pytest

from bot.rhum import read_cards
from bot.table.actions import Press
from bot.table.remarks import Refused, Say
from tests.support.games import position
from tests.support.tables import act, pick, table_with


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
    with pytest.raises(Refused) as refused:
        meld_on_an_old_screen("7H 8H 9H", "7H 8H 9H")
    assert refused.value.say is Say.OUT_OF_DATE
