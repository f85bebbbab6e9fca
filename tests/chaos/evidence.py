"""What the checks go by: the stored tables, and all that the stand-in showed to anyone."""

import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.demo import Tap
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.moves import read_cards, read_move
from bot.rhum.seals import salted_shuffle
from bot.screens.chat.callback_data import CardTap, CutTap, OfferTap
from bot.service.clock import SystemClock
from bot.service.service import Service
from bot.table.state import FinishedHand, Table
from storage.address import parse_address
from storage.store import Store, open_driver

IN_FLIGHT = 40  # seconds, after which a call with no answer is taken as lost


class Seen(NamedTuple):
    time: float
    chat_id: int
    text: str  # with the labels of its buttons


class Tapped(NamedTuple):
    label: str
    data: CardTap | CutTap | OfferTap
    tap: Tap


class Stored(NamedTuple):
    table: Table
    hands: list[FinishedHand]
    chat_ids: tuple[int | None, ...]  # by seat; None for a computer


class Turn(NamedTuple):
    number: int  # as buttons count: cuts and turns, through the whole match
    hand: int
    seat: int
    moves: list[str]  # for a cut, "cut" and its depth
    before: Hand | None  # None for a cut
    states: list[Hand]  # after each move


@dataclass
class Evidence:
    parties: list
    stored: dict[str, Stored]
    seen: list[Seen]
    refused: list[str]  # Telegram's reasons, for calls that met no injected fault
    log: list[str]


@asynccontextmanager
async def looking_at(url):
    """The service's readers on a database that the bot is using."""
    store = Store(await open_driver(parse_address(url), exclusive=False))
    try:
        yield await Service.on(store, SystemClock(), Random())
    finally:
        await store.close()


async def read_stored(service, table_id):
    table = await service.tables.get(table_id)
    people = [seat.person and await service.profiles.get(seat.person) for seat in table.seats]
    chat_ids = tuple(person and person.chat_id for person in people)
    return Stored(table, await service.history.hands(table_id), chat_ids)


def drain(tg, seen, refused):
    """Keep what matters of the calls that have ended; a long run makes too many to keep whole."""
    calls, tg.calls[:] = list(tg.calls), []
    for call in calls:
        if not call.status and time.time() - call.time < IN_FLIGHT:
            tg.calls.append(call)
        elif call.status >= 400 and not call.injected:
            refused.append(call.description)
        elif call.text:
            text = " | ".join((call.text, *call.labels))
            seen.append(Seen(call.time, call.chat_id or call.user_id, text))


def turns_of(stored):
    """The finished hands played through again, turn by turn."""
    table, turns = stored.table, []
    match = Match.new(table.options.rules, len(table.seats), table.first_dealer)
    for number, finished in enumerate(stored.hands, 1):
        record = finished.record
        hand = match.deal(read_cards(record.deck), record.cut)
        turns.append(Turn(len(turns) + 1, number, match.cutter, [f"cut {record.cut}"], None, []))
        for move in record.moves:
            if not hand.board.drawn:
                turns.append(Turn(len(turns) + 1, number, hand.board.to_play, [], hand, []))
            hand = hand.play(read_move(move), salted_shuffle(record.salt))
            turns[-1].moves.append(move)
            turns[-1].states.append(hand)
        match = match.scored(hand.sheet())
    return turns
