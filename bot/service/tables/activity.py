"""Counts matches and players as they play, so that the host's figures are only read."""

from collections.abc import Callable

import msgspec
from cachetools import LRUCache

from bot.owners import RuntimeStats
from bot.service.clock import Clock
from bot.table.people import DAY, Key
from bot.table.state import Table
from storage.change import Change
from storage.store import Store


async def stored_runtime_stats(store: Store) -> RuntimeStats:
    return msgspec.json.decode(await store.meta("vitals") or "{}", type=RuntimeStats)


def day_of(date: float) -> int:
    return int(date // DAY)


def _is_on(table: Table) -> bool:
    return table.playing and table.is_match


class Activity:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._days: LRUCache[Key, int] = LRUCache(16_000)  # spares all but one write a day
        self.last_move: float | None = None  # in Unix time

    def count(self, change: Change, before: Table, after: Table) -> Callable[[], None]:
        """Count an action in its transaction. Call the result once that is stored."""
        date = self._clock.date()
        if _is_on(after) and not _is_on(before):
            change.begin_match(after.id, after.kind.ranked, date)
        elif _is_on(before) and not _is_on(after):
            change.end_match(after.id)
        day, chats = day_of(date), {after.home, *after.present} if after.playing else set()
        fresh = [chat for chat in chats if self._days.get(chat) != day]
        for chat in fresh:
            change.note_played(chat, day)

        def stored() -> None:
            self._days.update(dict.fromkeys(fresh, day))
            if before.playing and (after.turn, after.touched) != (before.turn, before.touched):
                self.last_move = date

        return stored
