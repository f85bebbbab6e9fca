"""`rhum` as a real process, with everything that it prints."""

import asyncio
import os
import random
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.config.settings import NAMES
from bot.demo.waiting import Notifier

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
RUNNING = "is running. Ctrl-C"


def free_port():
    """Below the range of outgoing connections, so that it stays free while its server is down."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with socket.socket() as trial, suppress(OSError):
            trial.bind(("127.0.0.1", port))
            return port


def environment(tg=None, **settings):
    """Never the developer's settings, and never the real Telegram."""
    env = {name: value for name, value in os.environ.items() if name not in NAMES}
    env |= {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "TELEGRAM_API_URL": "http://127.0.0.1:9"}
    if tg:
        env |= {"TELEGRAM_API_URL": tg.url, "BOT_TOKEN": tg.token, "SEND_LIMITS": "off"}
    return env | {name.upper(): str(value) for name, value in settings.items()}


class Process:
    def __init__(self, child):
        self._child, self._notifier = child, Notifier()
        self.lines = []  # of standard output and standard error together
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, folder, env, *args, program=("-m", "bot"), stdin=None):
        return cls(
            await asyncio.create_subprocess_exec(
                *(sys.executable, *program, *args),
                cwd=folder,
                env=env,
                stdin=asyncio.subprocess.DEVNULL if stdin is None else stdin,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                start_new_session=True,  # away from the terminal in which the tests run
            )
        )

    async def _read(self):
        async for line in self._child.stdout:
            self.lines.append(line.decode().rstrip())
            self._notifier.notify()
        await self._child.wait()
        self._notifier.notify()

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def status(self):
        return self._child.returncode

    def children(self):
        """Each one's id and command. On Linux only."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"\nPPid:\t{self._child.pid}\n" in (folder / "status").read_text():
                    found[int(folder.name)] = (folder / "cmdline").read_text()
        return found

    def count(self, text):
        return sum(text in line for line in self.lines)

    async def says(self, text, times=1):
        await self._notifier.until(
            lambda: self.count(text) >= times or self._reader.done(),
            PATIENCE,
            lambda: f"no {text!r} in:\n{self.output}",
        )
        assert self.count(text) >= times, f"it ended without {text!r}:\n{self.output}"

    def send(self, number):
        if self.status is None:
            with suppress(ProcessLookupError):
                os.kill(self._child.pid, number)

    async def ended(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
        return self.status

    async def kill(self):
        self.send(signal.SIGKILL)
        await self.ended()


@asynccontextmanager
async def rhum(folder, env, *args, **how):
    process = await Process.start(folder, env, *args, **how)
    try:
        yield process
    finally:
        await process.kill()
