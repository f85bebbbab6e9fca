"""Putting a backup in the place of a SQLite database.

Only the last step, a rename, changes what the database holds. Until then the old one is whole.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from storage import lock_wait
from storage.copies import back_up
from storage.errors import InUse, StorageError
from storage.sqlite_file import SIDE_FILES, beside, create_private, lock, translated

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def restore(backup: Path, database: Path, date: float) -> Path | None:
    """Returns where the database that was there is kept, if there was one."""
    file, ready = beside(database, ""), beside(database, ".restored")
    if beside(backup, "") in (file, ready):
        raise StorageError(f"{backup} is the database itself: name a backup")
    with translated(f"cannot restore {database}"), closing(lock(database)):
        ready.unlink(missing_ok=True)  # left by a restore that was killed
        try:
            back_up(backup, ready)
            kept = _keep(file, date)
            _fold_log(file)
            # Beside another database, they would damage it.
            for suffix in SIDE_FILES:
                beside(file, suffix).unlink(missing_ok=True)
            ready.replace(file)
        finally:
            ready.unlink(missing_ok=True)
    return kept


def _keep(file: Path, date: float) -> Path | None:
    """Byte for byte, with its log, since it may be too damaged for SQLite to copy."""
    parts = [
        s for s in ("-wal", "") if beside(file, s).is_file() and beside(file, s).stat().st_size
    ]
    stem = f"{file.stem}-replaced-{datetime.fromtimestamp(date, UTC):%Y-%m-%d-%H%M%S}"
    names = (file.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    kept = next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))
    partial = beside(file, ".replaced")
    for suffix in parts:
        partial.unlink(missing_ok=True)
        create_private(partial)
        try:
            with beside(file, suffix).open("rb") as source, partial.open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
            partial.replace(beside(kept, suffix))
        finally:
            partial.unlink(missing_ok=True)
    return kept if "" in parts else None


def _fold_log(file: Path) -> None:
    """Bring the latest moves from `-wal` into the file, so that it is whole without it."""
    if not file.is_file():
        return
    try:
        with closing(sqlite3.connect(file, timeout=lock_wait.SECONDS)) as connection:
            connection.execute("PRAGMA fullfsync=ON")
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise InUse(f"another program has {file} open: close it first") from None
        if code not in _DAMAGED:
            raise
