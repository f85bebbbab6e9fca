"""The Telegram side put together."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import InvalidToken, TelegramError

from bot.chat.courier import Courier
from bot.chat.intake import Intake
from bot.chat.scribe import Scribe
from bot.chat.sender import Sender
from bot.chat.trouble import wait_after
from bot.chat.updates import BAD_TOKEN, Link, Rejected
from bot.chat.visit import Desk
from bot.screens.pages import COMMANDS
from bot.screens.words import LANGUAGES, words_in
from bot.service.clock import Clock
from bot.service.service import Service
from bot.service.tools import Tasks
from bot.settings import Settings

GRACE = 2.0  # seconds, at a clean stop, for updates in hand and then for messages
log = logging.getLogger(__name__)


async def connect(bot: Bot, clock: Clock) -> None:
    """Find out who the bot is, however long the network takes to come up."""
    for failures in count():
        try:
            await bot.initialize()
        except InvalidToken:
            raise Rejected(BAD_TOKEN) from None
        except TelegramError as error:
            if not failures:
                log.warning("cannot reach Telegram (%s); still trying", type(error).__name__)
            await clock.sleep(wait_after(error, failures, longest=10))
        else:
            return


class App:
    def __init__(self, bot: Bot, service: Service, settings: Settings) -> None:
        self._bot, self.service, self._settings = bot, service, settings
        sender, scribe = Sender(bot), Scribe(service, bot.username, settings.default_language)
        self.courier = Courier(service, scribe, sender, settings.send_limits)
        self.intake = Intake(Desk(service, self.courier, sender, bot, settings.default_language))
        self.link = Link(bot, self.intake, service)

    async def run(self, webhook_secret: str, ready: Callable[[], None]) -> None:
        """Until cancelled; then it finishes what it has in hand."""
        background, url = Tasks(), self._settings.webhook_url
        try:
            await self.service.start()
            await self.courier.start()
            await self.intake.start()
            background.start(self._publish_menus())
            ready()
            await (self.link.keep_webhook(url, webhook_secret) if url else self.link.poll())
        finally:
            grace = GRACE if self.service.active else 0
            await background.stop()
            await self.intake.stop(grace)
            await asyncio.gather(self.courier.stop(grace), self.link.confirm())
            await self.service.stop()

    async def _publish_menus(self) -> None:
        scopes = (BotCommandScopeAllGroupChats(), BotCommandScopeAllPrivateChats())
        for code in (None, *LANGUAGES):
            _ = words_in(code or self._settings.default_language)
            for index, scope in enumerate(scopes):
                menu = [
                    BotCommand(name, _(summaries[index]))
                    for name, (_aliases, *summaries) in COMMANDS.items()
                    if summaries[index]
                ]
                for failures in range(6):
                    try:
                        await self._bot.set_my_commands(menu, scope, code)
                        break
                    except TelegramError as error:
                        await self.service.clock.sleep(wait_after(error, failures + 2))


@dataclass
class Duty:
    """What a process is doing: running an app, or else why not."""

    app: App | None = None
    otherwise: Literal["starting", "standby", "no database"] = "starting"
