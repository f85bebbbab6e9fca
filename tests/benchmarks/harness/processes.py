"""The bot and the baseline, each in a process of its own. Their costs are read from Linux."""

import asyncio
import os
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from bot.config.settings import NAMES

ROOT = Path(__file__).parents[3]


class Process:
    def __init__(self, pid, start_up):
        self.pid = pid
        self.start_up = start_up  # seconds until it first asked for updates

    def cpu(self):
        """Seconds of all its threads, in user and kernel mode."""
        return time.clock_gettime(~self.pid << 3 | 2)  # as clock_getcpuclockid(3) makes it

    def peak_megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6

    async def at_rest(self):
        """Wait for what the last taps left to do, and return the CPU time so far."""
        async with asyncio.timeout(60):
            while True:
                before = self.cpu()
                await asyncio.sleep(0.05)
                if self.cpu() - before < 0.0002:
                    return self.cpu()


@asynccontextmanager
async def _running(tg, arguments, settings):
    inherited = {name: value for name, value in os.environ.items() if name not in NAMES}
    own = {"BOT_TOKEN": tg.token, "TELEGRAM_API_URL": tg.url, "NO_PROXY": "127.0.0.1"}
    environment = inherited | own | {"no_proxy": "127.0.0.1", "PYTHONPATH": str(ROOT)} | settings
    # In an empty folder, so that it meets no `.env`.
    with TemporaryDirectory() as folder, TemporaryFile("w+") as log:
        await tg.wait_for(lambda: not tg.polling)
        began = time.perf_counter()
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-m", *arguments, cwd=folder, env=environment, stdout=log, stderr=log
        )
        try:
            await tg.wait_for(lambda: tg.polling, within=60)
            yield Process(child.pid, time.perf_counter() - began)
        finally:
            if child.returncode is None:
                child.terminate()
            await child.wait()
            log.seek(0)
            if trouble := re.search(r"^.*(ERROR|WARNING|Traceback|rhum:)[\s\S]*", log.read(), re.M):
                raise RuntimeError(f"{arguments[0]} was in trouble:\n{trouble[0][:3000]}")


def running_bot(tg, database, **others):
    settings = {"DATABASE_URL": f"sqlite:///{database}", "SEND_LIMITS": "off", "BACKUPS": "off"}
    settings |= {name.upper(): str(value) for name, value in others.items()}
    return _running(tg, ("bot", "run"), settings)


def running_baseline(tg):
    return _running(tg, ("tests.benchmarks.harness.baseline",), {})


def stolen():
    """The seconds of CPU that this virtual machine has been kept waiting for, by its host."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")
