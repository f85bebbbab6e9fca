"""The stand-ins for the tunnels' programs, in a folder that is to be the whole of PATH."""

import json
import os
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from yarl import URL

from tests.support.hosts import eventually

SOURCE = Path(__file__).with_name("tunnel_programs.py")
on_posix = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are scripts")


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


class Programs:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "runs").touch()
        self.behave("well")
        for name in ("cloudflared", "tailscale"):
            self.install(name)

    def install(self, name):
        (self.folder / name).write_text(f"#!{sys.executable} -IS\n{SOURCE.read_text()}")
        (self.folder / name).chmod(0o755)

    def behave(self, mode):
        (self.folder / "mode.new").write_text(mode)
        (self.folder / "mode.new").replace(self.folder / "mode")

    @property
    def runs(self):
        lines = (self.folder / "runs").read_text().split("\n")[:-1]
        return [SimpleNamespace(**json.loads(line)) for line in lines]

    @property
    def alive(self):
        return sorted({run.pid for run in self.runs if is_alive(run.pid)})

    @property
    def starting(self):
        """Whether this process has started one that has not yet said what it will do."""
        noted = {run.pid for run in self.runs}
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                if child.pid not in noted and str(self.folder) in " ".join(child.cmdline()):
                    return True
        return False

    async def run(self, number):
        """Waits for a tunnel to be started. The first is 1."""
        await eventually(lambda: len(self.runs) >= number)
        return self.runs[number - 1]

    def reach(self, url):
        """Where on this machine a phone's request for that address would arrive."""
        [run] = [
            run
            for run in self.runs
            if getattr(run, "name", None) == URL(url).host and is_alive(run.pid)
        ]
        return f"http://127.0.0.1:{run.edge}"


@contextmanager
def stand_in_programs(folder):
    programs = Programs(folder)
    try:
        yield programs
    finally:
        for pid in programs.alive:
            with suppress(psutil.Error):
                if any(word.startswith(str(folder)) for word in psutil.Process(pid).cmdline()):
                    os.kill(pid, signal.SIGKILL)
