"""PostgreSQL, through psycopg.

One connection holds the advisory lock and does all the writing, so a process that has lost
the lock cannot write. A session that is silent for SILENCE seconds is ended, which frees
the lock of a dead machine; the holder stops trusting it after LEASE seconds, which is sooner.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

import psycopg

from storage.driver import LOCK_WAIT, LockWait, Row, Statement, schema_version
from storage.errors import Conflict, InUse, StorageError, Unreachable
from storage.postgres.connection import Blocking, Connection, connect

T = TypeVar("T")
LOCK = 0x5248554D  # "RHUM"
SILENCE, LEASE, PULSE = 7, 5, 1
_SESSION = {
    "idle_session_timeout": f"{SILENCE}s",
    "idle_in_transaction_session_timeout": f"{SILENCE}s",
    "tcp_user_timeout": f"{SILENCE}s",
    "tcp_keepalives_idle": f"{LEASE}s",
    "tcp_keepalives_interval": "1s",
    "lock_timeout": f"{LOCK_WAIT}s",
}
_UNSTORABLE = (psycopg.DataError, UnicodeEncodeError)
# The idle timeouts do not run while the server waits for the rest of a statement, so whoever
# wants the lock ends such a session. A COPY may only be slow: that is left to the keepalives.
_END_SILENT_HOLDER = """
    SELECT pg_terminate_backend(pid, 1000) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (0, $1, 1) AND granted
      AND datname = current_database() AND wait_event_type = 'Client' AND query NOT LIKE 'COPY%'
      AND state_change < clock_timestamp() - make_interval(secs => $2)
"""
IS_HELD = f"""
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (0, {LOCK}, 1) AND granted
      AND datname = current_database()
"""


class Postgres:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._turn = asyncio.Lock()
        self._lock_wait = LockWait()
        self._heard = time.monotonic()
        self._pulse: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str, *, exclusive: bool = True) -> Self:
        driver = cls(await connect(url))
        try:
            # Not as the connection is made: a pooler would refuse them there.
            settings = ";".join(f"SET {name}='{value}'" for name, value in _SESSION.items())
            await driver.run(lambda blocking: blocking.execute(settings))
            if exclusive:
                await driver._take_lock()
            await schema_version(driver)
        except BaseException:
            await driver.close()
            raise
        return driver

    @property
    def active(self) -> bool:
        return not self.connection.is_closed() and time.monotonic() - self._heard < LEASE

    async def _take_lock(self) -> None:
        with suppress(StorageError):  # a server that forbids it still has its timeouts
            await self.fetch(_END_SILENT_HOLDER, LOCK, SILENCE)
        [[locked]] = await self.fetch("SELECT pg_try_advisory_lock($1)", LOCK)
        if not locked:
            raise InUse("another rhum process is using this database: stop it first")
        self._pulse = asyncio.create_task(self._keep_alive())

    async def _keep_alive(self) -> None:
        while not self.connection.is_closed():
            await asyncio.sleep(PULSE)
            with suppress(StorageError):
                await self.fetch("SELECT 1")

    async def run(self, work: Callable[[Blocking], T], *, timed: bool = True) -> T:
        """Give the connection to one caller at a time. An answer renews the lease."""
        async with self._turn:
            began = time.monotonic()
            try:
                async with asyncio.timeout(LEASE if timed else None):
                    if milliseconds := self._lock_wait.change():
                        setting = f"SET lock_timeout={milliseconds}"
                        await self.connection.run(lambda blocking: blocking.execute(setting))
                    result = await self.connection.run(work)
            except psycopg.errors.LockNotAvailable:
                self._lock_wait.ran_out()
                raise StorageError("the database failed: another program has locked it") from None
            except (psycopg.IntegrityError, *_UNSTORABLE) as error:
                # The kind alone: the text can quote a value.
                raise Conflict(type(error).__name__) from None
            except (TimeoutError, psycopg.Error) as error:
                if isinstance(error, psycopg.Error) and not self.connection.is_closed():
                    # The first line alone: the detail after it can quote a row.
                    cause = str(error).partition("\n")[0]
                    raise StorageError(f"the database failed: {cause}") from None
                # Whether a commit landed is unknown now. Only a fresh start can find out.
                self.connection.terminate()
                raise Unreachable("the connection to PostgreSQL was lost") from None
            self._heard = began
            return result

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        def read(blocking: Blocking) -> Sequence[Row]:
            try:
                cursor = blocking.execute(sql, args)
            except _UNSTORABLE:
                return []
            return cursor.fetchall() if cursor.description else []

        # A caller that gives up must not end the connection, which all callers share.
        reading = asyncio.create_task(self.run(read))
        # Its error is then nobody's, and asyncio would log it with a traceback.
        reading.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(reading)

    async def transact(self, statements: Sequence[Statement], *, timed: bool = True) -> None:
        def write(blocking: Blocking) -> None:
            with blocking.transaction(), blocking.cursor() as cursor:
                for sql, args, must_hit in statements:
                    if cursor.execute(sql, args).rowcount == 0 and must_hit:
                        raise Conflict("the row was changed or removed meanwhile")

        await self.run(write, timed=timed)

    async def has_schema(self) -> bool:
        [[found]] = await self.fetch("SELECT to_regclass('meta') IS NOT NULL")
        return bool(found)

    async def watch(self) -> None:
        """Nothing to do: the server ends the sessions of a database that is dropped."""

    async def scrub(self) -> bool:
        return True  # autovacuum does it

    async def close(self) -> None:
        if self._pulse:
            self._pulse.cancel()
        try:
            with suppress(TimeoutError, psycopg.Error):
                async with asyncio.timeout(LEASE), self._turn:
                    await self.connection.run(_sign_off)
        finally:
            self.connection.terminate()


def _sign_off(blocking: Blocking) -> None:
    # Closing waits for no answer, and the next process must find the lock free.
    blocking.execute("SELECT pg_advisory_unlock_all()")
    blocking.close()
