"""SQLite, through aiosqlite."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from storage.driver import LOCK_WAIT, LockWait, Row, Statement
from storage.errors import Conflict, Replaced, StorageError
from storage.sqlite.files import beside, create_private, lock, reading, translated, version_of

_PRAGMAS = (
    "fullfsync=ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "cache_size=-500",  # in KB. Tables in play are cached above, and the system caches the file
)
_EMPTY_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
# Places in a database's header: https://www.sqlite.org/fileformat.html#the_database_header
_JOURNAL, _USER_VERSION = slice(18, 20), slice(60, 64)
_WAL = b"\2\2"


def _dialect(sql: str) -> str:
    return sql.replace("$", "?")


class _Connection(sqlite3.Connection):
    def executemany(self, begin: str, statements: Iterable[Any], /) -> sqlite3.Cursor:
        """Run whole statements, as one transaction.

        Each call of aiosqlite's is a trip to its thread, which costs more than a statement does.
        It has no call for a transaction, so this one, which takes a list, is put to that use.
        """
        with self:
            cursor = self.execute(begin)
            for sql, args, must_hit in statements:
                if cursor.execute(_dialect(sql), args).rowcount == 0 and must_hit:
                    raise Conflict("the row was changed or removed meanwhile")
        return cursor


class SQLite:
    def __init__(self, path: Path, connection: aiosqlite.Connection, held: AsyncExitStack) -> None:
        self._path, self._connection, self._held = path, connection, held
        # One caller at a time, since a pragma that one sets would hold for another.
        self._turn = asyncio.Lock()
        self._lock_wait = LockWait()
        self._watch: FileWatch | None = None
        self.active = True

    @classmethod
    async def open(cls, path: Path, *, exclusive: bool = True) -> Self:
        with translated(f"cannot open the database {path}"):
            async with AsyncExitStack() as held:
                if not (file := beside(path, "")).exists():
                    create_private(file)
                # Before anything is written to a file that is not ours, or beside it.
                with reading(path) as trial:
                    version_of(trial)
                if exclusive:
                    held.callback(lock(path).close)
                connection = await held.enter_async_context(
                    aiosqlite.connect(
                        path, timeout=LOCK_WAIT, isolation_level=None, factory=_Connection
                    )
                )
                for pragma in _PRAGMAS if exclusive else ():
                    await connection.execute_fetchall(f"PRAGMA {pragma}")
                return cls(path, connection, held.pop_all())

    async def watch(self) -> None:
        # By this stamp in its header, the file is told from another that is copied over it.
        stamp = secrets.randbits(31)
        await self.transact([Statement(f"PRAGMA user_version={stamp}")])
        await self.fetch("PRAGMA wal_checkpoint(PASSIVE)")
        with translated():
            self._watch = FileWatch(self._path, stamp)

    def _check_in_place(self) -> None:
        if self._watch and (not self.active or self._watch.moved or self._watch.overwritten):
            self.active = False
            raise Replaced(self._path)

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[None]:
        with translated():
            async with self._turn:
                self._check_in_place()
                if not self.active:  # a page that was opening as the bot stopped may still read
                    raise StorageError("the database is closed")
                if milliseconds := self._lock_wait.change():
                    await self._connection.execute_fetchall(f"PRAGMA busy_timeout={milliseconds}")
                try:
                    yield
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                        self._lock_wait.ran_out()
                    raise

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._session():
            try:
                return list(await self._connection.execute_fetchall(_dialect(sql), args))
            except (OverflowError, UnicodeEncodeError):
                return []

    async def transact(self, statements: Sequence[Statement], *, timed: bool = True) -> None:
        async with self._session():
            await self._connection.executemany("BEGIN IMMEDIATE", statements)
            self._check_in_place()

    async def has_schema(self) -> bool:
        return bool(await self.fetch("SELECT 1 FROM sqlite_master WHERE name = 'meta'"))

    async def scrub(self) -> bool:
        ask = self._connection.execute_fetchall
        async with self._session():
            [(usual,)] = await ask("PRAGMA busy_timeout")
            try:
                await ask("PRAGMA busy_timeout=0")  # or every move would wait for the reader
                [(busy, *_)] = await ask(_EMPTY_LOG)
            finally:
                await ask(f"PRAGMA busy_timeout={usual}")
        return not busy

    async def close(self) -> None:
        async with self._turn:
            self.active, watch, self._watch = False, self._watch, None
            # Our log would damage the file that took our place, so none is left behind.
            with suppress(sqlite3.Error, OSError):
                if watch and watch.overwritten:
                    watch.drop_log()
                elif watch and watch.moved:
                    await self._connection.execute_fetchall(_EMPTY_LOG)
            await self._held.aclose()
            if watch:
                watch.close()


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


class FileWatch:
    """Notices that a database was deleted or replaced, where SQLite would go on writing.

    Close it after the database: closing any handle on a file drops the process's locks on it.
    """

    def __init__(self, path: Path, stamp: int) -> None:
        self._path, self._log = path.absolute(), beside(path, "-wal")
        self._file = path.open("rb", buffering=0)
        self._identities = _identity(self._path), _identity(self._log)
        # A reader can keep the new stamp waiting in the log for a while.
        self._stamps = {stamp.to_bytes(4), self._header()[_USER_VERSION]}

    def _header(self) -> bytes:
        self._file.seek(0)
        return self._file.read(_USER_VERSION.stop)

    @property
    def moved(self) -> bool:
        return (_identity(self._path), _identity(self._log)) != self._identities

    @property
    def overwritten(self) -> bool:
        """Whether another file was copied over it, as by `cp`, which keeps the inode."""
        header = self._header()
        return header[_JOURNAL] != _WAL or header[_USER_VERSION] not in self._stamps

    def drop_log(self) -> None:
        if _identity(self._log) == self._identities[1]:
            os.truncate(self._log, 0)

    def close(self) -> None:
        self._file.close()
