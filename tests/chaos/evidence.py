"""What the checks go by: the stored tables, and all that the stand-in showed to anyone."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.demo import Tap
from bot.rhum.cards import Cards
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


class Seen(NamedTuple):
    time: float
    chat_id: int
    text: str  # with the labels of its buttons


class Pictured(NamedTuple):
    chat_id: int
    photo: bytes
    has_hand: bool


class Outage(NamedTuple):
    began: float
    ended: float  # when a process was serving again


class Tapped(NamedTuple):
    label: str
    data: CardTap | CutTap | OfferTap
    tap: Tap
    cards: Cards | None = None  # those that come with a move on the live table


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
    salt: str


@dataclass
class Evidence:
    parties: list
    stored: dict[str, Stored]
    seen: list[Seen]
    pictures: set[Pictured]
    outages: list[Outage]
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


def turns_of(stored):
    """The finished hands played through again, turn by turn."""
    table, turns = stored.table, []
    match = Match.new(table.options.rules, len(table.seats), table.first_dealer)
    for number, finished in enumerate(stored.hands, 1):
        record = finished.record
        hand = match.deal(read_cards(record.deck), record.cut)
        cut, salt = [f"cut {record.cut}"], record.salt
        turns.append(Turn(len(turns) + 1, number, match.cutter, cut, None, [], salt))
        for move in record.moves:
            if not hand.board.drawn:
                turns.append(Turn(len(turns) + 1, number, hand.board.to_play, [], hand, [], salt))
            hand = hand.play(read_move(move), salted_shuffle(salt))
            turns[-1].moves.append(move)
            turns[-1].states.append(hand)
        match = match.scored(hand.sheet())
    return turns
