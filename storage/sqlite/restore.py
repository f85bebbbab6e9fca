"""Putting a backup in the place of a SQLite database.

Only the last step, a rename, changes what the database holds. Until then the old one is whole.
"""

import json
import os
import re
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from storage.driver import LOCK_WAIT
from storage.errors import InUse, StorageError
from storage.ledger import Ledger, Note, notes_in
from storage.sqlite.copies import STALE, back_up, remove
from storage.sqlite.files import (
    SIDE_FILES,
    beside,
    create_private,
    identity_of,
    lock,
    meta_of,
    reading,
    translated,
)

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SHOWN = "SELECT chat_id, message FROM {} JOIN chats ON key = chat"


def restore(backup: Path, database: Path, date: float, folders: Sequence[Path] = ()) -> Path | None:
    """Returns where the database that was there is kept. `folders` may hold more ledgers."""
    file, ready = beside(database, ""), beside(database, ".restored")
    if beside(backup, "") in (file, ready):
        raise StorageError(f"{backup} is the database itself: name a backup")
    with translated(f"cannot restore {database}"), closing(lock(database)):
        ready.unlink(missing_ok=True)  # left by a restore that was killed
        try:
            old, new = _survey(backup), _survey(file)
            new = new if new.bot == old.bot else _Survey()
            notes = new.notes
            if old.bot:
                for folder in (database.parent, backup.parent, *folders):
                    notes += Ledger(folder, old.bot).notes()
                Ledger(database.parent, old.bot).add(notes)
            stale = json.dumps(sorted(new.messages - old.messages))
            back_up(backup, ready, {STALE: stale}, erased=notes)
            kept = _keep(file, date)
            _fold_log(file)
            # Beside another database, they would damage it.
            for suffix in SIDE_FILES:
                beside(file, suffix).unlink(missing_ok=True)
            ready.replace(file)
        finally:
            ready.unlink(missing_ok=True)
    return kept


@dataclass
class _Survey:
    bot: str | None = None
    notes: list[Note] = field(default_factory=list)
    messages: set[tuple[int, int]] = field(default_factory=set)  # with buttons, by chat and id


def _survey(path: Path) -> _Survey:
    """As much as can be read: the file may be missing or damaged."""
    found = _Survey()
    with suppress(StorageError, sqlite3.Error, ValueError), reading(path) as connection:
        meta = meta_of(connection)
        found.bot, found.notes = meta.get("bot"), notes_in(connection)
        found.messages = {(chat, sent) for chat, sent in json.loads(meta.get(STALE, "[]"))}
        for chat, text in connection.execute(_SHOWN.format("messages")):
            found.messages.add((chat, json.loads(text)["id"]))
        found.messages.update(connection.execute(_SHOWN.format("prompts")))
    return found


def identity_at(database: Path) -> str | None:
    """None if it is missing or damaged."""
    with suppress(StorageError, sqlite3.Error), reading(database) as connection:
        return identity_of(connection)
    return None


def replaced_files(database: Path) -> list[Path]:
    """What restores have kept, by the name of its main file, even if only its log was left."""
    file = beside(database, "")
    ours = re.compile(rf"({re.escape(file.stem)}-replaced-[-\d]{{17,}}\.db)(-wal)?")
    with translated(f"cannot read {file.parent}"):
        names = filter(None, (ours.fullmatch(path.name) for path in file.parent.iterdir()))
        return sorted({file.with_name(name[1]) for name in names})


def remove_replaced(file: Path) -> None:
    with translated(f"cannot remove {file}"):
        remove(file)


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
        with closing(sqlite3.connect(file, timeout=LOCK_WAIT)) as connection:
            connection.execute("PRAGMA fullfsync=ON")
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise InUse(f"another program has {file} open: close it first") from None
        if code not in _DAMAGED:
            raise
