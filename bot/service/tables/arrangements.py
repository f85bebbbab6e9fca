"""The order of each player's cards: sorted, or as they have arranged one hand."""

import msgspec
from cachetools import LRUCache

from bot.rhum.cards import Cards
from bot.service.concurrency import Locks
from bot.service.events import Events, HandArranged
from bot.service.people.profiles import Profiles
from bot.table.people import HandOrder, Key, Person
from bot.table.state import Table
from storage.change import Change
from storage.store import Store

CACHED = 8000


class Arrangements:
    def __init__(self, store: Store, profiles: Profiles, events: Events) -> None:
        self._store, self._profiles, self._events = store, profiles, events
        self._cache: LRUCache[tuple[str, Key, int], Cards] = LRUCache(CACHED)
        self._locks: Locks[Key] = Locks()

    async def order(self, table: Table, person: Person) -> HandOrder:
        if table.hand is None:
            return person.order
        key = (table.id, person.key, table.hand_number)
        if (cards := self._cache.get(key)) is None:
            async with self._locks.hold(person.key):
                text = await self._store.arrangement(*key)
                cards = self._cache[key] = msgspec.json.decode(text or "[]", type=Cards)
        return cards or person.order

    async def set(self, table: Table, person: Person, order: HandOrder) -> None:
        """Set a player's card order. A sort lasts; an arrangement is for this hand alone."""
        if isinstance(order, str):
            person = await self._profiles.set(person, order=order)
        if table.hand and await self.order(table, person) != order:
            key = (table.id, person.key, table.hand_number)
            cards, change = () if isinstance(order, str) else order, Change()
            change.save_arrangement(*key, msgspec.json.encode(cards).decode())
            async with self._locks.hold(person.key):
                self._cache.pop(key, None)
                await self._store.commit(change)
                self._cache[key] = cards
        self._events.publish(HandArranged(table.id, person.key))
