"""Keeps every way into the live table true: the buttons already sent, and the menu button."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count

from bot.chat.api.client import Bot
from bot.chat.api.errors import ErrorKind, TelegramError, kind_of, wait_after
from bot.chat.api.menu_button import set_menu_button
from bot.chat.outbound.scheduler import Scheduler
from bot.i18n.translator import translator_for
from bot.service.concurrency import Tasks
from bot.service.events import MiniAppChanged
from bot.service.service import Service, StorageError
from bot.table.people import MINUTE

UNSETTLED = "?"  # stored while buttons are being renewed, so that a restart finishes the work
log = logging.getLogger(__name__)


class AppLinks:
    def __init__(
        self, bot: Bot, service: Service, scheduler: Scheduler, tasks: Tasks, language: str
    ) -> None:
        self._bot, self._service, self._scheduler, self._tasks = bot, service, scheduler, tasks
        self._clock, self._app, self._ = service.clock, service.mini_app, translator_for(language)
        self.username = bot.username
        self._app.set(has_main_app=bool(bot.bot.has_main_web_app))

    def start(self) -> None:
        self._follow(self._renew_buttons)
        self._follow(self._renew_menu)
        self._follow(self._remember_main_app)
        self._tasks.start(self._watch_main_app())

    def _follow(self, renew: Callable[[], Awaitable[None]]) -> None:
        """Runs `renew` now and after each change, one run at a time."""
        running = False

        async def catch_up() -> None:
            nonlocal running
            try:
                done = None
                while done is not (launch := self._app.launch):
                    await renew()
                    done = launch
            finally:
                running = False

        def changed(_: object = None) -> None:
            nonlocal running
            if not running:
                running = True
                self._tasks.start(catch_up())

        self._service.events.subscribe(MiniAppChanged, changed)
        changed()

    async def _renew_buttons(self) -> None:
        launch, messages = self._app.launch, self._service.messages
        links = f"{launch.url} {launch.from_groups}" if launch.url else ""
        while self._app.launch is launch:
            try:
                if await messages.links_drawn() == links:
                    return
                await messages.set_links_drawn(UNSETTLED)
                tables = await self._service.tables.readable(await messages.tables_shown())
                for table in tables:
                    self._scheduler.renew(table)
                while any(self._scheduler.is_behind(table) for table in tables):
                    await self._clock.sleep(1)
                    if self._app.launch is not launch:
                        return
                await messages.set_links_drawn(links)
            except StorageError:
                await self._clock.sleep(1)

    async def _renew_menu(self) -> None:
        _ = self._
        for failures in count():
            try:
                await set_menu_button(
                    # Translators: the chat's menu button, which opens the page. A verb, up to 12
                    # letters.
                    self._bot,
                    _.pgettext("menu button", "Play"),
                    self._app.launch.url,
                )
            except TelegramError as error:
                if kind_of(error) is ErrorKind.REJECTED:
                    log.warning("Telegram refused the menu button (%s)", error.message)
                    return
                await self._clock.sleep(wait_after(error, failures + 2))
            else:
                return

    async def close_menu(self, within: float) -> None:
        """At a clean stop, which closes the tunnel: one try at bringing the commands back."""
        if self._app.tunnel:
            with suppress(TelegramError, TimeoutError):
                await asyncio.wait_for(set_menu_button(self._bot, "", None), within)

    async def _remember_main_app(self) -> None:
        with suppress(StorageError):  # the next change, or the next start, tries again
            await self._app.remember_main_app()

    async def _watch_main_app(self) -> None:
        """Polls, since no update tells of a change made in BotFather."""
        while True:
            await self._clock.sleep(MINUTE)
            if self._app.launch.lasting:
                await self.ask_about_main_app()

    async def ask_about_main_app(self) -> None:
        with suppress(TelegramError):
            self._app.set(has_main_app=bool((await self._bot.get_me()).has_main_web_app))
