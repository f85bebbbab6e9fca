"""Brings each chat in line with the stored state.

Every chat with something waiting has a worker of its own, so a slow one delays no other.
"""

from cachetools import LRUCache

from bot.chat import metrics
from bot.chat.outbound.chat_queue import ChatQueue, ChatState
from bot.chat.outbound.chat_worker import ChatWorker, Shared
from bot.chat.outbound.fingerprints import chats_of, fingerprint
from bot.chat.outbound.live_messages import LiveMessages
from bot.chat.outbound.progress import Progress
from bot.chat.outbound.rate_limits import BotRateLimiter
from bot.chat.outbound.renderer import Renderer
from bot.chat.outbound.sender import Sender
from bot.chat.replies import StoredLetter
from bot.service.concurrency import Tasks
from bot.service.outbox import Letter
from bot.service.service import Service
from bot.table.people import Key
from bot.table.state import Table

REPLIES_EACH, REPLIES_UNPACED = 4, 64  # waiting, for one person in one group


class Scheduler:
    def __init__(self, service: Service, renderer: Renderer, sender: Sender, limits: bool) -> None:
        self._service, self._limits = service, limits
        self._tasks = Tasks()
        self._progress = Progress(service, self._tasks)
        self.live = LiveMessages(service, renderer, sender)
        limiter = BotRateLimiter(service.clock, limits)
        self._shared = Shared(service, renderer, sender, self.live, limiter, self._progress)
        self._queues: dict[Key, ChatQueue] = {}
        self._states: LRUCache[Key, ChatState] = LRUCache(8000)
        service.outbox.on_letter = self.deliver
        service.tables.watchers.append(self.redraw)
        metrics.BACKLOG.set_function(lambda: len(self._queues))

    async def start(self) -> None:
        await self._service.outbox.hand_over_unsent(StoredLetter)
        for table in await self._service.tables.readable(await self._service.messages.undrawn()):
            self.redraw(table)

    async def stop(self, grace: float) -> None:
        await self._tasks.stop(grace if self.busy else 0)

    @property
    def busy(self) -> bool:
        """Whether it is doing anything but wait for the clock."""
        return len(self._tasks) > sum(q.resting or q.in_line for q in self._queues.values())

    def deliver(self, number: int, letter: Letter) -> None:
        queue = self._queue(letter.to)
        if letter.asker is None:
            queue.notices.append((number, letter))
            return
        most = REPLIES_EACH if self._limits and letter.asker != letter.to else REPLIES_UNPACED
        self._progress.mark_sent(*queue.add_reply((number, letter), most))

    def redraw(self, table: Table) -> None:
        for chat in chats_of(table):
            shown = self.live.known(table.id, chat)
            # A call on its way may be about to change what is shown.
            unsure = self._progress.is_behind(table.id, chat)
            if unsure or shown is None or not shown.matches(fingerprint(table, chat)):
                self.look_at(table.id, chat)
        self._progress.changed(table)

    def look_at(self, table_id: str, chat: Key) -> None:
        self._progress.behind(table_id, chat)
        self._queue(chat).tables.setdefault(table_id, "check")

    def refresh(self, table_id: str, chat: Key) -> None:
        """Draw again, for a reason that is not in the table: a language, an order, a tap."""
        self._progress.behind(table_id, chat)
        self._queue(chat).tables[table_id] = "redraw"

    def start_afresh(self, chat: Key) -> None:
        """The bot's rights in a chat have changed, or the chat has."""
        queue = self._queue(chat)
        queue.muted_until = queue.state.no_photos_until = float("-inf")

    def discard(self, chat: Key, message_id: int) -> None:
        self._queue(chat).to_remove.setdefault(message_id, "delete")

    def _queue(self, chat: Key) -> ChatQueue:
        if (queue := self._queues.get(chat)) is None:
            state = self._states.setdefault(chat, ChatState(self._limits))
            queue = self._queues[chat] = ChatQueue(state)
            self._tasks.start(self._serve(chat, queue))
        queue.resting = False
        queue.changed.set()
        return queue

    async def _serve(self, chat: Key, queue: ChatQueue) -> None:
        try:
            await ChatWorker(self._shared, chat, queue).run()
        finally:
            del self._queues[chat]
