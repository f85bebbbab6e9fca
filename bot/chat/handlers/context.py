"""One person's update in one chat, and what every handler does with it."""

import logging
from dataclasses import dataclass, field

from cachetools import LRUCache
from telegram import Bot
from telegram.error import TelegramError

from bot.chat.outbound.scheduler import Scheduler
from bot.chat.outbound.sender import Sender
from bot.i18n.translator import Translator, translator_for
from bot.screens.links import start_link
from bot.service.journal import Origin
from bot.service.service import Service
from bot.table.actions import Action
from bot.table.notices import Letter, Notice
from bot.table.people import Key, Person, Profile
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table
from bot.table.step import Step

ADMINS_KEPT = 10  # seconds
log = logging.getLogger(__name__)


@dataclass
class Dependencies:
    """What all handlers share."""

    service: Service
    scheduler: Scheduler
    sender: Sender
    bot: Bot
    default_language: str
    admins: LRUCache[int, tuple[float, set[int]]] = field(default_factory=lambda: LRUCache(500))

    async def redraw(self, chat: Profile) -> None:
        """Draw all of a chat's live messages again."""
        tables = self.service.tables
        private = isinstance(chat, Person)
        for table in await tables.of(chat.key) if private else [await tables.current(chat.key)]:
            if table:
                self.scheduler.refresh(table.id, chat.key)


@dataclass(slots=True)
class Context:
    deps: Dependencies
    origin: Origin
    chat: Profile
    sender: Person | None  # None when Telegram hides who it is
    message_id: int
    anonymous_admin: bool = False
    replied_to: tuple[int, int | None] | None = None  # a message, and its sender's Telegram id
    on_keyboard: bool | None = None  # whether the tapped message has that button, if known
    # The answer to a tap.
    toast: Remark | None = None
    url: str | None = None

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
        """The tapped message, to turn into the next page. Forged data overwrites no other."""
        if in_place and self.on_keyboard is False:
            raise Refused(Say.OUT_OF_DATE)
        return self.message_id if in_place and self.on_keyboard else None

    async def act(self, table_id: str, action: Action) -> Step:
        step = await self.service.tables.act(table_id, action, self.origin)
        self.toast = step.remark
        return step

    async def reply(self, *notices: Notice, replaces: int | None = None) -> None:
        await self.post(*(self.origin.reply(notice, replaces) for notice in notices))

    async def reply_in_private(self, *notices: Notice) -> None:
        await self.post(*(Letter(self.by, notice, asker=self.by) for notice in notices))

    async def post(self, *letters: Letter) -> None:
        await self.service.journal.post(*letters, origin=self.origin)

    async def table(self) -> Table:
        """The table that a command here is about."""
        tables = self.service.tables
        if (table := await tables.latest(self.chat.key)) and table.phase != "over":
            return table
        if not self.private:
            raise Refused(Say.NO_TABLE)
        raise Refused(Say.GROUP_ONLY if await tables.of(self.by) else Say.NO_HAND)

    async def is_admin(self) -> bool:
        if self.private or self.sender is None:
            return self.anonymous_admin
        now, chat_id = self.service.clock.now(), self.chat.chat_id
        known = self.deps.admins.get(chat_id)
        if known is None or now - known[0] > ADMINS_KEPT:
            try:
                # Unlike getChatMember, this works for a bot that is no admin itself.
                admins = await self.deps.bot.get_chat_administrators(chat_id, read_timeout=4)
            except TelegramError as error:
                log.warning("a group's admins could not be listed: %s", type(error).__name__)
                return False
            known = self.deps.admins[chat_id] = (now, {admin.user.id for admin in admins})
        return self.sender.chat_id in known[1]
