"""Who has the live table in view, and so needs no messages in the chat.

A locked phone may keep its socket open. So a page is in view only for a short while after each
heartbeat, and on its player's turn only once it has shown that turn.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.service.clock import Clock
from bot.service.events import Events, InterfaceChanged, LeftPage, SeenOnPage, TableStored
from bot.table.people import Key
from bot.table.state import Table

# Seconds for which a heartbeat counts: on the player's turn, otherwise, and if the page closes,
# since a reload closes it too.
ON_TURN, WAITING, AFTER_CLOSING = 4, 20, 0.5
SWEEP = 0.25


@dataclass(slots=True)
class _Watcher:
    until: dict[Hashable, float] = field(default_factory=dict)  # by page: when its beat lapses
    turn: int = 0  # the last turn that a page has shown
    wants_chat: bool = False
    last: float = 0  # the latest time in `until`

    def set(self, page: Hashable, until: float, now: float) -> None:
        self.until = {other: t for other, t in self.until.items() if t > now} | {page: until}
        self.last = max(self.until.values())


class Presence:
    def __init__(self, clock: Clock, events: Events) -> None:
        self._clock, self._events = clock, events
        self._tables: dict[str, dict[Key, _Watcher]] = {}
        events.subscribe(TableStored, lambda event: self._changed(event.table))

    def in_view(self, table_id: str, person: Key) -> bool:
        watcher = self._tables.get(table_id, {}).get(person)
        return watcher is not None and not watcher.wants_chat

    def at_page(self, table_id: str) -> frozenset[Key]:
        """The players who have this table in view."""
        return frozenset(p for p in self._tables.get(table_id, ()) if self.in_view(table_id, p))

    def anyone_at(self, table_id: str) -> bool:
        return table_id in self._tables

    def beat(self, table: Table, person: Key, page: Hashable, turn: int, over: bool) -> None:
        """Note a page's heartbeat. `turn` and `over` are what the page shows."""
        awaited = table.person_to_act == person
        if not table.holds_seat(person) or (awaited and turn != table.turn):
            return
        watchers = self._tables.setdefault(table.id, {})
        new, watcher = person not in watchers, watchers.setdefault(person, _Watcher())
        now = self._clock.now()
        watcher.set(page, now + (ON_TURN if awaited else WAITING), now)
        watcher.turn = turn
        if new:
            self._events.publish(InterfaceChanged(table.id, person))
        if (turn, over) == (table.turn, table.phase == "over"):
            self._events.publish(SeenOnPage(table.id, person))

    def leave(self, table_id: str, person: Key, page: Hashable) -> None:
        if (watcher := self._tables.get(table_id, {}).get(person)) and page in watcher.until:
            now = self._clock.now()
            watcher.set(page, min(watcher.until[page], now + AFTER_CLOSING), now)

    def prefer_chat(self, table_id: str, person: Key, wanted: bool) -> None:
        """Note that a player has asked for their hand in the chat, or is back on the page."""
        watcher = self._tables.get(table_id, {}).get(person)
        if watcher and watcher.wants_chat != wanted:
            watcher.wants_chat = wanted
            self._events.publish(InterfaceChanged(table_id, person))

    def _changed(self, table: Table) -> None:
        watchers, awaited = self._tables.get(table.id), table.person_to_act
        if watchers and awaited and (watcher := watchers.get(awaited)):
            now = self._clock.now()
            for page, until in watcher.until.items():
                watcher.set(page, min(until, now + ON_TURN), now)

    async def run(self) -> None:
        while True:
            await self._clock.sleep(SWEEP)
            now = self._clock.now()
            gone = [
                (table_id, person)
                for table_id, watchers in self._tables.items()
                for person, watcher in watchers.items()
                if watcher.last <= now
            ]
            for table_id, person in gone:
                self._drop(table_id, person)

    def _drop(self, table_id: str, person: Key) -> None:
        watcher = self._tables[table_id].pop(person)
        if not self._tables[table_id]:
            del self._tables[table_id]
        self._events.publish(LeftPage(table_id, person, watcher.turn))
