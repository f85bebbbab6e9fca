"""Typing at a table that has no bot around it."""

import pytest

from bot.table.actions import Typed
from bot.table.feedback import Refused
from bot.table.turn.offers import Turn
from bot.table.typed.parser import read_typed
from tests.support.games import position
from tests.support.tables import act, table_with


def typing(table, *texts, language="en"):
    for text in texts:
        table = act(table, Typed(1, read_typed(text, language)))
    return table


def typed(cards, *texts, language="en", **kind):
    # The odd cards keep a move from closing the hand.
    return typing(table_with(position(cards + " 6D 10C", **kind)), *texts, language=language)


def outcome(table):
    """The moves made; or, after "?", those that a question offers."""
    if table.draft.menu:
        turn = Turn(table)
        choices = ("; ".join(map(str, turn.moves_of(offer))) for offer in turn.offers()[:-1])
        return "? " + " | ".join(sorted(choices))
    moves = [played.move for played in table.hand.board.log] + list(sum(table.draft.steps, ()))
    return "; ".join(map(str, moves))


def refusal(*what, **kind):
    with pytest.raises(Refused) as refused:
        typed(*what, **kind)
    return refused.value
