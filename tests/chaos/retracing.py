"""Whether a turn's taps, each counted once, lead to the moves in its record."""

from functools import cache
from random import Random

from msgspec.structs import replace

from bot.screens.chat.callback_data import CardTap
from bot.table import actions
from bot.table.apply import apply
from bot.table.feedback import Refused
from tests.support.tables import table_with


def lead_to_the_record(turn, sure, unsure):
    """Every `sure` tap must count, in the order of arrival. Any `unsure` one may, at any point."""
    start = table_with(turn.before)
    start = replace(start, pack=replace(start.pack, salt=turn.salt))  # it orders a reshuffle
    earlier = len(turn.before.board.log)

    @cache
    def goes_on(table, must, may):
        ways = [(must[0], must[1:], may)] if must else []
        ways += [(action, must, may[:n] + may[n + 1 :]) for n, action in enumerate(may)]
        for action, still_must, still_may in ways:
            try:
                step = apply(table, action, 0, Random(0))
            except Refused:
                continue
            if not step.finished and step.table.turn == start.turn:
                if goes_on(step.table, still_must, still_may):
                    return True
            elif not still_must and _moves(step)[earlier:] == turn.moves:
                return True
        return False

    must = tuple(_action(start, tapped) for tapped in sorted(sure, key=_arrival))
    return goes_on(start, must, tuple(_action(start, tapped) for tapped in unsure))


def _arrival(tapped):
    """An update can overtake another. A socket's messages cannot."""
    return tapped.tap.update.id if tapped.tap.update else tapped.tap.time


def _action(table, tapped):
    by, data = table.person_to_play, tapped.data
    if isinstance(data, CardTap):
        return actions.Pick(by, table.turn, data.card)
    if tapped.cards is None:
        return actions.Press(by, table.turn, data.revision, data.offer)
    return actions.Place(by, table.turn, data.revision, data.offer, tapped.cards)


def _moves(step):
    """All of the hand's so far, as its record writes them."""
    if step.finished:
        return list(step.finished.record.moves)
    return [str(played.move) for played in step.table.hand.board.log]
