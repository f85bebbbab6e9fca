"""PostgreSQL, through asyncpg.

One connection holds the advisory lock and does all the writing, so a process that has lost
the lock cannot write. A session that is silent for SILENCE seconds is ended, which frees
the lock of a dead machine; the holder stops trusting it after LEASE seconds, which is sooner.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import asyncpg

from storage import lock_wait
from storage.driver import Row, Statement, schema_version
from storage.errors import Conflict, InUse, StorageError, Unreachable
from storage.postgres_connection import GONE, Connection, connect

LOCK = 0x5248554D  # "RHUM"
SILENCE, LEASE, PULSE = 7, 5, 1
_SESSION = {
    "idle_session_timeout": f"{SILENCE}s",
    "idle_in_transaction_session_timeout": f"{SILENCE}s",
    "tcp_user_timeout": f"{SILENCE}s",
    "tcp_keepalives_idle": f"{LEASE}s",
    "tcp_keepalives_interval": "1s",
    "lock_timeout": f"{lock_wait.SECONDS}s",
}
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
        self._lock_wait = lock_wait.LockWait()
        self._heard = time.monotonic()
        self._pulse: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, url: str, *, exclusive: bool = True) -> Self:
        driver = cls(await connect(url))
        try:
            # Not as the connection is made: a pooler would refuse them there.
            async with driver._session():
                await driver.connection.execute(
                    ";".join(f"SET {name}='{value}'" for name, value in _SESSION.items())
                )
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

    @asynccontextmanager
    async def _session(self, *, timed: bool = True) -> AsyncIterator[None]:
        """The connection, to one caller at a time."""
        async with self._turn:
            began = time.monotonic()
            try:
                async with asyncio.timeout(LEASE if timed else None):
                    if milliseconds := self._lock_wait.change():
                        await self.connection.execute(f"SET lock_timeout={milliseconds}")
                    yield
            except asyncpg.LockNotAvailableError:
                self._lock_wait.ran_out()
                raise StorageError("the database failed: another program has locked it") from None
            except (asyncpg.IntegrityConstraintViolationError, asyncpg.DataError) as error:
                # The kind alone: the text can quote a value.
                raise Conflict(type(error).__name__) from None
            except (*GONE, asyncpg.PostgresError) as error:
                if not isinstance(error, GONE) and not self.connection.is_closed():
                    # The first line alone: the detail after it can quote a row.
                    raise StorageError(f"the database failed: {error.args[0]}") from None
                # Whether a commit landed is unknown now. Only a fresh start can find out.
                self.connection.terminate()
                raise Unreachable("the connection to PostgreSQL was lost") from None
            self._heard = began

    @asynccontextmanager
    async def transaction(self, *, timed: bool = True) -> AsyncIterator[None]:
        async with self._session(timed=timed):
            try:
                await self.connection.execute("BEGIN")
                yield
                await self.connection.execute("COMMIT")
            except asyncio.CancelledError:
                # asyncpg's own transactions roll back here, and wait for ever on a silent server.
                self.connection.terminate()
                raise
            except Exception:
                await self.connection.execute("ROLLBACK")
                raise

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        # A caller that gives up must not leave a half-cancelled query on the shared connection.
        return await asyncio.shield(self._fetch(sql, args))

    async def _fetch(self, sql: str, args: Sequence[Any]) -> Sequence[Row]:
        async with self._session():
            try:
                return [tuple(row) for row in await self.connection.fetch(sql, *args)]
            except asyncpg.DataError:
                return []

    async def transact(self, statements: Sequence[Statement], *, timed: bool = True) -> None:
        async with self.transaction(timed=timed):
            for sql, args, must_hit in statements:
                if (await self.connection.execute(sql, *args)).endswith(" 0") and must_hit:
                    raise Conflict("the row was changed or removed meanwhile")

    async def has_schema(self) -> bool:
        [[found]] = await self.fetch("SELECT to_regclass('meta') IS NOT NULL")
        return bool(found)

    async def watch(self) -> None:
        """The server ends the session."""

    async def scrub(self) -> bool:
        return True  # autovacuum does it

    async def close(self) -> None:
        if self._pulse:
            self._pulse.cancel()
        try:
            # Waiting for the server's goodbye means that the lock is free when this returns.
            with suppress(*GONE, asyncpg.PostgresError):
                async with asyncio.timeout(LEASE), self._turn:
                    await self.connection.close()
        finally:
            self.connection.terminate()
