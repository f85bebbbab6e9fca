"""Updates: which have had their effect, and which are parked until they do."""

from array import array
from typing import NamedTuple

from bot.table.people import Key
from storage.change import RING, Change
from storage.store import Store


class Origin(NamedTuple):
    """Where a request was made."""

    chat: Key
    update_id: int | None = None  # a request that has one takes effect only once
    thread: int | None = None


class Inbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A ring of ids. Each slot starts with an id that belongs in another, so it matches none.
        self._handled = array("q", range(1, RING + 1))

    async def load(self) -> None:
        for update_id in await self._store.handled():
            self._handled[abs(update_id) % RING] = update_id

    def handled(self, update_id: int | None) -> bool:
        return update_id is not None and abs(self._handled[update_id % RING]) == update_id

    def refused(self, update_id: int) -> bool:
        return self._handled[update_id % RING] == -update_id

    async def refuse(self, update_id: int) -> None:
        """Store a refusal. Otherwise the update, sent again after a crash, might take effect."""
        change = Change()
        change.mark_handled(update_id, refused=True)
        await self._store.commit(change)
        self._handled[update_id % RING] = -update_id

    def note_handled(self, update_id: int) -> None:
        if not self.handled(update_id):
            self._handled[update_id % RING] = update_id

    async def park(self, updates: dict[int, str]) -> None:
        change = Change()
        for update_id, body in updates.items():
            change.park(update_id, body)
        await self._store.commit(change)

    async def unpark(self, update_id: int) -> None:
        change = Change()
        change.unpark(update_id)
        await self._store.commit(change)

    async def parked(self) -> list[str]:
        return await self._store.parked()
