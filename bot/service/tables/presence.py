"""Who is at the live table, and so needs no messages in the chat.

A locked phone may keep its socket open. So a page is in view only for a short while after each
heartbeat. And a window may lie under others without knowing it. So only a touch or a key proves
that its player has seen a turn or a notice: without one the page is unattended, and the chat
takes over until the next touch.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from math import inf

from bot.service.clock import Clock
from bot.service.events import Events, InterfaceChanged, LeftPage, SeenOnPage, TableStored
from bot.table.people import Key, Person
from bot.table.state import Table

# Seconds for which a heartbeat counts: on the player's turn, otherwise, and if the page closes,
# since a reload closes it too.
ON_TURN, WAITING, AFTER_CLOSING = 4, 20, 0.5
# Seconds in which a touch must come: after a call to act, and after a notice.
AFTER_CALL, AFTER_NOTICE = 10, 120
SWEEP = 0.25


@dataclass(slots=True)
class _Watcher:
    until: dict[Hashable, float] = field(default_factory=dict)  # by page: when its beat lapses
    last: float = 0  # the latest time in `until`
    call: tuple[int, int] | None = None  # the player's latest call to act
    told: bool = True  # whether they have touched the page since that call, or the chat has it
    touch_by: float = inf
    unattended: bool = False
    wants_chat: bool = False

    @property
    def in_view(self) -> bool:
        return not (self.unattended or self.wants_chat)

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
        return watcher is not None and watcher.in_view

    def at_page(self, table_id: str) -> frozenset[Key]:
        """The players who have this table in view."""
        return frozenset(p for p in self._tables.get(table_id, ()) if self.in_view(table_id, p))

    def anyone_at(self, table_id: str) -> bool:
        return table_id in self._tables

    def beat(
        self, table: Table, visitor: Person, page: Hashable, turn: int, over: bool, touched: bool
    ) -> None:
        """Note a page's heartbeat. `turn` and `over` are what the page shows."""
        person = visitor.key
        awaited = table.person_to_act == person
        if not table.holds_seat(person) or (awaited and turn != table.turn):
            return
        was_in_view, now = self.in_view(table.id, person), self._clock.now()
        watchers = self._tables.setdefault(table.id, {})
        if (watcher := watchers.get(person)) is None:
            # A turn that began before the page came stays in the chat, until a touch.
            watcher = _Watcher(call=table.call, unattended=True) if awaited else _Watcher()
            watchers[person] = watcher
        watcher.set(page, now + (ON_TURN if awaited else WAITING), now)
        watcher.unattended &= not touched
        if watcher.in_view != was_in_view:
            self._events.publish(InterfaceChanged(table.id, person))
        # A turn's clock waits for the touch of someone whom the chat cannot reach.
        matters = watcher.touch_by < inf or not (was_in_view and visitor.reachable)
        if touched and matters and (turn, over) == (table.turn, table.phase == "over"):
            watcher.told, watcher.touch_by = True, inf
            self._events.publish(SeenOnPage(table.id, person))

    def expect_touch(self, table_id: str, person: Key, within: float = AFTER_NOTICE) -> None:
        """Note that something is shown on this person's page alone."""
        watcher = self._tables[table_id][person]
        watcher.touch_by = min(watcher.touch_by, self._clock.now() + within)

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
            if watcher.call != table.call:
                watcher.call, watcher.told = table.call, not watcher.in_view
                if watcher.in_view:
                    self.expect_touch(table.id, awaited, AFTER_CALL)

    async def run(self) -> None:
        while True:
            await self._clock.sleep(SWEEP)
            now = self._clock.now()
            lapsed = [
                (table_id, person, watcher)
                for table_id, watchers in self._tables.items()
                for person, watcher in watchers.items()
                if watcher.last <= now or watcher.touch_by <= now
            ]
            for table_id, person, watcher in lapsed:
                told = watcher.told
                watcher.unattended, watcher.told, watcher.touch_by = True, True, inf
                if watcher.last <= now:
                    self._drop(table_id, person)
                self._events.publish(LeftPage(table_id, person, told))

    def _drop(self, table_id: str, person: Key) -> None:
        del self._tables[table_id][person]
        if not self._tables[table_id]:
            del self._tables[table_id]
