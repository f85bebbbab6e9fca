"""The calls that one chat's queue asks for."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.chat.api.errors import ErrorKind, TelegramError, kind_of
from bot.chat.api.sender import MOST_DELETIONS, Sender
from bot.chat.outbound.chat_queue import ChatQueue, Queued, Tries
from bot.chat.outbound.live_messages import LiveMessages
from bot.chat.outbound.progress import Progress
from bot.chat.outbound.prompts import Prompts, TablePrompt
from bot.chat.outbound.rate_limits import Priority, Purpose
from bot.chat.rendering.renderer import Renderer
from bot.chat.rendering.replies import Repost, TableChoice
from bot.owners import Announcement
from bot.service.events import Envelope
from bot.service.service import Service
from bot.table.events import AtTable, DayRanked, LobbyOpened
from bot.table.feedback import Refused
from bot.table.people import Key, Profile
from bot.table.state import Table


class Job(NamedTuple):
    """One call to Telegram that is waiting to be made."""

    purpose: Purpose  # for the chat's rate limit
    priority: Priority  # for the bot's rate limit
    run: Callable[[Profile], Awaitable[None]]
    give_up: Callable[[], object]
    tries: Tries
    envelope: Envelope | None = None
    thread: int | None = None
    table: str = "-"

    @property
    def is_reply(self) -> bool:
        return self.envelope is not None and self.envelope.asker is not None


class Outputs(NamedTuple):
    """What the jobs of all chats share."""

    service: Service
    renderer: Renderer
    sender: Sender
    live: LiveMessages
    progress: Progress
    prompts: Prompts


class Jobs:
    def __init__(self, outputs: Outputs, key: Key, queue: ChatQueue) -> None:
        self._service, self._renderer, self._sender, self._live, self._progress = outputs[:5]
        self._prompts = outputs.prompts
        self._key, self._queue = key, queue
        self._live_message_goes_next = False

    async def next_of_each_kind(self, chat: Profile) -> list[Job]:
        """The next notice, reply, live message and removal, in the order to be seen."""
        queue, table, now = self._queue, await self._table_behind(chat), self._service.clock.now()
        jobs = []
        # A notice that keeps being refused lets those behind it go.
        if queue.notices:
            jobs.append(
                self._posting(min(queue.notices, key=lambda q: max(now, q.tries.not_before)))
            )
        if queue.replies:
            jobs.append(self._posting(queue.replies[0]))
        if table:
            place = len(jobs) - (self._live_message_goes_next and bool(queue.replies))
            jobs.insert(place, self._showing(table, chat))
        if queue.to_remove:
            jobs.append(Job("notice", Priority.BULK, self._remove, queue.to_remove.clear, Tries()))
        return jobs

    def abandon(self) -> None:
        queue = self._queue
        self._progress.mark_sent(*queue.notices, *queue.replies)
        for waiting in (queue.notices, queue.replies, queue.to_remove):
            waiting.clear()
        for table_id in list(queue.tables):
            self._live.invalidate(table_id, self._key)
            self._caught_up(table_id)

    def _posting(self, queued: Queued) -> Job:
        envelope = queued.envelope
        purpose: Purpose = "screen" if queued.urgent or envelope.replaces else "reply"
        priority = Priority.ANSWER
        if envelope.asker is None:
            purpose = "notice"
            bulk = isinstance(envelope.notice, LobbyOpened | Announcement | DayRanked)
            priority = Priority.BULK if bulk else Priority.LASTING
        post, done = partial(self._post, queued), partial(self._done_with, queued)
        about = getattr(envelope.notice, "table", "-")
        return Job(purpose, priority, post, done, queued.tries, envelope, envelope.thread, about)

    def _showing(self, table: Table, chat: Profile) -> Job:
        pending, wanted = self._queue.tables[table.id], self._live.wanted(table, chat.key)
        shown = self._live.known(table.id, chat.key)
        just_played = (
            shown and shown.fingerprint and shown.fingerprint.role in ("playing", "cutting")
        )
        if (
            pending.asked
            or just_played
            or table.phase == "lobby"
            or table.person_to_act == chat.key
        ):
            priority = Priority.ANSWER
        elif wanted and wanted.role == "waiting":
            priority = Priority.WAITING
        elif self._live.is_for_onlookers(table, chat.key):
            priority = Priority.ONLOOKERS
        else:
            priority = Priority.LASTING
        show, done = partial(self._show, table), partial(self._caught_up, table.id)
        return Job("screen", priority, show, done, pending.tries, None, table.thread, table.id)

    async def _table_behind(self, chat: Profile) -> Table | None:
        """The table whose message most needs a call. Those that need none are ticked off."""
        queue, behind = self._queue, []
        for table_id, pending in list(queue.tables.items()):
            shown = await self._live.shown(table_id, chat)
            try:
                table = await self._service.tables.get(table_id)
            except Refused:
                self._caught_up(table_id)
                continue
            wanted = self._live.wanted(table, chat.key)
            if wanted and pending.mode == "redraw":
                self._live.invalidate(table_id, chat.key)
                pending.mode = "check"
                behind.append(table)
            elif wanted is None and shown.message:
                await self._live.clear_away(table_id, chat, queue)
                queue.wake()
            elif shown.matches(wanted) or (
                pending.mode == "missing" and shown.same_edition(wanted)
            ):
                self._caught_up(table_id)
            else:
                behind.append(table)
        now = self._service.clock.now()

        def order(table: Table) -> tuple[float, Priority]:
            job = self._showing(table, chat)
            return max(now, job.tries.not_before), job.priority

        return min(behind, key=order, default=None)

    def _caught_up(self, table_id: str) -> None:
        del self._queue.tables[table_id]
        self._progress.caught_up(table_id, self._key)

    def _done_with(self, queued: Queued) -> None:
        self._queue.remove(queued)
        self._progress.mark_sent(queued)

    async def _show(self, table: Table, chat: Profile, repost: bool = False) -> None:
        self._live_message_goes_next = False
        await self._live.update(table, chat, self._queue, repost)
        self._progress.shown(table, chat.key)
        if pending := self._queue.tables.get(table.id):
            pending.tries = Tries()

    async def _post(self, queued: Queued, chat: Profile) -> None:
        queue, envelope = self._queue, queued.envelope
        queue.being_sent = queued
        # In a group, votes and edits share the live message's rate, so they take turns with it.
        self._live_message_goes_next = envelope.to != envelope.asker and (
            queued.urgent or bool(envelope.replaces)
        )
        notice = envelope.notice
        table = (
            await self._service.tables.get(notice.table) if isinstance(notice, AtTable) else None
        )
        if table and isinstance(notice, Repost):
            self._service.presence.prefer_chat(table.id, chat.key, True)
            await self._show(table, chat, repost=True)
        elif isinstance(notice, DayRanked):
            await self._rank(notice, chat, envelope.thread)
        elif screen := await self._renderer.envelope(notice, chat, envelope.home):
            alike = bool(screen.picture) == getattr(notice, "photo", False)
            if envelope.replaces and alike and not screen.document:
                await self._sender.edit(chat.chat_id, envelope.replaces, screen, new_picture=True)
            else:
                sent = await self._live.send(chat, queue, envelope.thread, screen)
                queue.state.muted_until = float("-inf")
                if table and isinstance(notice, TablePrompt):
                    self._prompts.sent(notice, table, chat.key, sent)
                elif isinstance(notice, TableChoice):
                    self._prompts.asked(notice, chat.key, sent)
        self._done_with(queued)

    async def _rank(self, notice: DayRanked, chat: Profile, thread: int | None) -> None:
        """Edit the chat's one message of a day's deal, or send a new one in its place."""
        tries = self._service.history.tries
        old = (await tries.shown_in(notice.home, notice.day)).get(chat.key)
        if (screen := await self._renderer.envelope(notice, chat)) is None:
            return
        if old and notice.in_place:
            await self._sender.edit(chat.chat_id, old, screen, new_picture=False)
            return
        sent = await self._live.send(chat, self._queue, thread, screen)
        await tries.show_in(notice.home, notice.day, chat.key, sent)
        if old:
            self._queue.to_remove.setdefault(old, "delete")

    async def _remove(self, chat: Profile) -> None:
        to_remove = self._queue.to_remove
        first, how = next(iter(to_remove.items()))
        alike = (message for message, other in to_remove.items() if other == how)
        batch = list(islice(alike, MOST_DELETIONS)) if how == "delete" else [first]
        try:
            if how == "unbutton":
                await self._sender.remove_buttons(chat.chat_id, first)
            elif how in ("note_as_text", "note_as_caption"):
                note, photo = self._renderer.page_opened(chat), how == "note_as_caption"
                await self._sender.edit_words(chat.chat_id, first, note, photo)
            else:
                await self._sender.delete(chat.chat_id, *batch)
        except TelegramError as error:
            kind = kind_of(error)
            if kind in (ErrorKind.PASSING, ErrorKind.SLOW_DOWN, ErrorKind.LOST):
                raise
            if how != "unbutton" and kind not in (ErrorKind.NO_MESSAGE, ErrorKind.MOVED):
                to_remove.update(dict.fromkeys(batch, "delete_alone" if batch[1:] else "unbutton"))
                return
        for message in batch:
            del to_remove[message]
