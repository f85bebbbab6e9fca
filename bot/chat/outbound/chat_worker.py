"""Empties one chat's queue, one call at a time, within the rate limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from telegram.error import ChatMigrated, TelegramError

from bot.chat import metrics
from bot.chat.api.errors import ErrorKind, kind_of, wait_after
from bot.chat.outbound.chat_queue import ChatQueue, Numbered
from bot.chat.outbound.fingerprints import fingerprint
from bot.chat.outbound.live_messages import LiveMessages
from bot.chat.outbound.progress import Progress
from bot.chat.outbound.rate_limits import BotRateLimiter, Purpose
from bot.chat.outbound.renderer import Renderer
from bot.chat.outbound.sender import Sender
from bot.chat.replies import Repost
from bot.service.service import Service, StorageError
from bot.structs import replace
from bot.table.people import HOUR, Group, Key, Profile
from bot.table.remarks import Refused
from bot.table.state import Table

MUTED_RETRY = 120
MOST_REFUSALS = 5  # in a row, of one message
log = logging.getLogger(__name__)


class Shared(NamedTuple):
    """What all workers share."""

    service: Service
    renderer: Renderer
    sender: Sender
    live: LiveMessages
    limiter: BotRateLimiter
    progress: Progress


class Job(Struct, frozen=True):
    """One call."""

    purpose: Purpose
    run: Callable[[Profile], Awaitable[None]]
    give_up: Callable[[], object]
    thread: int | None = None
    table: str = "-"


class ChatWorker:
    def __init__(self, shared: Shared, key: Key, queue: ChatQueue) -> None:
        self._service, self._renderer, self._sender = shared.service, shared.renderer, shared.sender
        self._live, self._limiter, self._progress = shared.live, shared.limiter, shared.progress
        self._clock, self._key, self._queue = shared.service.clock, key, queue
        self._may_call = False  # holds a share of the bot's rate, still unused
        self._outages = self._refusals = 0

    async def run(self) -> None:
        queue = self._queue
        await asyncio.sleep(0)  # the tap that caused this is answered before anything is drawn
        while queue.notices or queue.replies or queue.tables or queue.to_remove:
            queue.changed.clear()
            try:
                await self._call_or_wait()
            except StorageError:
                await self._rest(self._clock.now() + 1)

    async def _call_or_wait(self) -> None:
        queue, chat = self._queue, await self._service.profiles.get(self._key)
        if chat is None or not chat.reachable:
            self._abandon()
            return
        if queue.state.no_photos_until > self._clock.now():
            chat = replace(chat, pictures=False)
        jobs = await self._jobs(chat)
        if queue.changed.is_set() or not jobs:
            return
        group, limiter = isinstance(chat, Group), queue.state.limiter
        soon = self._clock.now() + 0.001

        def ready_at(job: Job) -> float:
            # A reply is tried even when muted: it is how the bot finds that it no longer is.
            ready = max(soon, limiter.ready_at(group, job.purpose))
            return ready if job.purpose == "reply" else max(ready, queue.muted_until)

        job = min(jobs, key=ready_at)
        if ready_at(job) > soon:
            await self._rest(ready_at(job))
            return
        if not self._may_call:
            queue.in_line = True
            waited = await self._limiter.take()
            queue.in_line, self._may_call = False, True
            if waited:
                return  # and look again: things may have changed meanwhile
        self._may_call = False
        limiter.spend(group, job.purpose, self._clock.now())
        await self._attempt(job, chat)

    async def _rest(self, until: float) -> None:
        queue, self._may_call = self._queue, False
        either = (queue.changed.wait(), self._clock.sleep(until - self._clock.now()))
        waits = [asyncio.ensure_future(wait) for wait in either]
        queue.resting = True
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            queue.resting = False
            for wait in waits:
                wait.cancel()

    def _abandon(self) -> None:
        queue = self._queue
        self._progress.mark_sent(*queue.notices, *queue.replies)
        for waiting in (queue.notices, queue.replies, queue.to_remove):
            waiting.clear()
        for table_id in list(queue.tables):
            self._live.doubt(table_id, self._key)
            self._caught_up(table_id)

    def _caught_up(self, table_id: str) -> None:
        del self._queue.tables[table_id]
        self._progress.caught_up(table_id, self._key)

    def _done_with(self, numbered: Numbered) -> None:
        self._queue.remove(numbered)
        self._progress.mark_sent(numbered)

    async def _jobs(self, chat: Profile) -> list[Job]:
        """The next job of each kind, the most urgent first."""
        queue, table, jobs = self._queue, await self._table_behind(chat), []
        for first in (letters[0] for letters in (queue.notices, queue.replies) if letters):
            letter = first[1]
            post, done = partial(self._post, first), partial(self._done_with, first)
            about = getattr(letter.notice, "table", "-")
            jobs.append(
                Job("reply" if letter.asker else "notice", post, done, letter.thread, about)
            )
        if old := next(iter(queue.to_remove), None):
            jobs.append(Job("notice", partial(self._clear, old), partial(queue.to_remove.pop, old)))
        if table:
            update = partial(self._live.update, table, queue=queue)
            jobs.append(
                Job("screen", update, partial(self._caught_up, table.id), table.thread, table.id)
            )
        return jobs

    async def _table_behind(self, chat: Profile) -> Table | None:
        """A table whose message needs a call. Those that need none are ticked off."""
        queue = self._queue
        for table_id in list(queue.tables):
            shown = await self._live.shown(table_id, chat)
            try:
                table = await self._service.tables.get(table_id)
            except Refused:
                self._caught_up(table_id)
                continue
            wanted = fingerprint(table, chat.key)
            if wanted is None and shown.message:
                await self._live.clear_away(table_id, chat, queue)
            elif wanted and queue.tables[table_id] == "redraw":
                self._live.doubt(table_id, chat.key)
                queue.tables[table_id] = "check"
                return table
            elif not shown.matches(wanted):
                return table
            else:
                self._caught_up(table_id)
        return None

    async def _post(self, numbered: Numbered, chat: Profile) -> None:
        queue, letter = self._queue, numbered[1]
        queue.in_hand = numbered
        if isinstance(letter.notice, Repost):
            table = await self._service.tables.get(letter.notice.table)
            await self._live.update(table, chat, queue, repost=True)
        elif screen := await self._renderer.letter(letter.notice, chat):
            if letter.replaces and not (screen.picture or screen.document):
                await self._sender.edit(chat.chat_id, letter.replaces, screen, new_picture=False)
            else:
                await self._live.send(chat, queue, letter.thread, screen)
                queue.muted_until = float("-inf")
        self._done_with(numbered)

    async def _clear(self, message_id: int, chat: Profile) -> None:
        to_remove = self._queue.to_remove
        deleting = to_remove[message_id] == "delete"
        call = self._sender.delete if deleting else self._sender.remove_buttons
        try:
            await call(chat.chat_id, message_id)
        except TelegramError as error:
            kind = kind_of(error)
            if kind in (ErrorKind.PASSING, ErrorKind.SLOW_DOWN, ErrorKind.LOST):
                raise
            if deleting and kind not in (ErrorKind.NO_MESSAGE, ErrorKind.MOVED):
                to_remove[message_id] = "unbutton"
                return
        del to_remove[message_id]

    async def _attempt(self, job: Job, chat: Profile) -> None:
        try:
            await job.run(chat)
        except TelegramError as error:
            kind = kind_of(error)
            metrics.CALLS.labels(kind.name.lower()).inc()
            log.debug("table %s: a call failed: %s", job.table, kind.name)
            if not await self._recover(kind, error, job, chat):
                self._refusals = 0
                job.give_up()
        except Refused:
            job.give_up()  # its table is gone
        except StorageError:
            raise
        except Exception:
            log.exception("table %s: a message could not be made", job.table)
            job.give_up()
        else:
            metrics.CALLS.labels("ok").inc()
            self._outages = self._refusals = 0
        finally:
            self._queue.in_hand = None

    async def _recover(
        self, kind: ErrorKind, error: TelegramError, job: Job, chat: Profile
    ) -> bool:
        """Whether the job is worth another try."""
        queue, now = self._queue, self._clock.now()
        if kind in (ErrorKind.PASSING, ErrorKind.SLOW_DOWN):
            queue.state.limiter.blocked_until = now + wait_after(error, self._outages)
            self._outages += 1
            return True
        if kind is ErrorKind.MUTED:
            queue.muted_until = now + MUTED_RETRY
            return job.purpose != "reply"
        self._refusals += 1
        match kind:
            case ErrorKind.LOST:
                await self._service.lose(chat)
            case ErrorKind.MOVED if isinstance(error, ChatMigrated):
                await self._service.move(chat.chat_id, error.new_chat_id)
            case ErrorKind.NO_PHOTOS:
                queue.state.no_photos_until = now + HOUR
            case ErrorKind.NO_TOPIC if job.thread and job.thread not in queue.closed_topics:
                queue.closed_topics.add(job.thread)
            case ErrorKind.NO_MESSAGE if job.purpose == "screen":
                pass  # the next try sends a new one
            case ErrorKind.REJECTED if chat.pictures and self._refusals < 3:
                # Perhaps the picture is at fault: try once with a fresh upload, then without.
                if self._refusals == 2:
                    queue.state.no_photos_until = now + HOUR
            case ErrorKind.REJECTED:
                log.error("table %s: Telegram refused a message: %s", job.table, error.message)
                return False
            case _:
                return False
        return self._refusals < MOST_REFUSALS
