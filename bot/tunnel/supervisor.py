"""Keeps a tunnel up, and tells the service where the live table is."""

import asyncio
import logging
import re
from pathlib import Path
from typing import NoReturn

from bot.config.settings import PAGE_PATH
from bot.service.clock import Clock
from bot.service.mini_app import MiniApp
from bot.tunnel.process import end_leftovers, running
from bot.tunnel.provider import Down, Provider

# Seconds without a connection. After BLIP the buttons go; after GIVE_UP the program is restarted,
# since a quick tunnel's name can die while the program goes on retrying it.
BLIP, GIVE_UP = 10, 90
LONGEST_WAIT = 120  # between two tries
STEADY = 300  # after a run this long, the back-off starts again from a second
_HOST_NAME = re.compile(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")
log = logging.getLogger(__name__)


class Supervisor:
    """It never looks the tunnel's name up, nor lets anyone else do so too early."""

    def __init__(
        self, kind: type[Provider], port: int, folder: Path, app: MiniApp, clock: Clock
    ) -> None:
        """`port` is the loopback port to lead to, and `folder` holds the program's record."""
        self._kind, self._port, self._folder = kind, port, folder
        self._app, self._clock = app, clock
        self._logged: set[str] = set()  # the causes of this outage
        app.tunnel = kind.title
        app.set(lasting=kind.lasting)

    async def run(self) -> NoReturn:
        wait = 1
        while True:
            began = self._clock.now()
            try:
                await self._run_program()
            except Down as cause:
                down = cause
            except Exception:
                log.exception("the tunnel could not be run")
                down = Down("an error in the bot: see its log")
            self._report(down)
            if self._clock.now() - began >= STEADY:
                wait = 1
            await self._clock.sleep(max(wait, down.wait))
            wait = min(2 * wait, LONGEST_WAIT)

    async def _run_program(self) -> NoReturn:
        # A standby that takes over on the same computer finds the killed process's tunnel.
        await asyncio.to_thread(end_leftovers, self._folder)
        provider = self._kind()
        await provider.check()
        command = [provider.path, *provider.arguments(self._port)]
        async with running(command, provider.environment(), provider.read, self._folder) as child:
            watching = asyncio.create_task(self._watch(provider))
            try:
                await asyncio.wait([watching, child.ending], return_when=asyncio.FIRST_COMPLETED)
            finally:
                watching.cancel()
                await asyncio.wait([watching])
            if not watching.cancelled():
                raise watching.result()
        raise provider.why_it_ended() or child.failure(provider.program)

    async def _watch(self, provider: Provider) -> Down:
        """Follows the running program. Returns why it should be ended, if that time comes."""
        clock = self._clock
        name, named_at, worked_at = "", 0.0, clock.now()
        while True:
            pause = 1.0
            try:
                current = await self._host_name(provider)
            except Down as down:
                if provider.needs_host:
                    worked_at = clock.now()
                if provider.needs_host or (name and clock.now() - worked_at >= BLIP):
                    self._report(down)
                if clock.now() - worked_at >= GIVE_UP:
                    return down
            else:
                worked_at = clock.now()
                if current != name:
                    name, named_at = current, worked_at
                if worked_at - named_at >= provider.warm_up:
                    self._publish(name)
                    pause = provider.check_every
            await clock.sleep(pause)

    @staticmethod
    async def _host_name(provider: Provider) -> str:
        if not _HOST_NAME.fullmatch(name := await provider.host_name()):
            raise Down(f"{provider.program} gives no usable address")
        return name

    def _publish(self, name: str) -> None:
        self._logged.clear()
        self._app.problem = ""
        self._app.set(url=f"https://{name}{PAGE_PATH}")

    def _report(self, down: Down) -> None:
        if down.cause not in self._logged:
            self._logged.add(down.cause)
            log.warning("the live table is down, and games go on in the chat: %s", down)
        self._app.problem = str(down)
        self._app.set(url=None)
