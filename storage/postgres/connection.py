"""A PostgreSQL session of our own, or the reason why there is none.

psycopg's blocking interface runs in a thread, because its async one refuses the event loop that
Windows needs for the reviews' subprocess.
"""

import asyncio
import os
import re
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import certifi
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from storage.errors import StorageError, Unreachable
from storage.threads import in_daemon_thread

T = TypeVar("T")
Blocking = psycopg.Connection[TupleRow]

OLDEST = 14  # the first version with idle_session_timeout
CONNECT_SECONDS = 5
POOL_WAIT = 3  # seconds
_INVALID = "DATABASE_URL is not a valid PostgreSQL address"


class Connection:
    """A psycopg connection and the thread that uses it, for one caller at a time."""

    def __init__(self, blocking: Blocking) -> None:
        self._blocking = blocking
        # A second handle on the socket: shutting it down frees a thread that waits on the first.
        self._socket = socket.fromfd(blocking.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        self._thread = ThreadPoolExecutor(1, "postgres")
        self._job: Future[Any] | None = None
        self._terminated = False

    async def run(self, work: Callable[[Blocking], T]) -> T:
        """Cancelling it ends the connection, since the server may never answer again."""
        if self._terminated:
            raise psycopg.OperationalError("the connection is closed")
        job = self._thread.submit(work, self._blocking)
        self._job = job
        try:
            return await asyncio.wrap_future(job)
        except asyncio.CancelledError:
            self.terminate()
            raise

    def is_closed(self) -> bool:
        """Notices at once that the server has ended an idle session, and waits for nothing."""
        if not self._terminated and (self._job is None or self._job.done()):
            try:
                for _ in range(2):  # the server's last message, then the end of the stream
                    self._blocking.pgconn.consume_input()
            except psycopg.OperationalError:
                self.terminate()
        return self._terminated

    def terminate(self) -> None:
        if not self._terminated:
            self._terminated = True
            with self._socket, suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._thread.submit(self._blocking.close)
            self._thread.shutdown(wait=False)


async def connect(address: str) -> Connection:
    """Refuses a server that is too old, and a pooler that would share the session."""
    options = _options(address)
    try:
        connection = await _open(options)
        try:
            async with asyncio.timeout(CONNECT_SECONDS + POOL_WAIT):
                await _check_server(connection, options)
        except BaseException:
            connection.terminate()
            raise
    except psycopg.ProgrammingError as error:
        raise StorageError(f"DATABASE_URL cannot be used: {error}") from None
    except (TimeoutError, psycopg.errors.ConnectionTimeout):
        raise _unreachable("no answer in time; connect_timeout sets how long to wait") from None
    except psycopg.Error as error:
        # libpq gives no code for a failure to connect, so any of them may pass.
        cause = " ".join(str(error).removeprefix("connection failed: ").split())
        raise _unreachable(cause) from None
    except UnicodeError:
        raise StorageError(_INVALID) from None
    return connection


def _unreachable(cause: str) -> Unreachable:
    return Unreachable(f"cannot reach PostgreSQL ({cause}): check DATABASE_URL and the server")


def _options(address: str) -> dict[str, Any]:
    """The address as libpq's keywords, with the bot's defaults."""
    try:
        given: dict[str, Any] = conninfo_to_dict(address)
    except (psycopg.ProgrammingError, UnicodeError) as error:
        # Only an unknown keyword is named: libpq's other complaints can quote the password.
        unknown = re.match(r'invalid (?:URI query parameter:|connection option) "\w+"', str(error))
        raise StorageError(f"{_INVALID}: {unknown[0]}" if unknown else _INVALID) from None
    for port in filter(None, given.get("port", "").split(",")):
        # Where the host was left out, this is the password, and libpq would quote it.
        if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
            raise StorageError(f"{_INVALID}: its port must be a number from 1 to 65535")
    if given.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        if given.setdefault("sslmode", os.environ.get("PGSSLMODE", "verify-full")) != "verify-full":
            raise StorageError("in DATABASE_URL, sslrootcert=system needs sslmode=verify-full")
        # The OpenSSL in psycopg's wheel does not know where this system keeps its roots.
        given["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    defaults = {
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or CONNECT_SECONDS,
        "fallback_application_name": "rhum",
    }
    return defaults | given | {"client_encoding": "UTF8"}


async def _open(options: dict[str, Any]) -> Connection:
    # A RawCursor takes $1, $2… as they are written for both databases.
    dial = partial(psycopg.connect, autocommit=True, cursor_factory=psycopg.RawCursor, **options)
    return Connection(await in_daemon_thread(dial))


async def _check_server(connection: Connection, options: dict[str, Any]) -> None:
    info = await connection.run(lambda blocking: blocking.info)
    if info.server_version < OLDEST * 10_000:
        raise StorageError(f"this PostgreSQL is too old: use version {OLDEST} or later")
    if info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise StorageError("the database cannot hold every name: make one in UTF8")
    ours = {await connection.run(_backend_pid) for _ in range(2)}
    # A pooler makes up the process id that it greets us with.
    if ours != {info.backend_pid} and await _is_shared(connection, ours, options):
        raise StorageError(
            "DATABASE_URL leads to a pooler in transaction mode, which cannot hold the bot's "
            "lock: use session mode, or connect directly"
        )


async def _is_shared(connection: Connection, ours: set[int], options: dict[str, Any]) -> bool:
    """Whether our session changes between transactions, or is lent to another client."""
    # If another client gets no session while ours is idle, ours is not for lending.
    with suppress(TimeoutError, psycopg.Error):
        async with asyncio.timeout(POOL_WAIT):
            other = await _open(options)
            try:
                if await other.run(_backend_pid) in ours:
                    return True
                ours.add(await connection.run(_backend_pid))
            finally:
                other.terminate()
    return len(ours) > 1


def _backend_pid(blocking: Blocking) -> int:
    # Not prepared, or it would stay behind in a session that others use.
    [(pid,)] = blocking.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)
