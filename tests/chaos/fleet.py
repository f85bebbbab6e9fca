"""The bot's processes, and what is done to them."""

import asyncio
import signal
import time
from collections import defaultdict

from tests.support.process import PATIENCE, RUNNING, Process, free_port

WAITING = "standby:"


class Fleet:
    """On SQLite one process; on PostgreSQL an active one and a standby."""

    def __init__(self, folder, env, server):
        self._folder, self._env, self._server = folder, env, server
        self._all, self._addresses = [], {}
        self._active = self._standby = None
        self.kills = 0
        self.recoveries = defaultdict(list)  # seconds until a process serves again, by cause

    @property
    def log(self):
        return [line for process in self._all for line in process.lines]

    def public_url(self):
        """That of the active process, to which a proxy would lead."""
        return self._addresses[self._active]

    async def _spawn(self):
        port = free_port()
        own = {"PORT": str(port), "PUBLIC_URL": f"http://127.0.0.1:{port}"}
        self._all.append(await Process.start(self._folder, self._env | own, "run"))
        self._addresses[self._all[-1]] = own["PUBLIC_URL"]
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
        began = time.monotonic()
        old.send(number)
        if not self._standby:
            await old.ended()
        self._active = self._standby or await self._spawn()
        await self._active.says(RUNNING, served + 1)
        self.recoveries[cause].append(time.monotonic() - began)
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
        await self._active.kill()
        self._active = await self._spawn()
        await asyncio.sleep(after)
        await self.kill()

    async def stop_cleanly(self):
        await self._replace("SIGTERM", signal.SIGTERM)

    async def freeze(self):
        """As when a machine dies: its connection stays open, and says nothing more."""
        await self._replace("frozen process", signal.SIGSTOP)

    async def restart_database(self):
        served = {process: process.count(RUNNING) for process in (self._active, self._standby)}
        await asyncio.to_thread(self._server.crash)
        await asyncio.to_thread(self._server.start)
        began = time.monotonic()
        async with asyncio.timeout(PATIENCE):
            while not (winners := [p for p, before in served.items() if p.count(RUNNING) > before]):
                assert all(p.status is None for p in served), "the restart ended a process"
                await asyncio.sleep(0.01)
        self.recoveries["database back"].append(time.monotonic() - began)
        [self._active], [self._standby] = winners, served.keys() - winners
