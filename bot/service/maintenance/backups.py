"""The bot's own backups. Each is made in a thread, and play goes on whatever becomes of it."""

import asyncio
import logging
import threading
from functools import partial
from math import inf

import msgspec

from bot.service.clock import Clock, wait_at_most
from bot.service.concurrency import Tasks
from bot.service.events import EarlierDatabaseFound, Events
from bot.service.incidents import Incidents
from bot.service.revocations import Dismissed, Erased
from bot.table.feedback import Refused, Say
from bot.table.people import DAY, HOUR, MINUTE, Person
from storage.driver import IDENTITY
from storage.errors import StorageError
from storage.ledger import code_of
from storage.sqlite.backups import KEPT, LONGEST, Backup, BackupFolder, Kind
from storage.store import Store
from storage.threads import on_disk

RETRY = HOUR
PATIENCE = 5  # seconds, for which an owner's tap and chat may wait for a backup
log = logging.getLogger(__name__)


async def _listed(store: Store, folder: BackupFolder) -> tuple[list[Backup], list[Backup]]:
    """This database's backups, and those of the bot's earlier databases, the oldest first."""
    database = await store.meta(IDENTITY)
    found = await on_disk(folder.path, partial(folder.backups, await store.meta("bot")))
    own = [backup for backup in found if backup.database == database]
    return own, [backup for backup in found if backup not in own]


async def last_backup(store: Store, folder: BackupFolder | None) -> float | None:
    try:
        own = (await _listed(store, folder))[0] if folder else []
    except StorageError:  # /admin must still open, since it says what is wrong
        return None
    return own[-1].date if own else None


class Backups:
    def __init__(
        self,
        store: Store,
        folder: BackupFolder | None,
        incidents: Incidents,
        clock: Clock,
        tasks: Tasks,
        events: Events,
    ) -> None:
        self._store, self.folder, self._incidents, self._clock = store, folder, incidents, clock
        self._tasks, self._events = tasks, events
        self.busy = asyncio.Lock()  # held while writing in the folder
        self._failed_at = -inf

    @property
    def kept(self) -> int:
        return KEPT if self.folder else 0

    async def run(self) -> None:
        if self.folder is None:
            await self._incidents.end("backup")
            await self._incidents.end("new_database")
        while self.folder:
            try:
                if self._clock.now() - self._failed_at >= RETRY:
                    await self._attend(self.folder)
            except StorageError as error:
                log.debug("cannot tell whether a backup is due: %s", error)
            await self._clock.sleep(MINUTE)

    async def _attend(self, folder: BackupFolder) -> None:
        """Back up if one is due by the files' dates, so a laptop catches up when it wakes."""
        in_use = await self._store.has_chats()
        try:
            own, earlier = await _listed(self._store, folder)
        except StorageError as error:
            await self._failed(error)
            return
        daily = [backup for backup in own if backup.kind == "daily"]
        if earlier and not own:
            await self._tell_of(earlier[-1])
        elif not earlier or len(daily) >= KEPT:
            await self._incidents.end("new_database")
        if in_use and (not daily or abs(self._clock.date() - daily[-1].date) >= DAY):
            await self._make("daily")
        elif self._incidents.current("backup"):
            await self._make("requested")  # a "daily" one would push out the oldest

    async def _tell_of(self, earlier: Backup) -> None:
        if self._incidents.current("new_database"):
            return
        gone = {note.subject for note in await self._store.revocations() if note.note}
        owners = [
            owner
            for text in await on_disk(earlier.path.parent, earlier.owners)
            if (owner := msgspec.json.decode(text, type=Person)).reachable
            and gone.isdisjoint(r(code_of(owner.chat_id)).subject for r in (Dismissed, Erased))
        ]
        log.warning("the database is new, and %s is a backup of an earlier one", earlier.path)
        await self._incidents.begin("new_database", str(earlier.path.parent.absolute()))
        if incident := self._incidents.current("new_database"):
            self._events.publish(EarlierDatabaseFound(incident, owners))

    async def make_now(self) -> Say:
        """Back up at an owner's request. A slow backup goes on after the answer."""
        if self.folder is None:
            raise Refused(Say.OUT_OF_DATE)
        making = self._tasks.start(self._make("requested"))
        await wait_at_most(self._clock, PATIENCE, making)
        if not making.done():
            return Say.BACKING_UP
        making.result()
        return Say.NO_BACKUP if self._incidents.current("backup") else Say.BACKED_UP

    async def _make(self, kind: Kind) -> None:
        assert self.folder is not None
        stop = threading.Event()
        async with self.busy:
            try:
                add = partial(self.folder.add, self._clock.date(), kind, stop)
                made = await on_disk(self.folder.path, add, LONGEST)
            except StorageError as error:
                await self._failed(error)
                return
            finally:
                stop.set()  # if the bot is stopping, so does the thread
        log.info("backed up to %s", made.path)
        self._failed_at = -inf
        await self._incidents.end("backup")

    async def _failed(self, error: StorageError) -> None:
        log.error("the backup failed: %s", error)
        self._failed_at = self._clock.now()
        await self._incidents.begin("backup", str(error))
