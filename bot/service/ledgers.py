"""Keeps the ledgers up to date: one beside the database, and one with its backups."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.service.clock import Clock
from bot.table.people import HOUR, MINUTE
from storage.change import Change
from storage.driver import IDENTITY
from storage.errors import StorageError
from storage.ledger import Ledger, Note, Progress
from storage.store import Store
from storage.threads import on_disk

T = TypeVar("T")
EVERY = 5  # seconds
RESTORES = "restores"  # in `meta`


async def stored_progress(store: Store) -> Progress:
    return Progress(int(await store.meta(RESTORES) or 0), float(await store.meta("time") or 0))


class Ledgers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._ledgers: list[Ledger] = []
        self._database = ""
        self._failures: dict[Ledger, str] = {}
        self._copying = asyncio.Lock()
        self.behind = False  # something has been stored since the progress was last noted

    @property
    def failure(self) -> str | None:
        return next(iter(self._failures.values()), None)

    async def load(self, folders: Sequence[Path]) -> None:
        bot, self._database = await self._store.meta("bot"), await self._store.meta(IDENTITY) or ""
        self._ledgers = [Ledger(folder, bot) for folder in folders if bot]

    async def _try(self, ledger: Ledger, work: Callable[[], T]) -> T | None:
        try:
            return await on_disk(ledger.path.parent, work)
        except StorageError as error:
            self._failures[ledger] = str(error)
            return None

    async def notes(self) -> list[Note]:
        return [n for ledger in self._ledgers for n in await self._try(ledger, ledger.notes) or ()]

    async def progress(self) -> Progress:
        """How far this database has been seen to get."""
        for ledger in self._ledgers[:1]:
            return await self._try(ledger, partial(ledger.progress, self._database)) or Progress()
        return Progress()

    async def note_progress(self) -> None:
        """Note how far the database has got, if anything was stored: lost idle time is no loss."""
        if self._ledgers and self.behind:
            ledger, self.behind = self._ledgers[0], False
            with suppress(StorageError):  # then only `rhum restore` is seen as a restore
                progress = await stored_progress(self._store)
                work = partial(ledger.note_progress, self._database, progress)
                await on_disk(ledger.path.parent, work)

    async def run(self, clock: Clock, report: Callable[[str | None], Awaitable[None]]) -> None:
        """Keep copying notes. `report` is given why a ledger fails, or None while all work."""
        pending_due = all_due = clock.now()
        while True:
            if (now := clock.now()) >= pending_due:
                pending_due = now + MINUTE  # `rhum owner` adds notes from another process
                if now >= all_due or self._failures:  # a ledger may have been lost
                    all_due = now + HOUR
                    await self._copy_all()
                await self.copy_pending()
            await report(self.failure)
            await clock.sleep(EVERY)
            await self.note_progress()

    async def _copy_all(self) -> None:
        with suppress(StorageError):  # the monitor reports a failing database
            notes = await self._store.revocations()
            self._failures.clear()
            await self._add(notes)

    async def copy_pending(self) -> None:
        with suppress(StorageError):
            async with self._copying:
                if notes := await self._store.revocations(pending_only=True):
                    await self._add(notes)
                    change = Change()
                    for note in notes:
                        change.mark_copied(note)
                    await self._store.commit(change)

    async def _add(self, notes: list[Note]) -> None:
        """Add notes to each ledger that works. A failed one gets them all once it works again."""
        for ledger in self._ledgers:
            if notes and ledger not in self._failures:
                await self._try(ledger, partial(ledger.add, notes))
