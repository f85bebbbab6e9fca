"""The turns of someone whom the bot cannot write to, and who plays on the live table alone.

Nothing tells them of a turn, so its clock waits until they touch the page. The others must not wait
for ever: in the end the computer minds the seat, as after a block, and no turn counts as missed.
"""

from contextlib import suppress

from cachetools import LRUCache

from bot.service.clock import GameTime
from bot.service.concurrency import Tasks
from bot.service.events import Events, SeenOnPage, TableStored
from bot.service.people.profiles import Profiles
from bot.service.tables.presence import AFTER_CALL
from bot.service.tables.tables import Tables
from bot.table.actions import Delay, Leave
from bot.table.feedback import Refused
from bot.table.people import BOT, MINUTE, Key
from bot.table.state import Table
from storage.errors import StorageError

PATIENCE = 10 * MINUTE  # or the turn's own time, if that is longer


class UnseenTurns:
    def __init__(
        self, tables: Tables, profiles: Profiles, time: GameTime, tasks: Tasks, events: Events
    ) -> None:
        self._tables, self._profiles, self._time, self._tasks = tables, profiles, time, tasks
        # By table: the call that was seen. A restart forgets it, in the player's favour.
        self._seen: LRUCache[str, tuple[int, int]] = LRUCache(8000)
        self._overdue: set[str] = set()
        events.subscribe(SeenOnPage, self._touched)
        events.subscribe(TableStored, lambda event: self._overdue.discard(event.table.id))

    def __len__(self) -> int:
        """How many tables are due, and being held."""
        return len(self._overdue)

    def _touched(self, event: SeenOnPage) -> None:
        self._tasks.start(self.told(event.table, event.person))

    async def _unaware(self, table: Table) -> Key | None:
        """The player on turn, if nothing can have told them so."""
        if (person := table.person_to_play) is None or self._seen.get(table.id) == table.call:
            return None
        profile = await self._profiles.get(person)
        return person if profile and not profile.reachable else None

    async def told(self, table_id: str, person: Key) -> None:
        """A person knows how a table stands. If it is their turn, its clock starts now."""
        with suppress(Refused, StorageError):  # then the clock goes on waiting
            table = await self._tables.get(table_id)
            if await self._unaware(table) == person:
                if (late := self._time.now() - table.idle_since) > AFTER_CALL:
                    await self._tables.act(table_id, Delay(BOT, table.turn, late))
                self._seen[table_id] = table.call

    async def holds(self, table: Table) -> bool:
        """Whether a table that is due must wait. If it has waited enough, the seat is minded."""
        now = self._time.now()
        if table.runs_out is None or table.runs_out > now:
            return False
        if (person := await self._unaware(table)) is None:
            return False
        self._overdue.add(table.id)
        if now >= max(table.idle_since + PATIENCE, table.deadline or 0):
            await self._tables.act(table.id, Leave(person, "blocked"))
        return True
