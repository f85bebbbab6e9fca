"""Whether a turn's taps, each counted once, lead to the moves in its record."""

from functools import cache

from bot.screens.chat.callback_data import CardTap
from bot.table import actions
from bot.table.feedback import Refused
from tests.support.tables import act, table_with


def lead_to_the_record(turn, sure, unsure):
    """Every `sure` tap must count, and any `unsure` one may, in whatever order they arrived."""
    start, taps = table_with(turn.before), [tapped.data for tapped in (*sure, *unsure)]
    by = start.who[start.to_act]
    recorded = turn.states[-1].board.log

    def after(table, data):
        if isinstance(data, CardTap):
            return act(table, actions.Pick(by, start.turn, data.card))
        return act(table, actions.Press(by, start.turn, data.revision, data.offer))

    @cache
    def goes_on(table, left):
        if table.turn != start.turn or table.hand is None:
            same = table.hand is None or table.hand.board.log == recorded
            return same and all(index >= len(sure) for index in left)
        for index in left:
            try:
                following = after(table, taps[index])
            except Refused:
                continue
            if goes_on(following, left - {index}):
                return True
        return False

    return goes_on(start, frozenset(range(len(taps))))
