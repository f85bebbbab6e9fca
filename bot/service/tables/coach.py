"""Reviews of finished hands. Each is worked out when it is asked for, and only for its player."""

import asyncio
from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from bot.computer.review import Review, review
from bot.service.clock import Clock
from bot.service.concurrency import Tasks
from bot.service.events import Events, ReviewWorkerLost
from bot.service.tables.history import History
from bot.service.tables.worker import Worker, WorkerLost
from bot.table.feedback import Refused, Say
from bot.table.people import MINUTE, Key
from bot.table.replays import seat_in, to_review
from bot.table.state import FinishedHand, Table

KEPT, MOST_WAITING, WAITING_EACH = 200, 200, 3
TRIES = 2
REST = 0.15  # real seconds between reviews, since each one's picture is drawn among the taps
IDLE = 5 * MINUTE  # after which the worker's memory is given back

_Asked = tuple[Key, str, int]


class Coach:
    """Reviews run in another process: a thread would take the GIL from every tap."""

    def __init__(self, history: History, clock: Clock, tasks: Tasks, events: Events) -> None:
        self._history, self._clock, self._tasks, self._events = history, clock, tasks, events
        self._reviews: LRUCache[_Asked, Review | Refused] = LRUCache(KEPT)
        self._waiting: dict[_Asked, asyncio.Task[None]] = {}
        self._worker = Worker()
        self._one_at_a_time = asyncio.Lock()
        self._asked_at = clock.now()

    async def ask(self, table: Table, number: int, person: Key) -> Review | None:
        """A review, or None while it is worked out. Refused if the hand was not this person's."""
        asked = (person, table.id, number)
        if not self._knows(asked):
            hand = await self._history.hand(table.id, number)
            seat_in(hand, person)
            if not self._knows(asked):  # another call may have queued it during the await
                self._queue(asked, table, hand)
        if isinstance(found := self._reviews.get(asked), Refused):
            del self._reviews[asked]  # so that it can be asked for again
            raise found
        return found

    async def review(self, table: Table, number: int, person: Key) -> Review:
        """A review, waiting for as long as it takes."""
        while (found := await self.ask(table, number, person)) is None:
            await asyncio.wait([self._waiting[person, table.id, number]])
        return found

    def _knows(self, asked: _Asked) -> bool:
        return asked in self._reviews or asked in self._waiting

    def _queue(self, asked: _Asked, table: Table, hand: FinishedHand) -> None:
        own = sum(other[0] == asked[0] for other in self._waiting)
        if own >= WAITING_EACH or len(self._waiting) >= MOST_WAITING:
            raise Refused(Say.TOO_FAST)
        self._asked_at = self._clock.now()
        self._waiting[asked] = self._tasks.start(self._work_out(asked, table, hand))

    async def _work_out(self, asked: _Asked, table: Table, hand: FinishedHand) -> None:
        found: Review | Refused = Refused(Say.BROKEN)
        (person, _, number), queued = asked, self._one_at_a_time.locked()
        try:
            async with self._one_at_a_time:
                await asyncio.sleep(REST if queued else 0)
                part = to_review(table, number, hand, person)
                found = await self._in_worker(
                    partial(review, part.dealt, part.ended, part.seat, part.not_theirs, part.late)
                )
        except Refused as refusal:
            found = refusal
        finally:
            del self._waiting[asked]
            self._reviews[asked] = found

    async def _in_worker(self, job: Callable[[], Review]) -> Review:
        for _ in range(TRIES):
            try:
                return await self._worker.run(job)
            except WorkerLost:
                self._events.publish(ReviewWorkerLost())
        raise Refused(Say.BROKEN)

    async def run(self) -> None:
        try:
            while True:
                await self._clock.sleep(MINUTE)
                if not self._waiting and self._clock.now() - self._asked_at > IDLE:
                    await self._worker.stop()
        finally:
            await self._worker.stop()
