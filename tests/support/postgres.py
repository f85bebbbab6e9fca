"""A real PostgreSQL on loopback, started from the system's binaries in a temporary folder."""

import atexit
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import pytest

from tests.support.process import PATIENCE, free_port

PASSWORD = "open-sesame-7"
MISSING = "PostgreSQL's initdb is not installed: install PostgreSQL, or set POSTGRES_BIN"


def find_binaries():
    if given := os.environ.get("POSTGRES_BIN"):
        return Path(given)
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(re.search(r"[\d.]+", str(path))[0]), default=None)
    found = newest or shutil.which("initdb")
    return found and Path(found).resolve().parent


class Server:
    def __init__(self, binaries):
        self.binaries, self.port = binaries, free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="rhum-postgres-"))
        self._data, self._child = self._folder / "data", None
        self._how = {"cwd": self._folder}
        (self._folder / "password").write_text(PASSWORD)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._how["user"] = "nobody"
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        self.tool(
            *("initdb", "-D", self._data, "-U", "rhum", "--pwfile=password", "--no-sync"),
            *("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
        )
        self.start()

    def tool(self, name, *args, check=True):
        done = subprocess.run(
            [self.binaries / name, *map(str, args)], capture_output=True, text=True, **self._how
        )
        assert not (check and done.returncode), done.stderr
        return done

    def start(self):
        # Without fsync a commit still outlives the server's crash, though not the machine's.
        options = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off")
        with (self._folder / "log").open("a") as log:
            self._child = subprocess.Popen(
                [self.binaries / "postgres", "-D", self._data, "-p", str(self.port)]
                + [f"--{option}" for option in options],
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._how,
            )
        deadline = time.monotonic() + PATIENCE
        while self.tool("pg_isready", "-d", self.url("postgres"), check=False).returncode:
            alive = self._child.poll() is None and time.monotonic() < deadline
            assert alive, (self._folder / "log").read_text()
            time.sleep(0.02)

    def crash(self):
        """An immediate shutdown: no checkpoint, and the next start recovers from the log."""
        self._child.send_signal(signal.SIGQUIT)
        self._child.wait(PATIENCE)

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def url(self, name):
        return f"postgresql://rhum:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def sql(self, url, statement):
        return self.tool("psql", "-XAt", "-c", statement, url).stdout.strip()

    def empty_database(self):
        """The same one each time, wiped: a new one is hundreds of files to make and remove."""
        others = "FROM pg_stat_activity WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
        self.sql(
            self.url("postgres"),
            f"SELECT pg_terminate_backend(pid, 10000) {others};"
            "DROP SCHEMA public CASCADE; CREATE SCHEMA public",
        )
        return self.url("postgres")


@cache
def _shared():
    server = Server(find_binaries())
    atexit.register(server.remove)
    return server


@pytest.fixture
def postgres():
    """One server for each test process. A test that stops it starts it again."""
    if not find_binaries():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    return _shared()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'rhum.db'}"
    return request.getfixturevalue("postgres").empty_database()
