"""Transactions: each holds a change, the envelopes that it causes, and the update's id."""

import asyncio
from collections.abc import Callable, Sequence

from bot.service.concurrency import uninterrupted
from bot.service.delivery.inbox import Inbox, Origin
from bot.service.delivery.outbox import Outbox
from bot.service.events import CommitFailed, Envelope, Events, MessageQueued
from bot.service.ledgers import Ledgers
from storage.change import Change
from storage.errors import Conflict, StorageError
from storage.store import Store


class Transactions:
    def __init__(self, store: Store) -> None:
        self.store, self.inbox, self.outbox = store, Inbox(store), Outbox(store)
        self.events, self.ledgers = Events(), Ledgers(store)
        self.commits = 0

    async def commit(
        self,
        change: Change,
        envelopes: Sequence[Envelope] = (),
        origin: Origin | None = None,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """Store a change. Its events and `then` follow even if the caller is cancelled."""
        numbered = self.outbox.add_to(change, envelopes)
        update_id = origin.update_id if origin else None
        if update_id is not None:
            change.mark_handled(update_id)
        stored = self.store.submit(change)
        stored.add_done_callback(self._ended)
        async with uninterrupted(stored):
            self.commits += 1
            self.ledgers.behind = True
            if update_id is not None:
                self.inbox.note_handled(update_id)
            for number, envelope in numbered:
                self.events.publish(MessageQueued(number, envelope))
            then()
        if change.revokes:
            await self.ledgers.copy_pending()

    def _ended(self, stored: asyncio.Future[None]) -> None:
        error = stored.exception()
        if isinstance(error, StorageError) and not isinstance(error, Conflict):
            self.events.publish(CommitFailed(error))
