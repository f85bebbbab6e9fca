"""The ledger: what must outlast a restore, in a small file outside the database.

It has the latest note on each subject, such as one person's erasure or one circle's link, and how
far each database has been played. It holds no name.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from storage.driver import LOCK_WAIT
from storage.sqlite.files import create_private, has_table, translated

_SCHEMA = """
    PRAGMA fullfsync=ON;
    PRAGMA secure_delete=ON;
    CREATE TABLE IF NOT EXISTS revocations (subject TEXT PRIMARY KEY, serial INTEGER, note TEXT);
    CREATE TABLE IF NOT EXISTS progress (database TEXT PRIMARY KEY, restores INTEGER, time REAL);
"""
_ADD = """
    INSERT INTO revocations VALUES (?1, ?2, ?3) ON CONFLICT (subject)
    DO UPDATE SET serial = ?2, note = ?3 WHERE serial < ?2
"""


class Note(NamedTuple):
    subject: str
    serial: int  # of two notes on one subject, the higher is the later
    note: str  # empty if what was revoked has been granted again


class Progress(NamedTuple):
    """How far a database has got. It only grows, so one behind its ledger has been restored."""

    restores: int = 0
    time: float = 0  # game time


def code_of(chat_id: int) -> str:
    """Stands for a Telegram id, in whichever database its owner turns up."""
    return sha256(f"rhum:{chat_id}".encode()).hexdigest()[:24]


def erasure_of(code_or_key: str | int) -> str:
    """The subject of an erasure."""
    return f"erased:{code_or_key}"


def later_than(notes: Iterable[Note], known: Iterable[Note]) -> list[Note]:
    """The latest note on each subject, unless `known` has one as late."""
    serials = {note.subject: note.serial for note in known}
    latest = {note.subject: note for note in sorted(notes)}
    return [note for note in latest.values() if note.serial > serials.get(note.subject, 0)]


def notes_in(connection: sqlite3.Connection) -> list[Note]:
    """The notes in a ledger, a database or a backup."""
    if not has_table(connection, "revocations"):
        return []
    return [
        Note(*row) for row in connection.execute("SELECT subject, serial, note FROM revocations")
    ]


class Ledger:
    """One bot's ledger in one folder. Its file is made when there is something to write."""

    def __init__(self, folder: Path, bot: str) -> None:
        self.path = folder / f"rhum-ledger-{bot}.sqlite"
        # Closing the handle that makes the file would drop another thread's lock on it.
        self._turn = threading.Lock()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with self._turn, translated(f"cannot use {self.path}"):
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                create_private(self.path)
            with closing(sqlite3.connect(self.path, timeout=LOCK_WAIT)) as connection:
                connection.executescript(_SCHEMA)
                with connection:
                    yield connection

    def _exists(self) -> bool:
        with translated(f"cannot use {self.path}"):
            return self.path.exists()

    def notes(self) -> list[Note]:
        if not self._exists():
            return []
        with self._opened() as connection:
            return notes_in(connection)

    def add(self, notes: list[Note]) -> None:
        if notes:
            with self._opened() as connection:
                connection.executemany(_ADD, notes)

    def progress(self, database: str) -> Progress:
        if not self._exists():
            return Progress()
        with self._opened() as connection:
            query = "SELECT restores, time FROM progress WHERE database = ?"
            return Progress(*connection.execute(query, (database,)).fetchone() or ())

    def note_progress(self, database: str, progress: Progress) -> None:
        with self._opened() as connection:
            connection.execute("REPLACE INTO progress VALUES (?, ?, ?)", (database, *progress))
