"""Where updates come in: each is handled once, in its chat's order, before it is confirmed."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from cachetools import LRUCache

from bot.chat import metrics
from bot.chat.api.answers import recording_refusals
from bot.chat.api.client import read_json
from bot.chat.api.errors import ErrorKind, TelegramError, described, kind_of, wait_after
from bot.chat.api.updates import CallbackQuery, Update, read_update
from bot.chat.context import Dependencies
from bot.chat.inbound.dispatch import SILENCE, Answer, dispatch, plain_answer, refuse_plainly
from bot.service.concurrency import Locks, Tasks
from bot.service.formats import as_json
from bot.service.service import StorageError
from bot.table.feedback import Say

# Seconds for which a batch may hold up the next. Updates that are still unhandled by then are
# parked in the database, so that the batch can be confirmed.
PATIENCE, PATIENCE_EACH = 0.05, 0.003
UNPARKED_PATIENCE = 3  # seconds more, if the database cannot park them
MOST_WAITING = 60  # updates from one person
ANSWER_TRIES, LONGEST_ANSWER_WAIT = 3, 5
ANSWERS_KEPT = 4096
RETRY = 2  # seconds between tries of an update that can be neither stored nor refused
log = logging.getLogger(__name__)


class UpdateQueue:
    def __init__(self, deps: Dependencies) -> None:
        self._deps, self._inbox = deps, deps.service.inbox
        self._handling: dict[int, asyncio.Task[None]] = {}
        self._parked: set[int] = set()
        self._lanes: Locks[int] = Locks()
        self._waiting: Counter[int] = Counter()
        self._answered: LRUCache[str, bool] = LRUCache(ANSWERS_KEPT)
        self._tasks = Tasks()

    async def start(self) -> None:
        for text in await self._inbox.parked():
            update = read_update(read_json(text.encode()))
            self._parked.add(update.update_id)
            if not self._begin(update):
                await self._unpark(update.update_id)

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace)

    def handled(self, update_id: int) -> bool:
        return self._inbox.handled(update_id)

    async def accept(self, updates: Iterable[Update]) -> bool:
        """True once every update, or its effect, is stored, so that it may be confirmed."""
        begun = {task: update for update in updates if (task := self._begin(update))}
        if begun:
            _, late = await asyncio.wait(begun, timeout=PATIENCE + PATIENCE_EACH * len(begun))
            if late:
                bodies = {begun[task].update_id: as_json(begun[task]) for task in late}
                self._parked.update(bodies)
                try:
                    await self._inbox.park(bodies)
                except StorageError:
                    self._parked.difference_update(bodies)
                    await asyncio.wait(late, timeout=UNPARKED_PATIENCE)
        kept = (update.update_id for update in begun.values())
        stored = all(
            self._inbox.handled(update_id) or update_id in self._parked for update_id in kept
        )
        return self._deps.service.active and stored and not any(t.cancelled() for t in begun)

    def _begin(self, update: Update) -> asyncio.Task[None] | None:
        update_id, query = update.update_id, update.callback_query
        if task := self._handling.get(update_id):
            return task
        if self._inbox.handled(update_id):
            metrics.UPDATES.labels("repeated").inc()
            # The last process may have stored this tap's effect and died before answering it.
            if query and query.id not in self._answered:
                stale = plain_answer(self._deps, query, Say.OUT_OF_DATE)
                self._answer(query, stale if self._inbox.refused(update_id) else Answer())
            return None
        user = update.user
        sender = user.id if user else 0
        if self._waiting[sender] >= MOST_WAITING and update.is_request:
            metrics.UPDATES.labels("flood").inc()
            self._inbox.note_handled(update_id)
            answered = self._deps.gate.answers_flood(sender)
            if query and answered:
                self._answer(query, plain_answer(self._deps, query, Say.TOO_FAST))
            elif update.message and answered:
                refuse_plainly(self._deps, update.message, Say.TOO_FAST)
            return None
        self._waiting[sender] += 1
        task = self._handling[update_id] = self._tasks.start(self._handle(update, sender))
        return task

    async def _handle(self, update: Update, sender: int) -> None:
        began, chat = time.perf_counter(), update.chat
        try:
            while True:
                async with self._lanes.hold(chat.id if chat else 0):
                    answer = await dispatch(self._deps, update)
                if answer is not None:
                    break
                await self._deps.service.clock.sleep(RETRY)
            self._inbox.note_handled(update.update_id)
        finally:
            del self._handling[update.update_id]
            self._waiting[sender] -= 1
            if not self._waiting[sender]:
                del self._waiting[sender]
        metrics.HANDLING.observe(time.perf_counter() - began)
        if update.callback_query and answer is not SILENCE:
            self._answer(update.callback_query, answer)
        if update.update_id in self._parked:
            await self._unpark(update.update_id)

    async def _unpark(self, update_id: int) -> None:
        self._parked.discard(update_id)
        with suppress(StorageError):
            await self._inbox.unpark(update_id)
        if not self._parked:
            await self._deps.service.erasure.scrub()  # a parked update names its sender

    def _answer(self, query: CallbackQuery, answer: Answer) -> None:
        self._answered[query.id] = True
        self._tasks.start(self._send_answer(query, answer))

    async def _send_answer(self, query: CallbackQuery, answer: Answer) -> None:
        for failures in range(ANSWER_TRIES):
            fault = None
            try:
                with recording_refusals() as words:
                    await self._deps.bot.answer_callback_query(
                        query.id, answer.text, url=answer.url
                    )
            except TelegramError as error:
                fault = described(error, words)
                passing = kind_of(error) in (ErrorKind.PASSING, ErrorKind.SLOW_DOWN)
                if passing and (wait := wait_after(error, failures)) <= LONGEST_ANSWER_WAIT:
                    await self._deps.service.clock.sleep(wait)
                    continue
                log.debug("a tap was not answered: %s", type(error).__name__)
            break
        if answer.then:
            answer.then(fault)
