"""Playing a deal again: the same pack, seat and totals, against computers, for one hand."""

from bot.rhum.moves import read_cards
from bot.structs import replace
from bot.table import hands, lobby, replays
from bot.table.feedback import Refused, Say
from bot.table.people import Options
from bot.table.state import FinishedHand, Pack, Rerun, Result, Table
from bot.table.step import Step


def begin(step: Step, old: Table, number: int, hand: FinishedHand) -> None:
    person, record = step.table.home, hand.record
    seat = replays.seat_in(hand, person)
    if not replays.states_of(old, number, hand):
        raise Refused(Say.NO_RECORD)
    # However often a deal is played again, it is compared with the first time.
    first = replace(old.rerun, now=None) if old.rerun else None
    rerun = first or Rerun(old.id, number, Result.of(hand.sheet, seat))
    options = Options(old.options.rules, clock=0, ideas=step.table.options.ideas)
    table = replace(step.table, rerun=rerun, options=options)
    for index, other in enumerate(old.seats):
        table = lobby.seated(table, person if index == seat else None, other.level)
    match, pack = replays.match_before(old, number, hand), read_cards(record.deck)
    table = lobby.begun(table, match.dealer)
    step.table = replace(table, match=match, pack=Pack(pack, record.salt or "rerun"))
    hands.cut(step, record.cut)
