"""One chat's round: what is waiting for it goes out one call at a time, at that chat's pace."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from telegram.error import ChatMigrated, TelegramError

from bot.chat import metrics
from bot.chat.backlog import Backlog
from bot.chat.pacing import BotPace, Purpose
from bot.chat.painter import Painter
from bot.chat.route import Numbered, Route
from bot.chat.scribe import Scribe
from bot.chat.sender import Sender
from bot.chat.trouble import Trouble, trouble_of, wait_after
from bot.screens.live import stages
from bot.service.service import Service, StorageError
from bot.table.notices import Repost
from bot.table.people import HOUR, Group, Key, Profile
from bot.table.remarks import Refused
from bot.table.state import Table

MUTED_RETRY = 120
MOST_REFUSALS = 5  # in a row, of one message
log = logging.getLogger(__name__)


class Depot(NamedTuple):
    """What all rounds share."""

    service: Service
    scribe: Scribe
    sender: Sender
    painter: Painter
    pace: BotPace
    backlog: Backlog


class Job(Struct, frozen=True):
    """One call."""

    purpose: Purpose
    run: Callable[[Profile], Awaitable[None]]
    give_up: Callable[[], object]
    thread: int | None = None
    table: str = "-"


class Round:
    def __init__(self, depot: Depot, key: Key, route: Route) -> None:
        self._service, self._scribe, self._sender, self._painter, self._pace, self._backlog = depot
        self._clock, self._key, self._route = depot.service.clock, key, route
        self._may_call = False  # holds a share of the bot's rate, still unused
        self._outages = self._refusals = 0

    async def run(self) -> None:
        route = self._route
        await asyncio.sleep(0)  # the tap that caused this is answered before anything is drawn
        while route.notices or route.replies or route.tables or route.litter:
            route.changed.clear()
            try:
                await self._call_or_wait()
            except StorageError:
                await self._rest(self._clock.now() + 1)

    async def _call_or_wait(self) -> None:
        route, chat = self._route, await self._service.chats.get(self._key)
        if chat is None or not chat.reachable:
            self._abandon()
            return
        if route.memory.no_photos_until > self._clock.now():
            chat = replace(chat, pictures=False)
        jobs = await self._jobs(chat)
        if route.changed.is_set() or not jobs:
            return
        group, pace, soon = isinstance(chat, Group), route.memory.pace, self._clock.now() + 0.001

        def ready_at(job: Job) -> float:
            # A reply is tried even when muted: it is how the bot finds that it no longer is.
            ready = max(soon, pace.ready_at(group, job.purpose))
            return ready if job.purpose == "reply" else max(ready, route.muted_until)

        job = min(jobs, key=ready_at)
        if ready_at(job) > soon:
            await self._rest(ready_at(job))
            return
        if not self._may_call:
            route.in_line = True
            waited = await self._pace.take()
            route.in_line, self._may_call = False, True
            if waited:
                return  # and look again: things may have changed meanwhile
        self._may_call = False
        pace.spend(group, job.purpose, self._clock.now())
        await self._attempt(job, chat)

    async def _rest(self, until: float) -> None:
        route, self._may_call = self._route, False
        either = (route.changed.wait(), self._clock.sleep(until - self._clock.now()))
        waits = [asyncio.ensure_future(wait) for wait in either]
        route.resting = True
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            route.resting = False
            for wait in waits:
                wait.cancel()

    def _abandon(self) -> None:
        route = self._route
        self._backlog.strike_off(*route.notices, *route.replies)
        for queue in (route.notices, route.replies, route.litter):
            queue.clear()
        for table_id in list(route.tables):
            self._painter.doubt(table_id, self._key)
            self._caught_up(table_id)

    def _caught_up(self, table_id: str) -> None:
        del self._route.tables[table_id]
        self._backlog.caught_up(table_id, self._key)

    def _done_with(self, numbered: Numbered) -> None:
        self._route.remove(numbered)
        self._backlog.strike_off(numbered)

    async def _jobs(self, chat: Profile) -> list[Job]:
        """The next job of each kind, the most urgent first."""
        route, table, jobs = self._route, await self._table_behind(chat), []
        for first in (queue[0] for queue in (route.notices, route.replies) if queue):
            letter, post, done = (
                first[1],
                partial(self._post, first),
                partial(self._done_with, first),
            )
            about = getattr(letter.notice, "table", "-")
            jobs.append(
                Job("reply" if letter.asker else "notice", post, done, letter.thread, about)
            )
        if old := next(iter(route.litter), None):
            jobs.append(Job("notice", partial(self._clear, old), partial(route.litter.pop, old)))
        if table:
            paint = partial(self._painter.paint, table, route=route)
            jobs.append(
                Job("screen", paint, partial(self._caught_up, table.id), table.thread, table.id)
            )
        return jobs

    async def _table_behind(self, chat: Profile) -> Table | None:
        """A table whose message needs a call. Those that need none are ticked off."""
        route = self._route
        for table_id in list(route.tables):
            shown = await self._painter.shown(table_id, chat)
            try:
                table = await self._service.tables.get(table_id)
            except Refused:
                self._caught_up(table_id)
                continue
            wanted = stages(table).get(chat.key)
            if wanted is None and shown.message:
                await self._painter.clear_away(table_id, chat, route)
            elif wanted and route.tables[table_id] == "redraw":
                self._painter.doubt(table_id, chat.key)
                route.tables[table_id] = "check"
                return table
            elif not shown.matches(wanted):
                return table
            else:
                self._caught_up(table_id)
        return None

    async def _post(self, numbered: Numbered, chat: Profile) -> None:
        route, letter = self._route, numbered[1]
        route.in_hand = numbered
        if isinstance(letter.notice, Repost):
            table = await self._service.tables.get(letter.notice.table)
            await self._painter.paint(table, chat, route, repost=True)
        elif screen := await self._scribe.letter(letter.notice, chat):
            if letter.replaces and not (screen.picture or screen.document):
                await self._sender.edit(chat.chat_id, letter.replaces, screen, new_picture=False)
            else:
                await self._painter.send(chat, route, letter.thread, screen)
                route.muted_until = float("-inf")
        self._done_with(numbered)

    async def _clear(self, message_id: int, chat: Profile) -> None:
        litter = self._route.litter
        deleting = litter[message_id] == "delete"
        call = self._sender.delete if deleting else self._sender.remove_buttons
        try:
            await call(chat.chat_id, message_id)
        except TelegramError as error:
            trouble = trouble_of(error)
            if trouble in (Trouble.PASSING, Trouble.SLOW_DOWN, Trouble.LOST):
                raise
            if deleting and trouble not in (Trouble.NO_MESSAGE, Trouble.MOVED):
                litter[message_id] = "unbutton"
                return
        del litter[message_id]

    async def _attempt(self, job: Job, chat: Profile) -> None:
        try:
            await job.run(chat)
        except TelegramError as error:
            trouble = trouble_of(error)
            metrics.CALLS.labels(trouble.name.lower()).inc()
            log.debug("table %s: a call failed: %s", job.table, trouble.name)
            if not await self._recover(trouble, error, job, chat):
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
            self._route.in_hand = None

    async def _recover(
        self, trouble: Trouble, error: TelegramError, job: Job, chat: Profile
    ) -> bool:
        """Whether the job is worth another try."""
        route, now = self._route, self._clock.now()
        if trouble in (Trouble.PASSING, Trouble.SLOW_DOWN):
            route.memory.pace.blocked_until = now + wait_after(error, self._outages)
            self._outages += 1
            return True
        if trouble is Trouble.MUTED:
            route.muted_until = now + MUTED_RETRY
            return job.purpose != "reply"
        self._refusals += 1
        match trouble:
            case Trouble.LOST:
                await self._service.lose(chat)
            case Trouble.MOVED if isinstance(error, ChatMigrated):
                await self._service.move(chat.chat_id, error.new_chat_id)
            case Trouble.NO_PHOTOS:
                route.memory.no_photos_until = now + HOUR
            case Trouble.NO_TOPIC if job.thread and job.thread not in route.closed_topics:
                route.closed_topics.add(job.thread)
            case Trouble.NO_MESSAGE if job.purpose == "screen":
                pass  # the painter sends a new one
            case Trouble.REJECTED if chat.pictures and self._refusals < 3:
                # Perhaps the picture is at fault: try once with a fresh upload, then without.
                if self._refusals == 2:
                    route.memory.no_photos_until = now + HOUR
            case Trouble.REJECTED:
                log.error("table %s: Telegram refused a message: %s", job.table, error.message)
                return False
            case _:
                return False
        return self._refusals < MOST_REFUSALS
