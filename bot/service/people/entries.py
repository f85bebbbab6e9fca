"""The door's list: requests, verdicts and blocks. Every update reads it, so it is in memory."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager

import msgspec

from bot.owners import Entry
from bot.service.delivery.inbox import Origin
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope
from bot.service.formats import as_json
from bot.service.revocations import Blocked, ShutOut, lift, revoke
from bot.structs import replace
from storage.change import Change
from storage.ledger import code_of
from storage.store import Store

_read = msgspec.json.Decoder(Entry).decode


async def stored_entries(store: Store) -> list[Entry]:
    return [_read(text) for text in await store.door()]


class Entries:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._entries: dict[int, Entry] = {}
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        self._entries = {e.chat_id: e for e in await stored_entries(self._transactions.store)}

    def __getitem__(self, chat_id: int) -> Entry:
        return self._entries.get(chat_id) or Entry(chat_id)

    def __iter__(self) -> Iterator[Entry]:
        """The entries, the latest first."""
        return iter(sorted(self._entries.values(), key=lambda e: (-e.date, e.chat_id)))

    @property
    def requests(self) -> list[Entry]:
        return [entry for entry in self if entry.verdict == "asked"]

    @asynccontextmanager
    async def editing(self) -> AsyncIterator[None]:
        """The lock to hold from reading an entry until `save`."""
        async with self._lock:
            yield

    async def save(
        self,
        *entries: Entry,
        change: Change | None = None,
        envelopes: Sequence[Envelope] = (),
        origin: Origin | None = None,
    ) -> None:
        """Store entries. One that has neither a verdict nor a block is removed."""
        change = change or Change()
        kept = {e.chat_id: e if e.verdict or e.blocked else None for e in entries}
        for chat_id, entry in kept.items():
            change.set_door(chat_id, as_json(entry) if entry else None)
            if entry and entry.blocked and not self[chat_id].blocked:
                revoke(Blocked(chat_id), change)
            if entry and entry.verdict == "allowed" != self[chat_id].verdict:
                lift(ShutOut(code_of(chat_id)), change)

        def stored() -> None:
            self._entries = {key: e for key, e in (self._entries | kept).items() if e}

        await self._transactions.commit(change, envelopes, origin, stored)

    async def move(self, old_chat_id: int, new_chat_id: int) -> None:
        async with self.editing():
            if old_chat_id != new_chat_id and (entry := self._entries.get(old_chat_id)):
                blocked = entry.blocked or self[new_chat_id].blocked
                moved = replace(entry, chat_id=new_chat_id, blocked=blocked)
                await self.save(Entry(old_chat_id), moved)

    async def forget(self, chat_id: int) -> None:
        """Erase a chat's entry. A block keeps the bare id, or /forgetme would lift it."""
        async with self.editing():
            if entry := self._entries.get(chat_id):
                await self.save(Entry(chat_id, blocked=entry.blocked))
