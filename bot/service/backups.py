"""The daily backup. It is made in a thread, and play goes on whatever becomes of it."""

import asyncio
import logging
import threading
from math import inf

from bot.service.clock import Clock, wait_at_most
from bot.service.concurrency import Tasks
from bot.service.troubles import Troubles
from bot.table.people import DAY, HOUR, MINUTE
from bot.table.remarks import Say
from storage.backups import KEPT, BackupFolder
from storage.errors import StorageError
from storage.store import Store

RETRY = HOUR
PATIENCE = 5  # seconds, for which an owner's tap and chat may wait for a backup
log = logging.getLogger(__name__)


async def backup_dates(store: Store, folder: BackupFolder | None) -> list[float]:
    if folder is None:
        return []
    return [b.date for b in await asyncio.to_thread(folder.backups, await store.meta("bot"))]


class Backups:
    def __init__(
        self,
        store: Store,
        folder: BackupFolder | None,
        troubles: Troubles,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store, self.folder, self._troubles, self._clock = store, folder, troubles, clock
        self._tasks = tasks
        self._making = asyncio.Lock()
        self._failed_at = -inf

    @property
    def kept(self) -> int:
        return KEPT if self.folder else 0

    async def run(self) -> None:
        if self.folder is None:
            await self._troubles.end("backup")
        while self.folder:
            try:
                if await self._is_due():
                    await self._make()
            except StorageError as error:
                log.debug("cannot tell whether a backup is due: %s", error)
            await self._clock.sleep(MINUTE)

    async def _is_due(self) -> bool:
        """By the date, and by the files: a laptop that sleeps gets its backup when it wakes."""
        if self._clock.now() - self._failed_at < RETRY:
            return False
        # Copies of an empty database would only push out those of the one that was lost.
        if not await self._store.has_chats():
            return False
        ages = (self._clock.date() - date for date in await backup_dates(self._store, self.folder))
        return self._troubles.current("backup") is not None or not any(0 <= a < DAY for a in ages)

    async def make_now(self) -> Say:
        """One that is too long to wait for goes on."""
        making = self._tasks.start(self._make())
        await wait_at_most(self._clock, PATIENCE, making)
        if not making.done():
            return Say.BACKING_UP
        making.result()
        return Say.NO_BACKUP if self._troubles.current("backup") else Say.BACKED_UP

    async def _make(self) -> None:
        assert self.folder is not None
        stop = threading.Event()
        async with self._making:
            try:
                made = await asyncio.to_thread(self.folder.add, self._clock.date(), None, stop)
            except StorageError as error:
                log.error("the backup failed: %s", error)
                self._failed_at = self._clock.now()
                await self._troubles.begin("backup", str(error))
                return
            finally:
                stop.set()  # if the bot is stopping, so does the thread
        log.info("backed up to %s", made.path)
        self._failed_at = -inf
        await self._troubles.end("backup")
