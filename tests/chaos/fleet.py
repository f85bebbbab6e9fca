"""The bot's processes, and what is done to them."""

import asyncio
import signal
import time
from collections import defaultdict

from tests.chaos.evidence import Outage
from tests.support.process import PATIENCE, RUNNING, Process, free_port

WAITING = "standby:"


class Fleet:
    """On SQLite one process; on PostgreSQL an active one and a standby."""

    def __init__(self, folder, env, server):
        self._folder, self._env, self._server = folder, env, server
        self._all, self._addresses = [], {}
        self._active = self._standby = None
        # One for all, as behind a proxy. At a new address the bot draws every live message again,
        # which would mend any that a kill had left stale.
        self.public_url = None
        self.kills, self.outages = 0, []
        self.recoveries = defaultdict(list)  # seconds until a process serves again, by cause

    @property
    def log(self):
        return [line for process in self._all for line in process.lines]

    def address(self):
        """That of the active process, to which a proxy would lead."""
        return self._addresses[self._active]

    async def _spawn(self):
        port = free_port()
        address = f"http://127.0.0.1:{port}"
        self.public_url = self.public_url or address
        own = {"PORT": str(port), "PUBLIC_URL": self.public_url}
        self._all.append(await Process.start(self._folder, self._env | own, "run"))
        self._addresses[self._all[-1]] = address
        return self._all[-1]

    async def start(self):
        self._active = await self._spawn()
        await self._active.says(RUNNING)
        await self._add_standby()

    async def _add_standby(self):
        if self._server:
            self._standby = await self._spawn()
            await self._standby.says(WAITING)

    async def close(self):
        for process in self._all:
            await process.kill()

    async def _replace(self, cause, number):
        old = self._active
        assert old.status is None, f"the bot stopped by itself:\n{old.output}"
        served = self._standby.count(RUNNING) if self._standby else 0
        began = time.time()
        old.send(number)
        if not self._standby:
            await old.ended()
        self._active = self._standby or await self._spawn()
        await self._active.says(RUNNING, served + 1)
        self.outages.append(Outage(began, time.time()))
        self.recoveries[cause].append(time.time() - began)
        if number == signal.SIGTERM:
            assert await old.ended() == 0, old.output
        await old.kill()
        await self._add_standby()

    async def kill(self):
        self.kills += 1
        await self._replace("kill -9", signal.SIGKILL)

    async def kill_twice(self, after):
        """The second kill meets a process that is starting, or still catching up."""
        self.kills += 1
        began = time.time()
        await self._active.kill()
        self._active = await self._spawn()
        await asyncio.sleep(after)
        self.outages.append(Outage(began, time.time()))
        await self.kill()

    async def stop_cleanly(self):
        await self._replace("SIGTERM", signal.SIGTERM)

    async def freeze(self):
        """As when a machine dies: its connection stays open, and says nothing more."""
        await self._replace("frozen process", signal.SIGSTOP)

    async def restart_database(self):
        served = {process: process.count(RUNNING) for process in (self._active, self._standby)}
        crashed = time.time()
        await asyncio.to_thread(self._server.crash)
        await asyncio.to_thread(self._server.start)
        began = time.monotonic()
        async with asyncio.timeout(PATIENCE):
            while not (winners := [p for p, before in served.items() if p.count(RUNNING) > before]):
                assert all(p.status is None for p in served), "the restart ended a process"
                await asyncio.sleep(0.01)
        self.outages.append(Outage(crashed, time.time()))
        self.recoveries["database back"].append(time.monotonic() - began)
        [self._active], [self._standby] = winners, served.keys() - winners
