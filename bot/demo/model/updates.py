"""The queue of updates that the bot has yet to confirm, and long polling on it."""

import asyncio
import contextlib
import itertools
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from bot.demo.errors import ApiError, Json, conflict
from bot.demo.faults import Chaos
from bot.demo.waiting import Notifier

UPDATE_LIFE = 24 * 3600.0
TAP_LIFE = 150.0
OPT_IN_KINDS = ("chat_member", "message_reaction", "message_reaction_count")


@dataclass(slots=True, eq=False)
class Update:
    kind: str
    body: bytes = field(repr=False)  # encoded at once, so that later edits do not show in it
    lane: str  # a webhook gets the updates of one lane in order
    expires: float
    id: int = 0

    def wire(self) -> bytes:
        return b'{"update_id":%d,"%s":%s}' % (self.id, self.kind.encode(), self.body)


class UpdateQueue:
    def __init__(self, now: Callable[[], float], changed: Notifier) -> None:
        self._now = now
        self._changed = changed
        self._ids = itertools.count(100_000_001)
        self._pending: OrderedDict[int, Update] = OrderedDict()
        self._repeats: list[Update] = []
        self._repeats_sent = 0
        self._held = 0
        self._arrived = Notifier()
        self._poll: list[ApiError] | None = None  # the waiting poll's box for its interruption
        self.allowed: list[str] = []
        self.chaos: Chaos | None = None
        self.webhook: Callable[[Update], None] | None = None
        self.last: Update | None = None

    @property
    def polling(self) -> bool:
        return self._poll is not None

    @property
    def all_confirmed(self) -> bool:
        return not (self._held or self._repeats or self._oldest(1))

    def pending(self) -> list[Update]:
        return self._oldest(len(self._pending))

    def add(self, kind: str, body: Json, lane: str) -> Update | None:
        if (kind not in self.allowed) if self.allowed else (kind in OPT_IN_KINDS):
            return None
        life = TAP_LIFE if kind == "callback_query" else UPDATE_LIFE
        update = self.last = Update(kind, msgspec.json.encode(body), lane, self._now() + life)
        if self.chaos and (delay := self.chaos.delay()):
            # Held back before it has an id, so later updates overtake it and ids still rise.
            self._held += 1
            asyncio.get_running_loop().call_later(delay, self._release, update)
        else:
            self._queue(update)
        return update

    def repeat(self, update: Update) -> None:
        """Deliver an update once more, under the same id."""
        if self.webhook:
            self._pending[update.id] = update
            self.webhook(update)
        else:
            self._repeats.append(update)
            self._arrived.notify()

    def confirm(self, update: Update) -> None:
        if self._pending.pop(update.id, None) and self.chaos and self.chaos.repeats():
            self.repeat(update)
        self._changed.notify()

    def drop_pending(self) -> None:
        self._pending.clear()
        self._repeats.clear()
        self._repeats_sent = 0

    def use_webhook(self, deliver: Callable[[Update], None] | None) -> None:
        self.webhook = deliver
        if deliver:
            self._interrupt("terminated by setWebhook request")
            self._repeats.clear()
            self._repeats_sent = 0
            for update in self.pending():
                deliver(update)

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Update]:
        if self.webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._interrupt(
            "terminated by other getUpdates request; "
            "make sure that only one bot instance is running"
        )
        self._confirm_before(offset)
        interruption: list[ApiError] = []
        self._poll = interruption
        self._changed.notify()
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not (interruption or self._repeats or self._oldest(1)):
                        await self._arrived.wait()
        finally:
            if self._poll is interruption:
                self._poll = None
        if interruption:
            raise interruption[0]
        repeats = self._repeats[:limit]
        self._repeats_sent = len(repeats)
        return repeats + self._oldest(limit - len(repeats))

    def _confirm_before(self, offset: int) -> None:
        # A repeat lies below the offset already, so the next poll is its only confirmation.
        del self._repeats[: self._repeats_sent]
        self._repeats_sent = 0
        while self._pending:
            first = next(iter(self._pending.values()))
            if len(self._pending) <= -offset if offset < 0 else first.id >= offset:
                break
            self.confirm(first)

    def _interrupt(self, reason: str) -> None:
        if self._poll is not None:
            self._poll.append(conflict(reason))
            self._poll = None
            self._arrived.notify()

    def _release(self, update: Update) -> None:
        self._held -= 1
        self._queue(update)

    def _queue(self, update: Update) -> None:
        update.id = next(self._ids)
        self._pending[update.id] = update
        if self.webhook:
            self.webhook(update)
        self._arrived.notify()

    def _oldest(self, limit: int) -> list[Update]:
        now = self._now()
        live: list[Update] = []
        expired: list[Update] = []
        for update in self._pending.values():
            if len(live) == limit:
                break
            (live if update.expires > now else expired).append(update)
        for update in expired:
            del self._pending[update.id]
        return live
