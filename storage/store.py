"""The database as the bot sees it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from storage.address import parse_address
from storage.change import Change
from storage.driver import Driver, Row, migrate
from storage.errors import Conflict, StorageError
from storage.ledger import Note
from storage.sqlite.driver import SQLite

_Waiting = tuple[Change, asyncio.Future[None]]


async def open_driver(address: Path | str, *, exclusive: bool = True) -> Driver:
    if isinstance(address, Path):
        return await SQLite.open(address, exclusive=exclusive)
    try:
        from storage.postgres.driver import Postgres
    except ImportError:
        raise StorageError(
            "PostgreSQL needs the postgres extra: pip install '.[postgres]'"
        ) from None
    return await Postgres.open(address, exclusive=exclusive)


class Store:
    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str) -> Self:
        """Become the one active process on a database, and bring its schema up to date."""
        driver = await open_driver(parse_address(url))
        try:
            await migrate(driver)
        except BaseException:
            await driver.close()
            raise
        return cls(driver)

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        await self.driver.close()

    async def commit(self, change: Change) -> None:
        await self.submit(change)

    def submit(self, change: Change) -> asyncio.Future[None]:
        """Store a change durably. Changes that are waiting together share one commit."""
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return stored

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        finally:
            self._writer = None

    async def _write(self, batch: list[_Waiting]) -> None:
        failure = None
        try:
            await self.driver.transact([step for change, _ in batch for step in change.statements])
        except Exception as error:
            failure = error
        ones_own = isinstance(failure, Conflict) or not isinstance(failure, StorageError | None)
        for change, stored in batch:
            if ones_own and len(batch) > 1:
                await self._write([(change, stored)])
                continue
            landed = failure is None or (not ones_own and await self._landed(change))
            if stored.cancelled():
                continue
            if failure and not landed:
                stored.set_exception(failure)
            else:
                stored.set_result(None)

    async def _landed(self, change: Change) -> bool:
        """Whether a commit that reported failure took effect all the same."""
        try:
            found = [await self.driver.fetch(sql, *args) for sql, args, _ in change.proofs]
        except StorageError:
            return False
        return bool(found) and all(found)

    async def _column(self, sql: str, *args: Any) -> list[Any]:
        return [row[0] for row in await self.driver.fetch(sql, *args)]

    async def _text(self, sql: str, *args: Any) -> str | None:
        return next(iter(await self._column(sql, *args)), None)

    async def meta(self, name: str) -> str | None:
        return await self._text("SELECT value FROM meta WHERE name = $1", name)

    async def chat(self, key: int) -> str | None:
        return await self._text("SELECT profile FROM chats WHERE key = $1", key)

    async def chat_key(self, chat_id: int) -> int | None:
        keys = await self._column("SELECT key FROM chats WHERE chat_id = $1", chat_id)
        return next(iter(keys), None)

    async def chats_to_erase(self, now: float) -> list[int]:
        return await self._column("SELECT key FROM chats WHERE erase_at <= $1", now)

    async def chat_ids(self) -> Sequence[Row]:
        """The key and the Telegram id of every chat."""
        return await self.driver.fetch("SELECT key, chat_id FROM chats")

    async def revocations(self, pending_only: bool = False) -> list[Note]:
        which = " WHERE pending = 1" if pending_only else ""
        rows = await self.driver.fetch(f"SELECT subject, serial, note FROM revocations{which}")
        return [Note(*row) for row in rows]

    async def has_chats(self) -> bool:
        return bool(await self._column("SELECT 1 FROM chats LIMIT 1"))

    async def chats_by_day(self, groups: bool, limit: int, skip: int) -> list[int]:
        """The Telegram ids of groups or of people: those that played last come first."""
        return await self._column(
            f"SELECT chat_id FROM chats WHERE chat_id {'<' if groups else '>'} 0 "
            "ORDER BY played DESC, key DESC LIMIT $1 OFFSET $2",
            *(limit, skip),
        )

    async def tallies(self, since: int) -> Row:
        """Matches on, groups that have the bot, and people who have played since that day."""
        [row] = await self.driver.fetch(
            "SELECT (SELECT value FROM tallies WHERE name = 'matches_on'), "
            "(SELECT value FROM tallies WHERE name = 'groups'), "
            "(SELECT coalesce(sum(players), 0) FROM days WHERE day >= $1)",
            since,
        )
        return row

    async def matches_on(self, limit: int, skip: int) -> list[str]:
        """The ids of the matches in play: groups' before practice ones, the latest first."""
        return await self._column(
            "SELECT table_id FROM matches_on "
            "ORDER BY in_group DESC, began DESC, table_id DESC LIMIT $1 OFFSET $2",
            *(limit, skip),
        )

    async def home_of_open(self, table_id: str) -> int | None:
        """The home of a table that still counts as a match, or has a time set."""
        homes = await self._column(
            "SELECT home FROM tables WHERE id = $1 AND "
            "(due IS NOT NULL OR EXISTS (SELECT 1 FROM matches_on WHERE table_id = $1))",
            table_id,
        )
        return next(iter(homes), None)

    async def owners(self) -> list[int]:
        """The Telegram ids of those who became owners by a link."""
        return await self._column(
            "SELECT chat_id FROM chats WHERE key IN (SELECT person FROM owners)"
        )

    async def link(self, digest: str, kind: str, date: float) -> list[int | None]:
        """A one-time link's maker, if the link still works."""
        return await self._column(
            "SELECT maker FROM links WHERE digest = $1 AND kind = $2 AND expires > $3",
            *(digest, kind, date),
        )

    async def door(self) -> list[str]:
        return await self._column("SELECT entry FROM door")

    async def table(self, table_id: str) -> str | None:
        return await self._text("SELECT state FROM tables WHERE id = $1", table_id)

    async def latest_table(self, home: int) -> tuple[str, int] | None:
        """The id and the number of the last table opened in a chat."""
        rows = await self.driver.fetch(
            "SELECT id, number FROM tables WHERE home = $1 AND number > 0 "
            "ORDER BY number DESC LIMIT 1",
            home,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def latest_beside(self, home: int) -> tuple[str, int] | None:
        """The id and the number of a chat's last rerun or try. Those count down from -1."""
        rows = await self.driver.fetch(
            "SELECT id, number FROM tables WHERE home = $1 AND number < 0 ORDER BY number LIMIT 1",
            home,
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def played_tables(self, home: int, limit: int, below: int = 2**31 - 1) -> list[str]:
        """A chat's tables that have a finished hand, the latest first."""
        return await self._column(
            "SELECT id FROM tables WHERE home = $1 AND number < $3 "
            "AND EXISTS (SELECT 1 FROM hands WHERE table_id = id) ORDER BY number DESC LIMIT $2",
            *(home, limit, below),
        )

    async def seated_tables(self, home: int, limit: int, below: int) -> Sequence[Row]:
        """The number and state of a chat's tables, the latest first, but for closed lobbies."""
        return await self.driver.fetch(
            "SELECT number, state FROM tables WHERE home = $1 AND number < $3 AND EXISTS "
            "(SELECT 1 FROM sitters WHERE table_id = id UNION ALL "
            "SELECT 1 FROM hands WHERE table_id = id) ORDER BY number DESC LIMIT $2",
            *(home, limit, below),
        )

    async def tables_sat_at(self, person: int, limit: int, skip: int) -> list[str]:
        """The state of a person's tables: those that are open, and then the latest first."""
        return await self._column(
            "SELECT state FROM sitters JOIN tables ON id = table_id WHERE person = $1 "
            "ORDER BY playing DESC, since DESC, number DESC, id LIMIT $2 OFFSET $3",
            *(person, limit, skip),
        )

    async def tables_in(self, home: int, above: int, limit: int) -> Sequence[Row]:
        """The number, id and state of a home's tables, in order."""
        return await self.driver.fetch(
            "SELECT number, id, state FROM tables WHERE home = $1 AND number > $2 "
            "ORDER BY number LIMIT $3",
            *(home, above, limit),
        )

    async def tables_after(self, table_id: str, limit: int) -> Sequence[Row]:
        """The id and state of the next tables, in the order of their ids."""
        return await self.driver.fetch(
            "SELECT id, state FROM tables WHERE id > $1 ORDER BY id LIMIT $2", table_id, limit
        )

    async def count_tables(self, after: str) -> int:
        return int((await self._column("SELECT count(*) FROM tables WHERE id > $1", after))[0])

    async def homes(self) -> Sequence[Row]:
        """Each home in order, with how many tables it has."""
        return await self.driver.fetch(
            "SELECT home, count(*) FROM tables WHERE number > 0 GROUP BY 1 ORDER BY 1"
        )

    async def open_tables(self) -> list[str]:
        return await self._column(
            "SELECT table_id FROM sitters WHERE playing = 1 UNION SELECT table_id FROM matches_on"
        )

    async def due_tables(self, now: float, limit: int) -> list[str]:
        return await self._column(
            "SELECT id FROM tables WHERE due <= $1 ORDER BY due LIMIT $2", now, limit
        )

    async def undrawn_tables(self) -> list[str]:
        return await self._column("SELECT table_id FROM undrawn")

    async def is_cleared(self, table_id: str) -> bool:
        """Whether a table that is over has no message left to take down."""
        return not await self._column(
            "SELECT 1 FROM undrawn WHERE table_id = $1 "
            "UNION ALL SELECT 1 FROM prompts WHERE table_id = $1 "
            "UNION ALL SELECT 1 FROM messages WHERE table_id = $1",
            table_id,
        )

    async def latest_tables(self, home: int, limit: int) -> list[str]:
        return await self._column(
            "SELECT id FROM tables WHERE home = $1 AND number > 0 ORDER BY number DESC LIMIT $2",
            home,
            limit,
        )

    async def prompts(self, table_id: str) -> Sequence[Row]:
        """The chat, the message and the notice of each of a table's prompts."""
        return await self.driver.fetch(
            "SELECT chat, message, notice FROM prompts WHERE table_id = $1", table_id
        )

    async def prompts_in(self, chat: int) -> Sequence[Row]:
        """The table, the message and the notice of each prompt in a chat."""
        return await self.driver.fetch(
            "SELECT table_id, message, notice FROM prompts WHERE chat = $1", chat
        )

    async def tables_shown(self) -> list[str]:
        return await self._column(
            "SELECT table_id FROM messages UNION SELECT table_id FROM prompts"
        )

    async def tables_shown_in(self, chat: int) -> list[str]:
        return await self._column(
            "SELECT table_id FROM messages WHERE chat = $1 "
            "UNION SELECT table_id FROM prompts WHERE chat = $1",
            chat,
        )

    async def tables_of(self, person: int, playing: bool, limit: int) -> list[str]:
        return await self._column(
            "SELECT table_id FROM sitters WHERE person = $1 AND playing = $2 "
            "ORDER BY since DESC LIMIT $3",
            *(person, int(playing), limit),
        )

    async def homes_sat_in(self, person: int, limit: int) -> list[int]:
        """The homes of a person's latest tables."""
        return await self._column(
            "SELECT home FROM sitters JOIN tables ON id = table_id WHERE person = $1 "
            "ORDER BY playing DESC, since DESC LIMIT $2",
            *(person, limit),
        )

    async def hands(self, table_id: str) -> list[str]:
        return await self._column(
            "SELECT hand FROM hands WHERE table_id = $1 ORDER BY number", table_id
        )

    async def hand(self, table_id: str, number: int) -> str | None:
        return await self._text(
            "SELECT hand FROM hands WHERE table_id = $1 AND number = $2", table_id, number
        )

    async def careers_in(self, home: int) -> Sequence[Row]:
        """Each person who has a career in a home, with that career."""
        return await self.driver.fetch("SELECT person, career FROM careers WHERE home = $1", home)

    async def careers_of(self, person: int) -> Sequence[Row]:
        """Each home in which a person has a career, with that career."""
        return await self.driver.fetch("SELECT home, career FROM careers WHERE person = $1", person)

    async def months(self, home: int, first: int, last: int) -> Sequence[Row]:
        """Each person's matches, wins and points in a home, over a range of months."""
        return await self.driver.fetch(
            "SELECT person, sum(matches), sum(wins), sum(points) FROM months "
            "WHERE home = $1 AND month BETWEEN $2 AND $3 GROUP BY person",
            *(home, first, last),
        )

    async def months_around(self, home: int, first: int, last: int) -> Row:
        """The nearest month with figures before these, and after them."""
        [row] = await self.driver.fetch(
            "SELECT (SELECT max(month) FROM months WHERE home = $1 AND month < $2), "
            "(SELECT min(month) FROM months WHERE home = $1 AND month > $3)",
            *(home, first, last),
        )
        return row

    async def feats(self, person: int) -> list[str]:
        return await self._column("SELECT feat FROM feats WHERE person = $1", person)

    async def deal(self, home: int, until: int = 2**31 - 1) -> str | None:
        """A home's latest deal up to that day."""
        return await self._text(
            "SELECT deal FROM deals WHERE home = $1 AND day <= $2 ORDER BY day DESC LIMIT 1",
            *(home, until),
        )

    async def tries(self, home: int, day: int) -> Sequence[Row]:
        """The person, lead and streak of each finished try at a deal, the best first."""
        return await self.driver.fetch(
            "SELECT person, margin, streak FROM tries WHERE home = $1 AND day = $2 "
            "ORDER BY margin DESC, streak DESC, person",
            *(home, day),
        )

    async def tries_of(self, person: int) -> Sequence[Row]:
        """The home and the day of each of a person's finished tries."""
        return await self.driver.fetch("SELECT home, day FROM tries WHERE person = $1", person)

    async def rankings(self, home: int, day: int) -> Sequence[Row]:
        """Each chat that has been sent a deal's ranking, with that message."""
        return await self.driver.fetch(
            "SELECT chat, message FROM rankings WHERE home = $1 AND day = $2", home, day
        )

    async def mornings(self, date: float, limit: int) -> Sequence[Row]:
        """The home and the topic of each morning post that is due."""
        return await self.driver.fetch(
            "SELECT home, thread FROM mornings WHERE due <= $1 ORDER BY due LIMIT $2", date, limit
        )

    async def has_mornings(self, home: int) -> bool:
        return bool(await self._column("SELECT 1 FROM mornings WHERE home = $1", home))

    async def waiting(self, home: int) -> list[int]:
        return await self._column("SELECT person FROM waiting WHERE home = $1", home)

    async def awaited_by(self, person: int) -> list[int]:
        """The homes whose next table a person is waiting for."""
        return await self._column("SELECT home FROM waiting WHERE person = $1", person)

    async def arrangement(self, table_id: str, person: int, hand: int) -> str | None:
        return await self._text(
            "SELECT cards FROM arrangements WHERE table_id = $1 AND person = $2 AND hand = $3",
            *(table_id, person, hand),
        )

    async def envelopes(self) -> Sequence[Row]:
        """The id and the content of each unsent envelope, in order."""
        return await self.driver.fetch("SELECT id, letter FROM letters ORDER BY id")

    async def last_envelope(self) -> int:
        return int((await self._column("SELECT coalesce(max(id), 0) FROM letters"))[0])

    async def message(self, table_id: str, chat: int) -> str | None:
        return await self._text(
            "SELECT message FROM messages WHERE table_id = $1 AND chat = $2", table_id, chat
        )

    async def messages_in(self, chat: int) -> list[str]:
        return await self._column("SELECT message FROM messages WHERE chat = $1", chat)

    async def handled(self) -> list[int]:
        return await self._column("SELECT update_id FROM handled")

    async def parked(self) -> list[str]:
        return await self._column("SELECT body FROM parked ORDER BY update_id")
