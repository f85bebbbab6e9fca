"""One running process: it takes the database, or waits for it, and serves until stopped."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random, SystemRandom

from bot.chat.api.admins import Admins
from bot.chat.api.client import make_bot
from bot.chat.application import Application, Status, connect
from bot.service.clock import Clock, SystemClock
from bot.service.service import Service
from bot.settings import BadSetting, Settings
from bot.web.server import WebServer
from storage.address import parse_address
from storage.errors import InUse, Unreachable
from storage.store import Store

LOCK_CHECK = 0.5  # seconds
log = logging.getLogger(__name__)


class Host:
    def __init__(
        self, settings: Settings, clock: Clock | None = None, rng: Random | None = None
    ) -> None:
        self._settings = settings
        self._clock, self._rng = clock or SystemClock(), rng or SystemRandom()
        self._secret = settings.webhook_secret or secrets.token_urlsafe(32)
        self._bot, self._request = make_bot(settings.bot_token, settings.telegram_api_url)
        self.status = Status()

    async def run(self, on_ready: Callable[[str], None]) -> None:
        """Until cancelled. `on_ready` is given the bot's username each time it becomes active."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._request.shutdown)
            store = await self._try_database(starting=True)
            try:
                if port := self._settings.port:
                    await self._listen(port, stack)
                await connect(self._bot, self._clock)
                while True:
                    if store:
                        await self._serve(store, on_ready)
                        await store.close()
                    await asyncio.sleep(LOCK_CHECK)
                    store = await self._try_database(starting=False)
            finally:
                if store:
                    await store.close()

    async def _listen(self, port: int, stack: AsyncExitStack) -> None:
        server = WebServer(self.status, self._settings.webhook_url)
        stack.push_async_callback(server.close)
        try:
            await server.open(self._settings.host, port)
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", None) or "not an address of this machine"
            raise BadSetting(
                f"cannot listen on {self._settings.host}:{port} ({why}): change HOST or PORT"
            ) from None

    async def _try_database(self, starting: bool) -> Store | None:
        url, before = self._settings.database_url, self.status.otherwise
        try:
            return await Store.open(url)
        except InUse:
            if isinstance(parse_address(url), Path):
                raise
            self.status.otherwise = "standby"
            if before != "standby":
                log.info("standby: another process is active on this database")
        except Unreachable as error:
            if starting:
                raise
            self.status.otherwise = "no database"
            if before != "no database":
                log.warning("%s", error)
        return None

    async def _serve(self, store: Store, on_ready: Callable[[str], None]) -> None:
        """Returns when this process is no longer the active one."""

        def ready() -> None:
            self.status.app = app
            on_ready(self._bot.username)

        async def watch() -> None:
            while store.driver.active:  # noqa: ASYNC110 - a lease runs out with no event
                await asyncio.sleep(LOCK_CHECK)
            raise Unreachable("lost the database's lock")

        self._request.may_send = lambda: store.driver.active
        tasks = []
        try:
            pauses, admins = self._settings.send_limits, Admins(self._bot, self._clock)
            service = await Service.on(store, self._clock, self._rng, pauses, admins.include)
            app = Application(self._bot, service, self._settings, self._secret)
            tasks = [asyncio.create_task(work) for work in (app.run(ready), watch())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except Unreachable as error:
            log.warning("%s: this process stops serving until it has the lock again", error)
        finally:
            self.status.app, self.status.otherwise = None, "no database"
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
