"""One person's update in one chat, and what every handler does with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from bot.chat.admin.access_gate import AccessGate
from bot.chat.admin.monitor import Monitor
from bot.chat.admin.self_test import SelfTests
from bot.chat.api.client import Bot
from bot.chat.double_taps import DoubleTaps
from bot.chat.outbound.scheduler import Scheduler
from bot.i18n.translator import Translator, translator_for
from bot.screens.links import start_link
from bot.service.concurrency import Tasks
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.service import Service
from bot.table.actions import Action
from bot.table.events import Notice
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key, Person, Profile
from bot.table.state import Table

MOST_TABLES = 20  # offered in one question


@dataclass
class Dependencies:
    """What all handlers share."""

    service: Service
    scheduler: Scheduler
    bot: Bot
    default_language: str
    monitor: Monitor
    self_tests: SelfTests
    tasks: Tasks  # for what goes on after an update
    # Refused messages, by chat and message id. An edit may put one right.
    misunderstood: LRUCache[tuple[int, int], bool] = field(default_factory=lambda: LRUCache(2000))

    def __post_init__(self) -> None:
        self.refused_plainly: TTLCache[int, bool] = TTLCache(2000, 30, self.service.clock.now)
        self.double_taps = DoubleTaps(self.service.clock)
        self.gate = AccessGate(self.service, self.scheduler, self.default_language, self.tasks)

    async def redraw(self, chat: Profile) -> None:
        """Draw all of a chat's live messages again."""
        tables = self.service.tables
        private = isinstance(chat, Person)
        for table in await tables.of(chat.key) if private else await tables.newest(chat.key):
            for key in (chat.key,) if chat.has_chat else table.participants:
                self.scheduler.refresh(table.id, key)


@dataclass(slots=True)
class Context:
    deps: Dependencies
    origin: Origin
    chat: Profile
    sender: Person | None  # None when Telegram hides who it is
    message_id: int
    actor: Key  # the sender; else the group itself, for one of its admins, or a stranger
    spoken: bool = False  # a command or a typed move: it is answered by a message, not a toast
    command: tuple[str, str] = ("", "")  # its English name, and the words after it
    command_word: str = ""  # the name by which it was typed
    replied_to: tuple[int, int | None] | None = None  # a message, and its sender's Telegram id
    on_keyboard: bool | None = None  # whether the tapped message has that button, if known
    # The answer to a tap.
    toast: Feedback | None = None
    url: str | None = None
    on_answered: Callable[[str | None], None] | None = None  # called with the answer's fault

    home: Profile = field(init=False)  # the chat, or the sender's circle that the update is about

    def __post_init__(self) -> None:
        self.home = self.chat

    async def enter(self, circle: Key) -> None:
        """From here on the sender acts in this circle, as if writing in a group."""
        if not self.private:
            raise Refused(Say.OUT_OF_DATE)
        self.home = await self.service.circles.enter(self.by, circle)
        self.origin = self.origin._replace(chat=circle)

    async def enter_circle_of(self, table: Table) -> None:
        """Enter a table's circle if possible. A former member can still see their own score."""
        if table.kind.chatless and self.private:
            with suppress(Refused):
                await self.enter(table.home)

    @property
    def alone(self) -> bool:
        """Whether the sender acts in neither a group nor a circle."""
        return isinstance(self.home, Person)

    @property
    def service(self) -> Service:
        return self.deps.service

    @property
    def private(self) -> bool:
        return isinstance(self.chat, Person)

    @property
    def person(self) -> Person:
        if self.sender is None:
            raise Refused(Say.ANONYMOUS)
        return self.sender

    @property
    def by(self) -> Key:
        return self.person.key

    @property
    def translator(self) -> Translator:
        return translator_for((self.sender or self.chat).reads or self.deps.default_language)

    def link(self, start: str) -> str:
        return start_link(self.deps.bot.username, start)

    def panel(self, in_place: bool = True) -> int | None:
        """The id of the tapped message, to edit into the next page. Forged data is refused."""
        if in_place and self.on_keyboard is False:
            raise Refused(Say.OUT_OF_DATE)
        return self.message_id if in_place and self.on_keyboard else None

    async def dismiss(self, question: int | None) -> None:
        """Remove a message whose question has been answered."""
        if question:
            await self.deps.scheduler.prompts.dismiss(self.chat.key, question)

    async def act(self, table_id: str, action: Action) -> Table:
        table, self.toast = await self.service.tables.act(table_id, action, self.origin)
        return table

    def envelope(self, notice: Notice, replaces: int | None = None) -> Envelope:
        asker = self.sender or self.chat
        circle = None if self.home.has_chat else self.home.key
        return Envelope(self.chat.key, notice, self.origin.thread, replaces, asker.key, circle)

    def private_envelope(self, notice: Notice) -> Envelope:
        return Envelope(self.by, notice, asker=self.by)

    async def reply(self, *notices: Notice, replaces: int | None = None) -> None:
        await self.post(*(self.envelope(notice, replaces) for notice in notices))

    async def reply_in_private(self, *notices: Notice) -> None:
        await self.post(*map(self.private_envelope, notices))

    async def post(self, *envelopes: Envelope) -> None:
        await self.service.post(*envelopes, origin=self.origin)

    async def table(self) -> Table:
        """The table that a command here is about."""
        tables = self.service.tables
        if (table := await tables.latest(self.home.key)) and table.phase != "over":
            return table
        if not self.home.has_chat:
            raise Refused(Say.NO_CIRCLE_TABLE, place=await self.service.profiles.title(self.home))
        if not self.alone:
            raise Refused(Say.NO_TABLE)
        raise Refused(Say.GROUP_ONLY if await tables.of(self.by) else Say.NO_HAND)
