"""A clock runs only while its player has been told, and can answer."""

from collections import Counter
from contextlib import suppress

from bot.service.clock import GameTime
from bot.service.concurrency import Tasks
from bot.service.events import Events, TableStored
from bot.service.tables.tables import Tables
from bot.table.actions import Delay
from bot.table.feedback import Refused
from bot.table.people import BOT
from bot.table.state import Table
from storage.errors import StorageError

# A shorter delay is not given back: anyone can cause one by tapping faster than a chat's rate.
NOTICEABLE = 1.5  # seconds


class Delays:
    """Gives a player back the time that their screen took to be sent. The chat reports it."""

    def __init__(self, tables: Tables, time: GameTime, tasks: Tasks, events: Events) -> None:
        self._tables, self._time, self._tasks = tables, time, tasks
        self._waiting: dict[str, tuple[int, float]] = {}  # by table: the turn, and since when
        self._owed: Counter[str] = Counter()
        events.subscribe(TableStored, lambda event: self._changed(event.table))

    def __len__(self) -> int:
        return len(self._waiting) + len(self._owed)

    def holds(self, table_id: str) -> bool:
        return table_id in self._waiting or table_id in self._owed

    def so_far(self, table_id: str) -> float:
        """The seconds that will be given back, if the screen goes out now."""
        waiting = self._waiting.get(table_id)
        seconds = self._time.now() - waiting[1] if waiting else 0
        return seconds if seconds >= NOTICEABLE else 0

    def begin(self, table: Table, since: float | None = None) -> None:
        if self._waiting.get(table.id, (None,))[0] != table.turn:
            self._waiting[table.id] = (table.turn, self._time.now() if since is None else since)

    def end(self, table_id: str, turn: int) -> None:
        if self._waiting.get(table_id, (None,))[0] != turn:
            return
        seconds = self._time.now() - self._waiting.pop(table_id)[1]
        if seconds >= NOTICEABLE:
            self._owed[table_id] += 1
            self._tasks.start(self._give_back(table_id, Delay(BOT, turn, seconds)))

    def _changed(self, table: Table) -> None:
        if table.person_to_act is None or self._waiting.get(table.id, (None,))[0] != table.turn:
            self._waiting.pop(table.id, None)

    async def _give_back(self, table_id: str, delay: Delay) -> None:
        try:
            while True:
                try:
                    with suppress(Refused):
                        await self._tables.act(table_id, delay)
                    return
                except StorageError:
                    await self._time.clock.sleep(1)
        finally:
            self._owed -= Counter([table_id])
