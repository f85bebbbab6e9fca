"""The Telegram side put together."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Literal

from bot.chat.admin.monitor import Monitor
from bot.chat.admin.restore_notices import RestoreNotices
from bot.chat.admin.self_test import SelfTests
from bot.chat.api.client import Bot
from bot.chat.api.connection import Connection
from bot.chat.api.errors import BAD_TOKEN, InvalidToken, SettingsRejected, TelegramError, wait_after
from bot.chat.api.self_description import SelfDescription
from bot.chat.api.sender import Sender
from bot.chat.context import Dependencies
from bot.chat.inbound.polling import Poller
from bot.chat.inbound.update_queue import UpdateQueue
from bot.chat.inbound.webhook import Webhook
from bot.chat.limits import Limits
from bot.chat.outbound.app_links import AppLinks
from bot.chat.outbound.scheduler import Scheduler
from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.renderer import Renderer
from bot.config.settings import Settings
from bot.i18n.translator import for_owners
from bot.screens.admin.incidents import database_gone
from bot.service.admin.admission import Admission
from bot.service.clock import Clock
from bot.service.concurrency import Tasks
from bot.service.events import ReviewWorkerLost
from bot.service.service import Service

GRACE = 2.0  # seconds, at a clean stop, for updates in hand and then for messages
log = logging.getLogger(__name__)


async def connect(bot: Bot, clock: Clock) -> None:
    """Find out who the bot is, however long the network takes to come up."""
    for failures in count():
        try:
            await bot.initialize()
        except InvalidToken:
            raise SettingsRejected(BAD_TOKEN) from None
        except TelegramError as error:
            if not failures:
                log.warning("cannot reach Telegram (%s); still trying", error.message)
            await clock.sleep(wait_after(error, failures, longest=10))
        else:
            return


class Application:
    def __init__(
        self, bot: Bot, service: Service, settings: Settings, secret: str, limits: Limits
    ) -> None:
        self._bot, self.service, self._settings = bot, service, settings
        language, sender = settings.default_language, Sender(bot, service.clock)
        self._sender = sender
        self.audiences = Audiences(service, bot.username, language)
        renderer = Renderer(service, self.audiences, lambda: self._monitor.runtime_stats())
        self.scheduler = Scheduler(service, renderer, sender, settings.send_limits)
        self._tasks, self.connection = Tasks(), Connection(service)
        self._monitor: Monitor = Monitor(service, self.scheduler, self.connection, limits)
        service.events.subscribe(ReviewWorkerLost, lambda _: limits.hit("review"))
        self._links = AppLinks(bot, service, self.scheduler, self._tasks, language)
        self.self_tests = SelfTests(service, self.scheduler, self._links, settings, self._tasks)
        deps = Dependencies(
            service, self.scheduler, bot, language, self._monitor, self.self_tests, self._tasks
        )
        self.update_queue = UpdateQueue(deps)
        self._poller = Poller(bot, self.update_queue, self.connection)
        self.webhook = Webhook(bot, self.update_queue, self.connection, service.clock, secret)
        self.restore_notices = RestoreNotices(service, self.scheduler, language)
        self._description = SelfDescription(bot, service.clock, language)

    async def run(self, ready: Callable[[], None]) -> None:
        """Serve until cancelled, then finish the updates and messages in hand."""
        url = self._settings.webhook_url
        try:
            await Admission(self.service).allow_owners_groups()
            await self.scheduler.start()
            self.service.start()
            await self.update_queue.start()
            self._links.start()
            self._tasks.start(self._description.keep_published())
            self._tasks.start(self._monitor.run())
            ready()
            await (self.webhook.keep_registered(url) if url else self._poller.run())
        finally:
            grace = GRACE if self.service.active else 0
            await self._tasks.stop()
            await self.update_queue.stop(grace)
            await asyncio.gather(
                self.scheduler.stop(grace), self._poller.confirm(), self._links.close_menu(grace)
            )
            await self.service.stop()

    async def tell_owners_database_gone(self) -> None:
        """Tell the owners that the bot has stopped because its database has gone."""
        for owner in self.service.owners.last_known:
            screen = database_gone(for_owners(self.audiences.plain(owner).translator))
            with suppress(TelegramError, TimeoutError):
                await asyncio.wait_for(self._sender.send(owner.chat_id, None, screen), GRACE)


@dataclass
class Status:
    """What a process is doing: running an app, or else why not."""

    app: Application | None = None
    otherwise: Literal["starting", "standby", "no database"] = "starting"
