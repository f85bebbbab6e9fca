"""Makes every send: it brings each chat in line with the stored state.

Every chat with something waiting has a worker of its own, so a slow one delays no other.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from cachetools import LRUCache

from bot.chat import metrics
from bot.chat.api.errors import TelegramError
from bot.chat.api.sender import Sender
from bot.chat.outbound.chat_queue import ChatQueue, ChatState, PendingRefresh, Queued, RefreshMode
from bot.chat.outbound.chat_worker import ChatWorker
from bot.chat.outbound.fingerprints import chats_of
from bot.chat.outbound.jobs import Outputs
from bot.chat.outbound.launchers import Launchers
from bot.chat.outbound.live_messages import LiveMessages
from bot.chat.outbound.progress import Progress
from bot.chat.outbound.prompts import Prompts, shows_names
from bot.chat.outbound.rate_limits import BotRateLimiter, ChatRateLimiter, Priority
from bot.chat.outbound.retry_policy import SendHealth
from bot.chat.rendering.renderer import Renderer
from bot.service import events
from bot.service.concurrency import Tasks
from bot.service.events import Envelope
from bot.service.service import Service, StorageError
from bot.table.events import AtTable, Ended, Reminder
from bot.table.feedback import Refused
from bot.table.people import HOUR, Key
from bot.table.state import Table

T = TypeVar("T")
REPLIES_EACH, REPLIES_UNPACED = 4, 64  # replies that may wait for one person in one chat


class Scheduler:
    def __init__(self, service: Service, renderer: Renderer, sender: Sender, limits: bool) -> None:
        self._service, self._sender, self.limits = service, sender, limits
        self.app_button = sender.app_button
        self._tasks, self._background = Tasks(), Tasks()
        self._progress = Progress(service, self._tasks)
        self._launchers = Launchers(service, self._delete)
        self.live = LiveMessages(service, renderer, sender, self._launchers)
        self.health = SendHealth(service.clock)
        self._limiter = BotRateLimiter(service.clock, limits)
        self.prompts = Prompts(service, self._tasks, self._discard_prompt)
        self._outputs = Outputs(service, renderer, sender, self.live, self._progress, self.prompts)
        self._queues: dict[Key, ChatQueue] = {}
        self._states: LRUCache[Key, ChatState] = LRUCache(8000)
        # Notices for someone at the live table, until a touch shows that they are there.
        self._held: dict[tuple[str, Key], list[Queued]] = {}
        subscribe = service.events.subscribe
        subscribe(events.MessageQueued, lambda event: self.deliver(event.number, event.envelope))
        subscribe(events.TableStored, self._changed)
        subscribe(events.DeadlineMoved, self._redraw)
        subscribe(events.HandArranged, self._rearranged)
        subscribe(events.InterfaceChanged, lambda event: self.look_at(event.table, event.person))
        subscribe(events.SeenOnPage, self._seen_on_page)
        subscribe(events.LeftPage, self._left_the_page)
        metrics.BACKLOG.set_function(lambda: len(self._queues))

    async def start(self) -> None:
        self._background.start(self._limiter.run())
        self._background.start(self._launchers.run())
        for number, envelope in await self._service.outbox.unsent():
            self.deliver(number, envelope)
        for table in await self._service.tables.readable(await self._service.messages.undrawn()):
            # After a restore every table is undrawn. Idle ones are redrawn when next touched.
            quiet = self._service.time.now() - max(table.touched, table.idle_since)
            idle = table.deadline is None and table.phase != "lobby" and quiet > HOUR
            for chat in chats_of(table):
                self.look_at(table.id, chat, "missing" if idle else "check")
            self._progress.changed(table, None if idle else table.idle_since)
            if not idle:
                self.prompts.changed(table)

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace if self.busy else 0)
        await self._background.stop()

    @property
    def busy(self) -> bool:
        """Whether the scheduler is doing anything but waiting for the clock."""
        return len(self._tasks) > sum(queue.resting for queue in self._queues.values())

    @property
    def send_limit_used(self) -> float:
        return self._limiter.used

    def deliver(self, number: int, envelope: Envelope) -> None:
        queued, notice = Queued(number, envelope), envelope.notice
        # The live table shows a table's notices itself, but cannot ring a reminder.
        may_hold = envelope.asker is None and not isinstance(notice, Reminder)
        if (
            may_hold
            and isinstance(notice, AtTable)
            and self._service.presence.in_view(notice.table, envelope.to)
        ):
            self._held.setdefault((notice.table, envelope.to), []).append(queued)
            self._service.presence.expect_touch(notice.table, envelope.to)
            return
        queue = self._queue(envelope.to)
        if envelope.asker is None:
            queue.notices.append(queued)
            return
        most = REPLIES_EACH if self.limits and envelope.asker != envelope.to else REPLIES_UNPACED
        self._progress.mark_sent(*queue.add_reply(queued, most))

    def look_at(self, table_id: str, chat: Key, mode: RefreshMode = "check") -> None:
        self._progress.behind(table_id, chat)
        pending = self._queue(chat).tables.setdefault(table_id, PendingRefresh(mode))
        if pending.mode != "redraw":
            pending.mode = mode

    def refresh(self, table_id: str, chat: Key) -> None:
        """Draw again, for a reason that is not in the table: a language, an order, a tap."""
        self.look_at(table_id, chat, "redraw")
        self._queue(chat).tables[table_id].asked = True

    def renew(self, table: Table) -> None:
        """Draw all of a table's messages again, since their links have changed."""
        for chat in chats_of(table):
            self.look_at(table.id, chat, "redraw")
        self.prompts.review(table.id, redraw=lambda _: True)

    def is_behind(self, table: Table) -> bool:
        return any(self._progress.is_behind(table.id, chat) for chat in chats_of(table))

    def redraw_without_name(self, person: Key, tables: list[Table]) -> None:
        """Draw again whatever may show the name of someone who has been forgotten."""
        for table in tables:
            for chat in chats_of(table):
                self.look_at(table.id, chat, "redraw")
        for table_id in {*(table.id for table in tables), *self.prompts.asked_by(person)}:
            self.prompts.review(table_id, redraw=shows_names)

    async def catch_up(self, chat: Key) -> None:
        """Take down whatever ended in a chat while the bot could not write there."""
        for table_id in await self._service.messages.tables_shown_in(chat):
            self.look_at(table_id, chat)
            self.prompts.review(table_id)

    def start_afresh(self, chat: Key) -> None:
        """Forget a chat's restrictions, since the chat or the bot's rights in it have changed."""
        queue = self._queue(chat)
        queue.state.muted_until = queue.state.no_photos_until = float("-inf")

    def replies_only_for(self, chat: Key, seconds: float) -> None:
        """Send a chat nothing but replies for a while."""
        self._queue(chat).state.muted_until = self._service.clock.now() + seconds

    def discard(self, chat: Key, message_id: int) -> None:
        self._queue(chat).to_remove.setdefault(message_id, "delete")

    def _discard_prompt(self, chat: Key, message_id: int, opens: str) -> None:
        how = self._launchers.removal(chat, opens, message_id, photo=False)
        self._queue(chat).to_remove.setdefault(message_id, how)

    def _delete(self, chat: Key, message_id: int) -> None:
        self._queue(chat).to_remove[message_id] = "delete"

    def try_once(
        self, call: Callable[[Sender], Awaitable[object]], priority: Priority = Priority.ANSWER
    ) -> None:
        """Make one call with no retry, for a chat that has no profile and so no queue."""

        async def in_its_turn() -> None:
            await self._turn(priority)
            with suppress(TelegramError):
                await call(self._sender)

        self._tasks.start(in_its_turn())

    async def call_for(self, person: Key, call: Callable[[Sender], Awaitable[T]]) -> T:
        """Make one call within the rate limits, with no retry: the caller wants any error."""
        clock, limiter = self._service.clock, self._state(person).limiter
        await clock.sleep(limiter.ready_at(False, "reply") - clock.now())
        await self._turn(Priority.ANSWER)
        limiter.spend(False, "reply", clock.now())
        return await call(self._sender)

    async def _turn(self, priority: Priority) -> None:
        granted = asyncio.Event()
        if not self._limiter.ask(priority, granted.set).granted:
            await granted.wait()

    def _state(self, chat: Key) -> ChatState:
        return self._states.setdefault(chat, ChatState(ChatRateLimiter(self.limits)))

    def _changed(self, event: events.TableStored) -> None:
        table = event.table
        for chat in chats_of(table):
            shown = self.live.known(table.id, chat)
            # A call in flight may be about to change what the chat shows.
            unsure = self._progress.is_behind(table.id, chat)
            if unsure and self.live.is_for_onlookers(table, chat):
                continue  # it is in line, and is drawn as the table is when its call comes
            if unsure or shown is None or not shown.matches(self.live.wanted(table, chat)):
                self.look_at(table.id, chat)
        self._progress.changed(table)
        self.prompts.changed(table)
        for person in event.unseated:  # in a circle, losing the seat removes the lobby's message
            self.look_at(table.id, person)

    def _rearranged(self, event: events.HandArranged) -> None:
        if not self._service.presence.in_view(event.table, event.person):
            self.look_at(event.table, event.person, "redraw")

    def _seen_on_page(self, event: events.SeenOnPage) -> None:
        for queued in self._held.pop((event.table, event.person), ()):
            # The winners' picture is for keeping and forwarding, which the page cannot offer.
            if queued.envelope.notice == Ended(event.table, "won"):
                self._queue(event.person).notices.append(queued)
            else:
                self._progress.mark_sent(queued)

    def _left_the_page(self, event: events.LeftPage) -> None:
        self._queue(event.person).notices.extend(self._held.pop((event.table, event.person), ()))
        self._tasks.start(self._back_in_chat(event.table, event.person, event.told))

    async def _back_in_chat(self, table_id: str, person: Key, told: bool) -> None:
        try:
            table = await self._service.tables.get(table_id)
        except (Refused, StorageError):
            self.look_at(table_id, person)
            return
        self.look_at(table_id, person)
        if self._progress.is_behind(table_id, table.home):
            self.look_at(table_id, table.home)  # the group's table no longer gives way
        untold = table.person_to_act == person and not told
        self._progress.changed(table, table.idle_since if untold else None)

    def _redraw(self, event: events.DeadlineMoved) -> None:
        for chat in chats_of(event.table):
            self.look_at(event.table.id, chat, "redraw")

    def _queue(self, chat: Key) -> ChatQueue:
        if (queue := self._queues.get(chat)) is None:
            queue = self._queues[chat] = ChatQueue(self._state(chat))
            self._tasks.start(self._serve(chat, queue))
        queue.wake()
        return queue

    async def _serve(self, chat: Key, queue: ChatQueue) -> None:
        try:
            await ChatWorker(self._outputs, self._limiter, self.health, chat, queue).run()
        finally:
            del self._queues[chat]
