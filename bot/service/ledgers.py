"""Keeps the ledgers up to date: one beside the database, and one with its backups."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.service.clock import Clock
from bot.service.transactions import Transactions
from bot.service.troubles import Troubles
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
log = logging.getLogger(__name__)


async def stored_progress(store: Store) -> Progress:
    return Progress(int(await store.meta(RESTORES) or 0), float(await store.meta("time") or 0))


class Ledgers:
    def __init__(self, transactions: Transactions, troubles: Troubles, clock: Clock) -> None:
        self._transactions, self._store = transactions, transactions.store
        self._troubles, self._clock = troubles, clock
        self._ledgers: list[Ledger] = []
        self._database = ""
        self._failures: dict[Ledger, str] = {}
        self._copying = asyncio.Lock()
        self._noted_commits = 0
        transactions.on_revoked = self._copy_pending

    async def load(self, folders: Sequence[Path]) -> None:
        bot, self._database = await self._store.meta("bot"), await self._store.meta(IDENTITY) or ""
        self._ledgers = [Ledger(folder, bot) for folder in folders if bot]

    async def _try(self, ledger: Ledger, work: Callable[[], T]) -> T | None:
        try:
            return await on_disk(ledger.path.parent, work)
        except StorageError as error:
            if ledger not in self._failures and not self._troubles.current("ledger"):
                log.warning("%s", error)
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
        """Only if something has been stored: going back over idle time loses nothing."""
        commits = self._transactions.commits
        if self._ledgers and commits != self._noted_commits:
            ledger, self._noted_commits = self._ledgers[0], commits
            with suppress(StorageError):  # without it, only `rhum restore` is known for a restore
                progress = await stored_progress(self._store)
                work = partial(ledger.note_progress, self._database, progress)
                await on_disk(ledger.path.parent, work)

    async def run(self) -> None:
        pending_due = all_due = self._clock.now()
        while True:
            if (now := self._clock.now()) >= pending_due:
                pending_due = now + MINUTE  # for those of `rhum owner`, beside this process
                if now >= all_due or self._failures:  # a ledger may have been lost
                    all_due = now + HOUR
                    await self._copy_all()
                await self._copy_pending()
            await self._clock.sleep(EVERY)
            await self.note_progress()

    async def _copy_all(self) -> None:
        with suppress(StorageError):  # the database's own trouble is told elsewhere
            notes = await self._store.revocations()
            self._failures.clear()
            await self._add(notes)
            if not self._failures:
                await self._troubles.end("ledger")

    async def _copy_pending(self) -> None:
        with suppress(StorageError):
            async with self._copying:
                if notes := await self._store.revocations(pending_only=True):
                    await self._add(notes)
                    change = Change()
                    for note in notes:
                        change.mark_copied(note)
                    await self._store.commit(change)

    async def _add(self, notes: list[Note]) -> None:
        """One that has failed holds up nobody again. It gets every note once it works."""
        for ledger in self._ledgers:
            if notes and ledger not in self._failures:
                await self._try(ledger, partial(ledger.add, notes))
        for why in self._failures.values():
            await self._troubles.begin("ledger", why)
