"""Copies of a SQLite database: a backup, or a move to PostgreSQL."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from storage.driver import HOSTING, migrate
from storage.errors import StorageError
from storage.ledger import Note
from storage.redaction import redact
from storage.sqlite_file import (
    SIDE_FILES,
    beside,
    check_whole,
    create_private,
    lock,
    meta_of,
    reading,
    translated,
    version_of,
)
from storage.store import open_driver

if TYPE_CHECKING:
    from storage.postgres import Postgres

_PAGE = 2000
_STEP = 256  # pages
_REST = 9  # for each second of work, beside a running bot
_LONGEST_REST = 2  # seconds: a step that took minutes was asleep with its machine
# In a copy's `meta`. A backup that the bot made has its own name, and its place in the folder.
MARK, SERIAL = "backup", "backup_serial"
# Any copy has the game time at which it was made; a restored one, the messages sent since.
COPIED_AT, STALE = "copied_at", "stale_messages"
# By the time that a backup is restored, the chats show later turns than it holds.
_REDRAW = "INSERT OR IGNORE INTO undrawn SELECT table_id FROM messages"


def _resting(stop: threading.Event) -> Callable[[], bool]:
    """What to call between steps: it leaves the machine to the players, and says if to stop."""
    woke = time.monotonic()

    def rest() -> bool:
        nonlocal woke
        stopped = stop.wait(min((time.monotonic() - woke) * _REST, _LONGEST_REST))
        woke = time.monotonic()
        return stopped

    return rest


def _snapshot(database: Path, copy: Path, stop: threading.Event | None = None) -> None:
    """Only reads the database, and fails unless it is ours and the copy is whole."""
    if not database.is_file():
        raise StorageError(f"there is no database at {database}")
    with reading(database) as source:
        # Reading first also makes a locked source fail instead of being retried.
        if not version_of(source):
            raise StorageError(f"there is no database at {database}: the file is empty")
        with copy.open("ab") as file, closing(sqlite3.connect(copy)) as target:
            rest = _resting(stop) if stop else None

            def after_a_step(*_: int) -> None:
                # Little and often: one large flush would hold up the bot's own commits.
                os.fsync(file.fileno())
                if rest and rest():
                    raise StorageError("the backup was stopped")

            source.backup(target, pages=_STEP, progress=after_a_step)
            target.set_progress_handler(rest, 100_000)
            check_whole(target, database)


def back_up(
    database: Path,
    copy: Path,
    meta: Mapping[str, str] | None = None,
    stop: threading.Event | None = None,
    erased: Sequence[Note] = (),
) -> None:
    """The copy appears whole, as one file, or not at all. With `stop`, it rests as it goes."""
    if os.path.lexists(copy):
        raise StorageError(f"{copy} already exists: choose another name")
    with _copying(database, copy, stop) as target:
        with target:
            target.execute(_REDRAW)
            target.execute("DELETE FROM meta WHERE name IN (?, ?, ?)", (MARK, SERIAL, STALE))
            marks = {COPIED_AT: meta_of(target).get("time", "0"), **(meta or {})}
            target.executemany("REPLACE INTO meta VALUES (?, ?)", marks.items())
            if version_of(target) >= HOSTING:
                target.execute("DELETE FROM links")  # or a used one would work again
        redact(target, erased)


def redact_backup(backup: Path, erased: Sequence[Note], stop: threading.Event | None) -> None:
    """It stays as it is until a whole copy takes its place."""
    with _copying(backup, backup, stop) as target:
        redact(target, erased)


@contextmanager
def _copying(
    database: Path, copy: Path, stop: threading.Event | None
) -> Iterator[sqlite3.Connection]:
    """Yields the copy, to be changed before it gets its name."""
    partial = Path(f"{copy}.part")
    with translated(f"cannot copy {database} to {copy}"):
        remove(partial)  # left by a backup that was killed
        create_private(partial)
        try:
            _snapshot(database, partial, stop)
            with closing(sqlite3.connect(partial)) as target:
                target.execute("PRAGMA fullfsync=ON")
                target.execute("PRAGMA journal_mode=DELETE")
                yield target
            partial.replace(copy)
        finally:
            remove(partial)


def remove(database: Path) -> None:
    for suffix in (*SIDE_FILES, ""):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


async def copy_to_postgres(database: Path, url: str) -> int:
    """Copy everything, in one transaction, into an empty database. Returns the rows copied."""
    async with AsyncExitStack() as stack:
        with translated(f"cannot copy {database}"):
            if beside(database, ".lock").exists():  # else no bot has ever run on it
                stack.callback(lock(database).close)
            # An older release's database has to be migrated, and the original must not be.
            snapshot = Path(stack.enter_context(TemporaryDirectory(prefix="rhum-"))) / "rhum.db"
            _snapshot(database, snapshot)
        source = await open_driver(snapshot)
        stack.push_async_callback(source.close)
        target = cast("Postgres", await open_driver(url))
        stack.push_async_callback(target.close)
        await migrate(source)
        await migrate(target)
        if await target.fetch("SELECT 1 FROM chats LIMIT 1"):
            raise StorageError("the PostgreSQL database already holds games: use an empty one")
        # In the order of creation, so that rows come after those that they refer to.
        names = await source.fetch(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
            "ORDER BY rowid"
        )
        copied = 0
        async with target.transaction(timed=False):
            for (name,) in names:
                await target.connection.execute(f'DELETE FROM "{name}"')
                last = -1
                page = f'SELECT rowid, * FROM "{name}" WHERE rowid > $1 ORDER BY 1 LIMIT {_PAGE}'
                while rows := await source.fetch(page, last):
                    records = [row[1:] for row in rows]
                    await target.connection.copy_records_to_table(name, records=records)
                    last, copied = rows[-1][0], copied + len(rows)
        return copied
