"""Counting every figure again from the records: for `rhum recount`, and for an upgrade."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress

from bot.rhum import BadRecord
from bot.service.clock import Clock, GameTime
from bot.service.formats import Unreadable, read_table
from bot.service.tables.history import History
from bot.table.people import Key
from bot.table.state import FinishedHand, Table
from bot.table.stats.careers import Career, as_replayed, count_match
from bot.table.stats.seasons import month_of
from storage.change import Change
from storage.errors import StorageError
from storage.store import Store

BATCH = 50  # tables
REPORT_EVERY = 2  # seconds

# Takes a stored match and its hands, and returns the match as it is to be counted.
Amend = Callable[[Change, Table, Sequence[FinishedHand]], Table]


class Damaged(StorageError):
    def __init__(self, table_id: str) -> None:
        super().__init__(f"table {table_id} is damaged, so nothing was changed: restore a backup")
        self.table_id = table_id


class Progress:
    """Says every few seconds how many tables a long pass has done."""

    def __init__(self, what: str, total: int, clock: Clock, say: Callable[[str], None]) -> None:
        self._what, self.total, self._clock, self._say = what, total, clock, say
        self._done, self._said_at = 0, clock.now()

    async def advance(self) -> None:
        self._done += 1
        if (now := self._clock.now()) - self._said_at >= REPORT_EVERY:
            self._said_at = now
            self._say(f"{self._what}: {self._done} of {self.total} tables")
        await asyncio.sleep(0)  # Ctrl-C and /healthz are heard meanwhile


class Recount:
    def __init__(self, store: Store, clock: Clock, say: Callable[[str], None]) -> None:
        self._store, self._history = store, History(store, GameTime(clock, 0))
        self._progress = Progress("Counting the figures again", 0, clock, say)
        self._searched = Progress("Looking for feats", 0, clock, say)
        self.matches = 0

    async def homes(self, above: int = 0) -> list[Key]:
        """The homes that have tables, in the order of their keys."""
        rows = [row for row in await self._store.homes() if row[0] > above]
        self._progress.total = sum(tables for _, tables in rows)
        return [Key(home) for home, _ in rows]

    async def everything(self) -> None:
        """Count every home again, in one transaction."""
        change = Change()
        for home in await self.homes():
            await self.count(change, home)
        change.drop_feats()
        reached: str | None = ""
        while reached is not None:
            reached = await self.feats(change, reached)
        await self._store.commit(change)

    async def feats(self, change: Change, after: str) -> str | None:
        """Add the feats of the next tables by id. Returns the last id, or None if none is left."""
        if not self._searched.total:
            self._searched.total = await self._store.count_tables(after)
        rows = await self._store.tables_after(after, BATCH)
        for table_id, text in rows:
            # A damaged table is named when its figures are counted.
            with suppress(Unreadable, ValueError, LookupError):
                if hands := await self._history.hands(table_id):
                    self._history.feats.count(change, read_table(text), hands)
            await self._searched.advance()
        return rows[-1][0] if rows else None

    async def count(
        self, change: Change, home: Key, amend: Amend = lambda change, table, hands: table
    ) -> list[Key]:
        """Count one home's figures again. Returns the people in them who have been forgotten."""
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
        if table.ended is None:
            raise Unreadable
        self.matches += 1
        self._history.seasons.count(change, table, hands, month_of(table.options, table.ended))
        return count_match(careers, table, hands, result)

    async def _tables_in(self, home: Key) -> AsyncIterator[tuple[str, str]]:
        number = 0
        while rows := await self._store.tables_in(home, number, BATCH):
            number = rows[-1][0]
            for _, table_id, text in rows:
                yield table_id, text
                await self._progress.advance()
