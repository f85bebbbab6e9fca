"""Empties one chat's queue, one call at a time, within the rate limits."""

import asyncio
import logging
from math import inf

from bot.chat import metrics
from bot.chat.api.errors import TelegramError, kind_of
from bot.chat.outbound.chat_queue import ChatQueue
from bot.chat.outbound.jobs import Job, Jobs, Outputs
from bot.chat.outbound.rate_limits import BotRateLimiter, Priority, Ticket
from bot.chat.outbound.retry_policy import RetryPolicy, SendHealth
from bot.service.clock import wait_at_most
from bot.service.service import StorageError
from bot.structs import replace
from bot.table.feedback import Refused
from bot.table.people import Group, Key, Profile

log = logging.getLogger(__name__)


class ChatWorker:
    def __init__(
        self,
        outputs: Outputs,
        limiter: BotRateLimiter,
        health: SendHealth,
        key: Key,
        queue: ChatQueue,
    ) -> None:
        self._service, self._clock = outputs.service, outputs.service.clock
        self._limiter, self._health, self._key, self._queue = limiter, health, key, queue
        self._jobs = Jobs(outputs, key, queue)
        self._retries = RetryPolicy(outputs.service, health, queue)
        self._ticket: Ticket | None = None

    async def run(self) -> None:
        await asyncio.sleep(0)  # the tap that caused this is answered before anything is drawn
        try:
            while self._queue:
                self._queue.changed.clear()
                try:
                    await self._call_or_wait()
                    self._health.can_read(self._key)
                except StorageError as error:
                    self._health.cannot_read(self._key, error)
                    await self._rest(self._clock.now() + 1)
        finally:
            self._leave_the_line()

    async def _call_or_wait(self) -> None:
        queue, chat = self._queue, await self._service.profiles.get(self._key)
        if chat is None or not (chat.reachable and chat.has_chat):
            self._jobs.abandon()
            return
        jobs = await self._jobs.next_of_each_kind(chat)
        if queue.changed.is_set() or not jobs:
            return
        group, limiter = isinstance(chat, Group), queue.state.limiter
        soon = self._clock.now() + 0.001

        def ready_at(job: Job) -> float:
            # Replies are tried even in a muted chat: that is how the bot finds it is unmuted.
            ready = max(soon, job.tries.not_before, limiter.ready_at(group, job.purpose))
            return ready if job.is_reply else max(ready, queue.state.muted_until)

        job, *behind = sorted(jobs, key=ready_at)
        if ready_at(job) > soon:
            await self._rest(ready_at(job))
        # An urgent job lends its priority to whichever job must go before it.
        elif self._may_call(min(j.priority for j in jobs if ready_at(j) <= soon)):
            limiter.spend(group, job.purpose, self._clock.now())
            plain = job.tries.plain or queue.state.no_photos_until > self._clock.now()
            await self._attempt(job, replace(chat, pictures=False) if plain else chat)
        else:
            await self._wait(min((ready_at(j) for j in behind if ready_at(j) > soon), default=inf))

    def _may_call(self, priority: Priority) -> bool:
        ticket = self._ticket
        if ticket is None or (not ticket.granted and ticket.priority != priority):
            self._leave_the_line()
            ticket = self._limiter.ask(priority, self._queue.wake)
        self._ticket = None if ticket.granted else ticket
        return ticket.granted

    def _leave_the_line(self) -> None:
        if self._ticket:
            self._limiter.withdraw(self._ticket)
            self._ticket = None

    async def _rest(self, until: float) -> None:
        self._leave_the_line()
        await self._wait(until)

    async def _wait(self, until: float) -> None:
        queue = self._queue
        changed = asyncio.create_task(queue.changed.wait())
        queue.resting = not queue.changed.is_set()
        try:
            await wait_at_most(self._clock, until - self._clock.now(), changed)
        finally:
            queue.resting = False
            changed.cancel()

    async def _attempt(self, job: Job, chat: Profile) -> None:
        try:
            await job.run(chat)
        except TelegramError as error:
            kind = kind_of(error)
            metrics.CALLS.labels(kind.name.lower()).inc()
            log.debug("table %s: a call failed: %s", job.table, kind.name)
            if not await self._retries.apply(error, job, chat):
                job.give_up()
        except Refused:
            job.give_up()  # the job's table is gone
        except StorageError:
            raise
        except Exception:
            log.exception("table %s: a message could not be made", job.table)
            job.give_up()
        else:
            metrics.CALLS.labels("ok").inc()
            self._retries.succeeded(job)
        finally:
            self._queue.being_sent = None
