"""What Telegram shows of the bot outside any message: its command menus and descriptions."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import TelegramError

from bot.chat.api.errors import ErrorKind, kind_of, wait_after
from bot.i18n import LANGUAGES
from bot.i18n.translator import Translator, translator_for
from bot.rhum.faults import N_
from bot.screens.chat.pages.help import MENU_TEXTS, menu
from bot.service.clock import Clock
from bot.table.people import HOUR

# Translators: the bot's description in Telegram, at most 512 characters. Rhum stays Rhum.
DESCRIPTION = N_(
    "Rhum is the Italian rummy for two to four.\n\n"
    "Add me to a group to play with friends: the table is in the group, and your cards come "
    "here in private. Computers can fill empty seats.\n\n"
    "New to the game? A guided hand teaches it in about three minutes."
)
# Translators: on the bot's profile, at most 120 characters.
SHORT_DESCRIPTION = N_(
    "Rhum, the Italian rummy for two to four. Play with friends in a group, or against computers."
)
# Any description without one of these fingerprints is the host's. They are in the source, not in
# the database, because Telegram's copy of a description outlives a database.
OURS = frozenset(mark for language in LANGUAGES.values() for mark in language.descriptions)
PUBLISHED = (None, *LANGUAGES)  # None is the default, for every language that the bot lacks
_TEXTS = MENU_TEXTS | {DESCRIPTION, SHORT_DESCRIPTION}
TRIES = 6
log = logging.getLogger(__name__)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _is_hosts(text: str) -> bool:
    return bool(text) and fingerprint(text) not in OURS


class _Field(NamedTuple):
    """One of the two descriptions. The language None is the default."""

    text: str
    read: Callable[[str | None], Awaitable[str]]
    write: Callable[[str, str | None], Awaitable[bool]]


class SelfDescription:
    def __init__(self, bot: Bot, clock: Clock, default_language: str) -> None:
        self._bot, self._clock, self._default_language = bot, clock, default_language

    async def keep_published(self) -> None:
        await self._publish_menus()
        fields = (
            _Field(DESCRIPTION, self._description, self._bot.set_my_description),
            _Field(SHORT_DESCRIPTION, self._short_description, self._bot.set_my_short_description),
        )
        # Poll, since no update tells of a description set in BotFather, which ours would hide.
        while True:
            for field in fields:
                await self._try("description", partial(self._describe, field))
            await self._clock.sleep(HOUR)

    def _translator(self, code: str | None) -> Translator:
        return translator_for(code or self._default_language, _TEXTS)

    async def _publish_menus(self) -> None:
        scopes = {False: BotCommandScopeAllGroupChats(), True: BotCommandScopeAllPrivateChats()}
        for code in PUBLISHED:
            translator = self._translator(code)
            for private, scope in scopes.items():
                commands = [BotCommand(*entry) for entry in menu(translator, private)]
                await self._try("menu", partial(self._bot.set_my_commands, commands, scope, code))

    async def _describe(self, field: _Field) -> None:
        hosts_default = False
        for code in PUBLISHED:
            current = await field.read(code)
            if _is_hosts(current):
                hosts_default |= code is None
                continue
            # A language's own text comes before the default, so ours must give way to the host's.
            translate = self._translator(code)
            wanted = "" if hosts_default else translate(field.text)
            if current != wanted:
                await field.write(wanted, code)

    async def _description(self, code: str | None) -> str:
        return (await self._bot.get_my_description(code)).description

    async def _short_description(self, code: str | None) -> str:
        return (await self._bot.get_my_short_description(code)).short_description

    async def _try(self, what: str, work: Callable[[], Awaitable[object]]) -> None:
        for failures in range(TRIES):
            try:
                await work()
            except TelegramError as error:
                if kind_of(error) is ErrorKind.REJECTED:
                    log.warning("Telegram refused the bot's %s (%s)", what, error.message)
                    return
                await self._clock.sleep(wait_after(error, failures + 2))
            else:
                return
