"""Databases filled in bulk, with the statements and the JSON that the bot itself writes."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing
from random import Random

import msgspec
from msgspec.structs import replace

from bot.service.formats import as_json
from bot.service.tables.activity import day_of
from bot.table.people import DAY, Group, Options, Person
from bot.table.state import Seat, Table
from storage.change import Change
from storage.store import Store

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Giulia", "Ivo", "Lucia", "Marco")
OPTIONS = Options(clock=DAY)  # so that no turn runs out, however slow the machine


@asynccontextmanager
async def filling(path):
    if not path.exists():
        await (await Store.open(f"sqlite:///{path}")).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("PRAGMA cache_size=-500000")
        with connection:
            yield Filler(connection)
        connection.execute("PRAGMA journal_mode=WAL")


class Filler:
    def __init__(self, connection):
        self._connection = connection
        # So that a second filling repeats no key.
        self._rng = Random(connection.execute("SELECT count(*) FROM chats").fetchone()[0])
        self.pictures = True

    def write(self, change):
        for sql, args, _ in change.statements:
            self._connection.execute(sql.replace("$", "?"), args)

    def _chat(self, kind, chat_id, name, **facts):
        key, change = self._rng.getrandbits(52), Change()
        facts["pictures"] = self.pictures
        profile = kind(key=key, chat_id=chat_id, name=name, spoken="en", reachable=True, **facts)
        change.save_chat(key, chat_id, as_json(profile), None)
        self.write(change)
        return key

    def club(self, group=None, users=()):
        """The keys of a group and of its people: the stand-in's, or five who never come."""
        if group is None:
            first = self._rng.randrange(10**10, 10**14)
            home = self._chat(Group, -first, "Friday cards", greeted=True)
            return home, [self._chat(Person, first + i, NAMES[i], taught=True) for i in range(4)]
        home = self._chat(Group, group.id, group.title, greeted=True, options=OPTIONS)
        return home, [self._chat(Person, user.id, user.name, taught=True) for user in users]

    def table(self, state, home, people, number=1, hands=(), clock=DAY):
        """Store a copy of a state for these people. None in a seat is a normal computer."""
        seats = tuple(
            replace(seat, person=key, starter=key, dealt_to=key, sitters=(key,))
            if key
            else Seat(seat.robot)
            for seat, key in zip(state.seats, people, strict=True)
        )
        table_id, invite = (f"{self._rng.getrandbits(4 * n):0{n}x}" for n in (10, 20))
        table = replace(
            state, id=table_id, invite=invite, home=home, number=number, version=1, seats=seats
        )
        table = replace(
            table, options=Options(clock=clock), deadline=clock if table.playing else None
        )
        change = Change()
        change.add_table(table.id, home, number, table.due, as_json(table))
        if table.playing:
            change.begin_match(table.id, True, number)
            for chat in (home, *table.people):
                change.note_played(chat, day_of(time.time()))
        for person in table.sitters:
            change.save_sitter(table.id, person, table.playing, number)
        for index, hand in enumerate(hands, 1):
            change.add_hand(table.id, index, as_json(hand))
        self.write(change)
        return table


class Reader:
    """Looks into a running bot's database, so that a player knows what to play."""

    def __init__(self, path):
        self._connection = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)

    def latest(self, home):
        sql = "SELECT state FROM tables WHERE home = ? ORDER BY number DESC LIMIT 1"
        [(state,)] = self._connection.execute(sql, (home,))
        return msgspec.json.decode(state, type=Table)

    def close(self):
        self._connection.close()
