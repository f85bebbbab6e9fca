"""Erasing a person at their word, and a group 30 days after it removed the bot."""

import logging
from contextlib import suppress
from math import inf

from bot.service.clock import Clock
from bot.service.delivery.inbox import Origin
from bot.service.people.entries import Entries
from bot.service.people.profiles import Profiles
from bot.service.revocations import Erased, revoke
from bot.service.tables.history import History
from bot.service.tables.tables import Tables
from bot.table.people import DAY, HOUR, MINUTE, Group, Key
from storage.errors import StorageError
from storage.store import Store

KEPT_AFTER_REMOVAL = 30 * DAY
TRACES_LINGER = 120  # seconds, for which the update that asked to be erased may still be parked
log = logging.getLogger(__name__)


class Erasure:
    def __init__(
        self,
        store: Store,
        profiles: Profiles,
        tables: Tables,
        history: History,
        entries: Entries,
        clock: Clock,
    ) -> None:
        self._store, self._profiles, self._tables, self._clock = store, profiles, tables, clock
        self._history, self._entries = history, entries
        self._erased_at = -inf
        self._scrub_owed = True  # the last process may have died while erasing
        self._offset = clock.date() - clock.now()

    async def erase_group(self, group: Group) -> None:
        await self._entries.forget(group.chat_id)
        await self.erase(group.key, note=Erased(group.key))

    async def erase(
        self, key: Key, origin: Origin | None = None, note: Erased | None = None
    ) -> None:
        async with self._history.forgetting(key) as change:
            if note:
                revoke(note, change)
            await self._profiles.erase(key, origin, change)
        self._tables.forget_cached()
        self._erased_at = self._clock.now()
        await self.scrub()

    async def scrub(self) -> None:
        """Clear the disk of what was deleted, if that may be a trace of someone just erased."""
        if self._clock.now() - self._erased_at < TRACES_LINGER:
            await self._try_to_scrub()

    async def _try_to_scrub(self) -> None:
        self._scrub_owed = True
        with suppress(StorageError):
            self._scrub_owed = not await self._store.driver.scrub()

    def date_for_group(self) -> float:
        """When to erase a group that is lost now. `_follow_the_date` corrects it with the rest."""
        return self._clock.now() + self._offset + KEPT_AFTER_REMOVAL

    async def run(self) -> None:
        while True:
            try:
                await self._follow_the_date()
                for key in await self._store.chats_to_erase(self._clock.now() + self._offset):
                    if isinstance(group := await self._profiles.get(Key(key)), Group):
                        await self.erase_group(group)
                        log.info("erased a group that removed the bot 30 days ago")
            except StorageError as error:
                log.warning("%s", error)
            await self._clock.sleep(MINUTE)
            if self._scrub_owed:
                await self._try_to_scrub()

    async def _follow_the_date(self) -> None:
        """When the machine's date is corrected, each group keeps the days that it had left."""
        jump = self._clock.date() - self._clock.now() - self._offset
        for key in await self._store.chats_to_erase(inf) if abs(jump) > HOUR else ():
            group = await self._profiles.get(Key(key))
            if isinstance(group, Group) and group.erase_at:
                await self._profiles.set(group, erase_at=group.erase_at + jump)
        self._offset += jump
