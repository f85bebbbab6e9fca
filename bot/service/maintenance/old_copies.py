"""Ages out and redacts old copies of the database, which would keep a forgotten name for ever."""

import logging
import threading
from functools import partial

import msgspec

from bot.service.clock import Clock
from bot.service.formats import as_json
from bot.service.maintenance.backups import Backups
from bot.service.tables.activity import day_of
from bot.table.people import HOUR
from storage.change import Change
from storage.driver import IDENTITY
from storage.errors import StorageError
from storage.sqlite.backups import KEPT, LONGEST, BackupFolder
from storage.sqlite.restore import remove_replaced, replaced_files
from storage.store import Store
from storage.threads import on_disk

log = logging.getLogger(__name__)


class OldCopies:
    def __init__(self, store: Store, backups: Backups, clock: Clock) -> None:
        self._store, self._backups, self._clock = store, backups, clock

    async def run(self, folder: BackupFolder) -> None:
        while True:
            for work in (self._age_replaced, self._redact):
                try:
                    await work(folder)
                except StorageError as error:
                    log.warning("%s", error)
            await self._clock.sleep(HOUR)

    async def _age_replaced(self, folder: BackupFolder) -> None:
        """Remove a replaced database after KEPT days of running. A wrong date cannot hurry it."""
        stored = await self._store.meta("replaced") or "{}"
        known, days = msgspec.json.decode(stored, type=dict[str, list[int]]), {}
        for file in await on_disk(folder.database.parent, partial(replaced_files, folder.database)):
            days[file.name] = sorted({*known.get(file.name, ()), day_of(self._clock.date())})
            if len(days[file.name]) > KEPT:
                await on_disk(file.parent, partial(remove_replaced, file))
                log.info("removed %s, which a restore had kept", file)
        if days != known:
            change = Change()
            change.set_meta("replaced", as_json(days))
            await self._store.commit(change)

    async def _redact(self, folder: BackupFolder) -> None:
        if not (notes := await self._store.revocations()):
            return
        bot, stop = await self._store.meta("bot") or "", threading.Event()
        rotating = await self._store.meta(IDENTITY) if self._backups.folder else None
        async with self._backups.busy:
            try:
                await on_disk(
                    folder.path, partial(folder.redact, bot, rotating, notes, stop), LONGEST
                )
            finally:
                stop.set()
