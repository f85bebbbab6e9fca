"""Counting every figure again from the records: for `rhum recount`, and for an upgrade."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence

from bot.rhum import BadRecord
from bot.service.clock import Clock, GameTime
from bot.service.formats import Unreadable, read_table
from bot.service.history import History
from bot.table.careers import Career, as_replayed, count_match
from bot.table.people import Key
from bot.table.seasons import month_of
from bot.table.state import FinishedHand, Table
from storage.change import Change
from storage.errors import StorageError
from storage.store import Store

BATCH = 50  # tables
REPORT_EVERY = 2  # seconds

# Given a match and its hands as they are stored, the match as it is to be counted.
Amend = Callable[[Change, Table, Sequence[FinishedHand]], Table]


class Damaged(StorageError):
    def __init__(self, table_id: str) -> None:
        super().__init__(f"table {table_id} is damaged, so nothing was changed: restore a backup")
        self.table_id = table_id


class Recount:
    def __init__(self, store: Store, time: GameTime, say: Callable[[str], None]) -> None:
        self._store, self._history, self._say = store, History(store, time), say
        self._time, self._said_at = time, time.clock.now()
        self._first_epoch = 0.0
        self._done = self._tables = self.matches = 0

    @classmethod
    async def on(cls, store: Store, clock: Clock, say: Callable[[str], None]) -> "Recount":
        recount = cls(store, GameTime(clock, float(await store.meta("time") or 0)), say)
        recount._first_epoch = float(await store.meta("first_epoch") or recount._time.epoch())
        return recount

    async def homes(self, above: int = 0) -> list[Key]:
        rows = [row for row in await self._store.homes() if row[0] > above]
        self._tables = sum(tables for _, tables in rows)
        return [Key(home) for home, _ in rows]

    async def everything(self) -> None:
        """All or nothing."""
        change = Change()
        for home in await self.homes():
            await self.count(change, home)
        await self._store.commit(change)

    async def count(
        self, change: Change, home: Key, amend: Amend = lambda change, table, hands: table
    ) -> list[Key]:
        """One chat's figures. Returns those in them who have been forgotten."""
        careers: dict[Key, Career] = {}
        change.drop_careers(home)
        async for table_id, text in self._tables_in(home):
            try:
                if (table := read_table(text)).is_match:
                    careers |= await self._count_match(change, careers, table, amend)
            except (BadRecord, ValueError, LookupError) as error:
                raise Damaged(table_id) from error
        return await self._history.save_careers(change, home, careers, {})

    async def _count_match(
        self, change: Change, careers: dict[Key, Career], table: Table, amend: Amend
    ) -> dict[Key, Career]:
        hands = await self._history.hands(table.id)
        strangers = {key for hand in hands for key in hand.credited} - {None, *table.sitters}
        if strangers or (result := as_replayed(table, hands)).match != table.match:
            raise Unreadable
        if (table := amend(change, table, hands)).phase != "over":
            return {}
        self.matches += 1
        if (ended := table.ended or table.began) is None:
            # The first release kept only game time. This dates it, once and for all.
            change.set_meta("first_epoch", repr(self._first_epoch))
            ended = self._first_epoch + table.touched
        self._history.seasons.count(change, table, hands, month_of(table.options, ended))
        return count_match(careers, table, hands, result)

    async def _tables_in(self, home: Key) -> AsyncIterator[tuple[str, str]]:
        number = 0
        while rows := await self._store.tables_in(home, number, BATCH):
            number = rows[-1][0]
            for _, table_id, text in rows:
                yield table_id, text
                self._done += 1
                if (now := self._time.clock.now()) - self._said_at >= REPORT_EVERY:
                    self._said_at = now
                    self._say(f"Counting the figures again: {self._done} of {self._tables} tables")
                await asyncio.sleep(0)  # Ctrl-C and /healthz are heard meanwhile
