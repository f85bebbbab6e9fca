"""One running process: it takes the database, or waits for it, and serves until stopped."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random, SystemRandom

from bot.chat.api.client import make_bot
from bot.chat.api.members import Admins, Members
from bot.chat.application import Application, Status, connect
from bot.chat.limits import Limits
from bot.config.proxies import proxy_for
from bot.config.settings import BadSetting, Settings
from bot.service.admin.recovery import recover
from bot.service.clock import Clock, SystemClock
from bot.service.events import MiniAppChanged
from bot.service.maintenance.upgrade import finish_upgrade
from bot.service.mini_app import Launch
from bot.service.people.links import new_link
from bot.service.policy import policy_of
from bot.service.service import Service
from bot.tunnel import PROVIDERS
from bot.tunnel.process import end_leftovers
from bot.tunnel.supervisor import Supervisor
from bot.web.live_table.assets import Messenger
from bot.web.live_table.reachability import problem_at
from bot.web.live_table.sockets import Sockets
from bot.web.server import WebServer
from storage.driver import Driver, migrations, schema_version
from storage.errors import InUse, Replaced, Unreachable
from storage.sqlite.backups import Backup, back_up_if_outdated
from storage.startup import Owner, check_owner, claim, looking_at, open_writable
from storage.store import Store

LOCK_CHECK = 0.5  # seconds
PUBLIC_URL_TRIES = (1, 10, 30)  # seconds before each try. A new certificate takes a while
log = logging.getLogger(__name__)


class Host:
    def __init__(
        self,
        settings: Settings,
        clock: Clock | None = None,
        rng: Random | None = None,
        move_to: str = "",
        messenger: Messenger | None = None,
    ) -> None:
        """`move_to` is the username of a bot that may take over another bot's database."""
        self._settings, self._move_to = settings, move_to.removeprefix("@").lower()
        self._address = settings.database
        self._clock, self._rng = clock or SystemClock(), rng or SystemRandom()
        self._secret = settings.webhook_secret or secrets.token_urlsafe(32)
        self._bot, self._request = make_bot(
            settings.bot_token, settings.telegram_api_url, proxy_for(settings)
        )
        self._folder = self._address.parent if isinstance(self._address, Path) else Path()
        self._tunnel_port: int | None = None
        self.status, self._limits = Status(), Limits(self._clock)
        self._web = WebServer(self.status, settings, messenger or Messenger(), self._limits)
        self.database_is_new = self.has_owner = self.offers_owner_link = False
        self.before_upgrade: Backup | None = None
        self.on_progress: Callable[[str], None] = log.info  # of an upgrade
        self.on_live_table: Callable[[Launch], None] = lambda _: None  # at each change
        self.owner_link = ""  # the start parameter of the link offered while there is no owner

    async def run(self, on_ready: Callable[[str], None]) -> None:
        """Serve until cancelled. `on_ready` gets the bot's username each time it becomes active."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._request.shutdown)
            await asyncio.to_thread(end_leftovers, self._folder)
            driver = await self._try_database(starting=True)
            try:
                stack.push_async_callback(self._web.close)
                await self._listen("HOST or PORT", self._settings.host, self._settings.port)
                await self._listen(
                    "METRICS_HOST or METRICS_PORT",
                    self._settings.metrics_address,
                    self._settings.metrics_port,
                )
                if self._settings.uses_tunnel:
                    self._tunnel_port = await self._web.open_for_tunnel()
                await connect(self._bot, self._clock)
                if not driver and not self._may_move:
                    await self._check_as_standby()
                while True:
                    if driver:
                        await self._serve(driver, on_ready)
                        if isinstance(self._address, Path):
                            # A SQLite file has no standby to wait for.
                            raise Replaced(self._address)
                    await asyncio.sleep(LOCK_CHECK)
                    driver = await self._try_database(starting=False)
            finally:
                if driver:
                    await driver.close()

    @property
    def _owner(self) -> Owner:
        return Owner(self._bot.id, self._bot.username)

    @property
    def _may_move(self) -> bool:
        return self._move_to == self._bot.username.lower()

    async def _check_as_standby(self) -> None:
        """Check now that the token is the database's, and not when this standby is needed."""
        with suppress(Unreachable):
            async with looking_at(self._address) as driver:
                await check_owner(driver, self._owner)

    async def _listen(self, names: str, host: str, port: int | None) -> None:
        if port is None:
            return
        try:
            await self._web.open(host, port)
        except (OSError, UnicodeError) as error:
            why = getattr(error, "strerror", None) or "not an address of this machine"
            raise BadSetting(f"cannot listen on {host}:{port} ({why}): change {names}") from None

    async def _try_database(self, starting: bool) -> Driver | None:
        before = self.status.otherwise
        try:
            return await open_writable(self._address)
        except InUse:
            if isinstance(self._address, Path):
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

    async def _check_public_url(self) -> None:
        """Warn if PUBLIC_URL fails. Only warn: a machine often cannot reach its own address."""
        for wait in PUBLIC_URL_TRIES:
            await self._clock.sleep(wait)
            if (problem := await problem_at(self._settings.live_table_url)) is None:
                return
        log.warning("from here, PUBLIC_URL does not lead to the live table: %s", problem)

    def _place_live_table(self, service: Service) -> Supervisor | None:
        """Gives the live table its address, or a tunnel. Only the active process runs one."""
        if url := self._settings.live_table_url:
            service.mini_app.set(url=url, lasting=True)
        if self._tunnel_port is None:
            return None
        kind = PROVIDERS[self._settings.tunnel]
        return Supervisor(kind, self._tunnel_port, self._folder, service.mini_app, self._clock)

    async def _serve(self, driver: Driver, on_ready: Callable[[str], None]) -> None:
        """Serve until this process is no longer the active one, then close the database."""

        def ready() -> None:
            self.status.app = app
            if self._settings.public_url or tunnel:
                self._web.sockets = Sockets(app, self._settings.bot_token, self._limits)
            if self._settings.public_url:
                tasks.append(asyncio.create_task(self._check_public_url()))
            if tunnel:
                tasks.append(asyncio.create_task(tunnel.run()))
            on_ready(self._bot.username)
            self.on_live_table(service.mini_app.launch)
            service.events.subscribe(
                MiniAppChanged, lambda _: self.on_live_table(service.mini_app.launch)
            )

        async def watch() -> None:
            while driver.active:  # noqa: ASYNC110 - a lease runs out with no event
                await asyncio.sleep(LOCK_CHECK)
            if isinstance(self._address, str):
                raise Unreachable("lost the database's lock")

        self._request.may_send = lambda: driver.active
        store = Store(driver)
        tasks: list[asyncio.Task[None]] = []
        try:
            self.database_is_new = not await driver.has_schema()
            policy = policy_of(self._settings)
            if not self._may_move:
                await check_owner(driver, self._owner)
            if 0 < await schema_version(driver) < len(migrations()):
                self.on_progress("Upgrading the database. If this is stopped, it loses nothing.")
            self.before_upgrade = await back_up_if_outdated(
                driver, policy.backups, self._clock.date()
            )
            await claim(driver, self._owner, move=self._may_move)
            await finish_upgrade(store, self._clock, self.on_progress)
            members = Members(self._bot, self._clock)
            paced, admins = self._settings.send_limits, Admins(self._bot, self._clock)
            service = await Service.on(
                store, self._clock, self._rng, paced, admins.include, policy, members
            )
            tunnel = self._place_live_table(service)
            leftovers = await recover(service)
            self.has_owner, self.owner_link = bool(await service.owners.ids()), ""
            if self.offers_owner_link and not self.has_owner:
                self.owner_link = await new_link(store, "owner", self._clock.date())
            app = Application(self._bot, service, self._settings, self._secret, self._limits)
            await app.restore_notices.clear_away(leftovers)
            tasks += [asyncio.create_task(work) for work in (app.run(ready), watch())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if isinstance(self._address, Path) and not driver.active:
                self._request.may_send = lambda: True  # no other process can have taken over
                await app.tell_owners_database_gone()
                self._request.may_send = lambda: False
            done.pop().result()
        except Unreachable as error:
            log.warning("%s: this process stops serving until it has the lock again", error)
        finally:
            self.status.app, self.status.otherwise = None, "no database"
            if sockets := self._web.sockets:
                self._web.sockets = None
                sockets.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await store.close()
