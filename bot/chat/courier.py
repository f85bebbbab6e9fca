"""The courier: brings each chat in line with the stored state, one call at a time.

Every chat with something waiting has a task of its own, so a slow one delays no other.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from telegram.error import ChatMigrated, TelegramError

from bot.chat import metrics
from bot.chat.pacing import BotPace, Purpose
from bot.chat.painter import Painter
from bot.chat.route import ChatMemory, Numbered, Route
from bot.chat.scribe import Scribe
from bot.chat.sender import Sender
from bot.chat.trouble import Trouble, trouble_of, wait_after
from bot.screens.live import chats_of, stage
from bot.service.service import Service, StorageError
from bot.service.tools import Recent, Tasks
from bot.table.notices import Letter, Repost
from bot.table.people import HOUR, Group, Key, Profile
from bot.table.remarks import Refused
from bot.table.state import Table

REPLIES_EACH, REPLIES_UNPACED = 4, 64  # waiting, for one person in one chat
MUTED_RETRY = 120
log = logging.getLogger(__name__)


class Job(NamedTuple):
    purpose: Purpose
    run: Callable[[], Awaitable[None]]
    give_up: Callable[[], object]
    thread: int | None = None
    table: str = "-"


class Courier:
    def __init__(self, service: Service, scribe: Scribe, sender: Sender, limits: bool) -> None:
        self._service, self._scribe, self._sender = service, scribe, sender
        self._clock, self._limits = service.clock, limits
        self.painter = Painter(service, scribe, sender)
        self._pace = BotPace(service.clock, limits)
        self._routes: dict[Key, Route] = {}
        self._memories: Recent[Key, ChatMemory] = Recent(8000)
        self._behind: dict[str, set[Key]] = {}  # by table
        self._versions: dict[str, int] = {}
        self._tasks = Tasks()
        service.journal.on_letter = self.deliver
        service.tables.watchers.append(self.redraw)
        metrics.BACKLOG.set_function(lambda: len(self._routes))

    async def start(self) -> None:
        for table in await self._service.tables.readable(await self._service.live.undrawn()):
            self.redraw(table)

    async def stop(self, grace: float) -> None:
        if self.busy:
            await self._tasks.stop(grace)
        await self._tasks.stop()

    @property
    def busy(self) -> bool:
        """Whether it is doing anything but wait for the clock."""
        return len(self._tasks) > sum(route.waiting for route in self._routes.values())

    # What the rest of the bot asks for

    def deliver(self, number: int, letter: Letter) -> None:
        route = self._route(letter.to)
        if letter.asker is None:
            route.notices.append((number, letter))
            return
        most = REPLIES_EACH if self._limits and letter.asker != letter.to else REPLIES_UNPACED
        self._strike_off(*route.add_reply((number, letter), most))

    def redraw(self, table: Table) -> None:
        self._versions[table.id] = table.version
        for chat in chats_of(table):
            shown = self.painter.known(table.id, chat)
            in_flight = chat in self._behind.get(table.id, ())
            if in_flight or shown is None or not shown.matches(stage(table, chat)):
                self.look_at(table.id, chat)
        self._caught_up(table.id, None)

    def refresh(self, table_id: str, chat: Key) -> None:
        """Draw again, for a reason that is not in the table: a language, an order, a tap."""
        self.look_at(table_id, chat)
        self._route(chat).tables[table_id] = "redraw"

    def saw(self, chat: Key, message_id: int) -> None:
        memory = self._memory(chat)
        memory.last_message = max(memory.last_message, message_id)

    def start_afresh(self, chat: Key) -> None:
        """The bot's rights in a chat have changed, or the chat has."""
        memory = self._memory(chat)
        memory.last_message, memory.no_photos_until = 0, float("-inf")
        self._route(chat).muted_until = float("-inf")

    def discard(self, chat: Key, message_id: int) -> None:
        self._route(chat).litter.setdefault(message_id, "delete")

    # Bookkeeping

    def _memory(self, chat: Key) -> ChatMemory:
        if route := self._routes.get(chat):
            return route.memory
        return self._memories.get(chat) or self._memories.put(chat, ChatMemory(self._limits))

    def _route(self, chat: Key) -> Route:
        if (route := self._routes.get(chat)) is None:
            route = self._routes[chat] = Route(self._memory(chat))
            self._tasks.start(self._serve(chat, route))
        route.waiting = False
        route.changed.set()
        return route

    def look_at(self, table_id: str, chat: Key) -> None:
        self._behind.setdefault(table_id, set()).add(chat)
        self._route(chat).tables.setdefault(table_id, "check")

    def _caught_up(self, table_id: str, chat: Key | None) -> None:
        behind = self._behind.get(table_id, set())
        if chat is not None:
            behind.discard(chat)
            self._routes[chat].tables.pop(table_id, None)
        if not behind:
            self._behind.pop(table_id, None)
            if version := self._versions.pop(table_id, None):
                self._service.live.drawn(table_id, version)

    def _strike_off(self, *letters: Numbered) -> None:
        async def strike(numbers: list[int]) -> None:
            with suppress(StorageError):  # then they are sent once more after a restart
                await self._service.journal.sent(*numbers)

        if numbers := [number for number, _ in letters if number]:
            self._tasks.start(strike(numbers))

    def _done_with(self, route: Route, numbered: Numbered) -> None:
        route.remove(numbered)
        self._strike_off(numbered)

    # One chat's task

    async def _serve(self, key: Key, route: Route) -> None:
        may_call = False
        try:
            while route.notices or route.replies or route.tables or route.litter:
                route.changed.clear()
                try:
                    may_call = await self._next_step(key, route, may_call)
                except StorageError:
                    await self._rest(route, self._clock.now() + 1)
        finally:
            del self._routes[key]

    async def _next_step(self, key: Key, route: Route, may_call: bool) -> bool:
        """Make one call, or wait. True if it holds a share of the bot's rate, still unused."""
        chat = await self._service.chats.get(key)
        if chat is None or not chat.reachable:
            self._abandon(key, route)
            return False
        if route.memory.no_photos_until > self._clock.now():
            chat = replace(chat, pictures=False)
        group, pace = isinstance(chat, Group), route.memory.pace

        def ready_at(job: Job) -> float:
            # A reply is tried even when muted: it is how the bot finds that it no longer is.
            ready = max(self._clock.now(), pace.ready_at(group, job.purpose))
            return ready if job.purpose == "reply" else max(ready, route.muted_until)

        jobs = await self._jobs(chat, route)
        if route.changed.is_set() or not jobs:
            return may_call
        now = self._clock.now()
        job = min(jobs, key=lambda job: max(now + 0.001, ready_at(job)))
        if ready_at(job) > now + 0.001:
            await self._rest(route, ready_at(job))
            return False
        if not may_call and await self._pace.take():
            return True  # things may have changed during the wait
        pace.spend(group, job.purpose, self._clock.now())
        await self._attempt(job, chat, route)
        return False

    async def _rest(self, route: Route, until: float) -> None:
        waits = [
            asyncio.ensure_future(wait)
            for wait in (route.changed.wait(), self._clock.sleep(until - self._clock.now()))
        ]
        route.waiting = True
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            route.waiting = False
            for wait in waits:
                wait.cancel()

    def _abandon(self, key: Key, route: Route) -> None:
        self._strike_off(*route.notices, *route.replies)
        route.notices.clear()
        route.replies.clear()
        route.litter.clear()
        for table_id in list(route.tables):
            self.painter.doubt(table_id, key)
            self._caught_up(table_id, key)

    async def _jobs(self, chat: Profile, route: Route) -> list[Job]:
        """The next job of each kind, the most urgent first."""
        table = await self._table_behind(chat, route)
        jobs = []
        for queue in (route.notices, route.replies):
            if queue:
                first = queue[0]
                purpose: Purpose = "reply" if first[1].asker else "notice"
                run, done = (
                    partial(self._post, first, chat, route),
                    partial(self._done_with, route, first),
                )
                about = getattr(first[1].notice, "table", "-")
                jobs.append(Job(purpose, run, done, first[1].thread, about))
        if route.litter:
            message_id = next(iter(route.litter))
            run = partial(self._clear, message_id, chat, route)
            jobs.append(Job("notice", run, partial(route.litter.pop, message_id)))
        if table:
            run = partial(self.painter.paint, table, chat, route)
            jobs.append(
                Job(
                    "screen",
                    run,
                    partial(self._caught_up, table.id, chat.key),
                    table.thread,
                    table.id,
                )
            )
        return jobs

    async def _table_behind(self, chat: Profile, route: Route) -> Table | None:
        """A table whose message needs a call. Those that need none are ticked off."""
        for table_id in list(route.tables):
            shown = await self.painter.shown(table_id, chat)
            try:
                table = await self._service.tables.get(table_id)
            except Refused:
                self._caught_up(table_id, chat.key)
                continue
            wanted = stage(table, chat.key)
            if wanted is None and shown.message:
                await self.painter.clear_away(table_id, chat, route)
            elif wanted and route.tables[table_id] == "redraw":
                self.painter.doubt(table_id, chat.key)
                route.tables[table_id] = "check"
                return table
            elif not shown.matches(wanted):
                return table
            else:
                self._caught_up(table_id, chat.key)
        return None

    async def _post(self, numbered: Numbered, chat: Profile, route: Route) -> None:
        route.in_hand, letter = numbered, numbered[1]
        if isinstance(letter.notice, Repost):
            table = await self._service.tables.get(letter.notice.table)
            await self.painter.paint(table, chat, route, repost=True)
        elif screen := await self._scribe.letter(letter.notice, chat):
            if letter.replaces and not (screen.picture or screen.document):
                await self._sender.edit(chat.chat_id, letter.replaces, screen, new_picture=False)
            else:
                thread = None if letter.thread in route.closed_topics else letter.thread
                self.saw(chat.key, await self._sender.send(chat.chat_id, thread, screen))
        route.muted_until = float("-inf")
        self._done_with(route, numbered)

    async def _clear(self, message_id: int, chat: Profile, route: Route) -> None:
        deleting = route.litter[message_id] == "delete"
        try:
            await (self._sender.delete if deleting else self._sender.remove_buttons)(
                chat.chat_id, message_id
            )
        except TelegramError as error:
            trouble = trouble_of(error)
            if trouble in (Trouble.PASSING, Trouble.SLOW_DOWN, Trouble.LOST):
                raise
            if deleting and trouble not in (Trouble.NO_MESSAGE, Trouble.MOVED):
                route.litter[message_id] = "unbutton"
                return
        del route.litter[message_id]

    async def _attempt(self, job: Job, chat: Profile, route: Route) -> None:
        try:
            await job.run()
        except TelegramError as error:
            metrics.CALLS.labels(trouble_of(error).name.lower()).inc()
            await self._recover(error, job, chat, route)
        except Refused:
            job.give_up()  # its table is gone
        except StorageError:
            raise
        except Exception:
            log.exception("table %s: a message could not be made", job.table)
            job.give_up()
        else:
            metrics.CALLS.labels("ok").inc()
            route.failures = 0
        finally:
            route.in_hand = None

    async def _recover(self, error: TelegramError, job: Job, chat: Profile, route: Route) -> None:
        """The job is tried again, unless it is given up here."""
        now, trouble = self._clock.now(), trouble_of(error)
        log.debug("table %s: a call failed: %s", job.table, trouble.name)
        route.failures += 1
        match trouble:
            case Trouble.PASSING | Trouble.SLOW_DOWN:
                route.memory.pace.blocked_until = now + wait_after(error, route.failures - 1)
            case _ if route.failures > 5 and trouble is not Trouble.MUTED:
                log.warning("table %s: a message was given up: %s", job.table, error.message)
                route.failures = 0
                job.give_up()
            case Trouble.LOST:
                await self._service.lose(chat)
            case Trouble.MOVED if isinstance(error, ChatMigrated):
                await self._service.move(chat.chat_id, error.new_chat_id)
                self.start_afresh(chat.key)
            case Trouble.MUTED:
                route.muted_until, route.failures = now + MUTED_RETRY, 0
                if job.purpose == "reply":
                    job.give_up()
            case Trouble.NO_PHOTOS:
                route.memory.no_photos_until = now + HOUR
            case Trouble.NO_TOPIC if job.thread and job.thread not in route.closed_topics:
                route.closed_topics.add(job.thread)
            case Trouble.NO_MESSAGE if job.purpose == "screen":
                pass  # the painter sends a new one
            case Trouble.REJECTED if chat.pictures and route.failures < 3:
                # Perhaps the picture is at fault: try once with a fresh upload, then without.
                if route.failures == 2:
                    route.memory.no_photos_until = now + HOUR
            case _:
                if trouble is Trouble.REJECTED:
                    log.error("table %s: Telegram refused a message: %s", job.table, error.message)
                route.failures = 0
                job.give_up()
