"""SQLite, through aiosqlite."""

import asyncio
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from storage.driver import Row, Statement, schema_version
from storage.errors import Conflict, InUse, StorageError

BUSY_SECONDS = 2.0
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def _dialect(sql: str) -> str:
    return sql.replace("$", "?")


@contextmanager
def translated(context: str = "the database failed") -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Conflict(str(error)) from None
    except sqlite3.Error as error:
        raise StorageError(f"{context}: {error}") from None
    except OSError as error:
        raise StorageError(f"{context}: {error.strerror}") from None


def _lock(path: Path) -> sqlite3.Connection:
    """Hold a second, empty database exclusively: a file lock that works on every system."""
    lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0.5, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(f"another rhum process is using {path}: stop it first") from None
        raise
    return lock


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read: a database holds players' hands."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


class SQLite:
    def __init__(self, connection: aiosqlite.Connection, resources: AsyncExitStack) -> None:
        self._connection, self._resources = connection, resources
        # One caller at a time, or a read would run inside another's open transaction.
        self._turn = asyncio.Lock()
        self.active = True

    @classmethod
    async def open(cls, path: Path, *, exclusive: bool = True) -> Self:
        with translated(f"cannot open the database {path} (check DATABASE_URL and its folder)"):
            async with AsyncExitStack() as resources:
                if not os.path.lexists(path):  # noqa: ASYNC240 - once, at start-up
                    create_private(path)
                # Finds a file that is no database before aiosqlite starts a thread for it.
                with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as trial:
                    trial.execute("SELECT count(*) FROM sqlite_master")
                if exclusive:
                    resources.callback(_lock(path).close)
                connection = await resources.enter_async_context(
                    aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
                )
                driver = cls(connection, resources)
                await schema_version(driver)
                for pragma in _PRAGMAS if exclusive else ():
                    await connection.execute_fetchall(f"PRAGMA {pragma}")
                driver._resources = resources.pop_all()
                return driver

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        with translated():
            async with self._turn:
                return list(await self._connection.execute_fetchall(_dialect(sql), args))

    async def transact(self, statements: Sequence[Statement]) -> None:
        with translated():
            async with self._turn:
                try:
                    await self._connection.execute("BEGIN IMMEDIATE")
                    for sql, args, must_hit in statements:
                        cursor = await self._connection.execute(_dialect(sql), args)
                        if must_hit and cursor.rowcount == 0:
                            raise Conflict("the row was changed or removed meanwhile")
                    await self._connection.commit()
                except BaseException:
                    # Whatever `in_transaction` says: a cancelled BEGIN may be yet to run.
                    await self._connection.rollback()
                    raise

    async def has_schema(self) -> bool:
        return bool(await self.fetch("SELECT 1 FROM sqlite_master WHERE name = 'meta'"))

    async def scrub(self) -> None:
        await self.fetch("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        self.active = False
        async with self._turn:
            await self._resources.aclose()
