"""Copies of a SQLite database: making one, and taking erased people out of one."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from storage.driver import Statement
from storage.errors import StorageError
from storage.ledger import Note, code_of, erasure_of, later_than, notes_in
from storage.sqlite.files import (
    SIDE_FILES,
    check_whole,
    create_private,
    has_table,
    meta_of,
    reading,
    translated,
    version_of,
)

_STEP = 256  # pages
_REST = 9  # for each second of work, beside a running bot
_LONGEST_REST = 2  # seconds: a step that took minutes was asleep with its machine
# In a copy's `meta`. A backup that the bot made has its own name, and its place in the folder.
MARK, SERIAL = "backup", "backup_serial"
# Any copy has the game time at which it was made; a restored one, the messages sent since.
COPIED_AT, STALE = "copied_at", "stale_messages"
# By the time that a backup is restored, the chats show later turns than it holds.
_REDRAW = "INSERT OR IGNORE INTO undrawn SELECT table_id FROM messages"
MADE_UP = 2**52  # no Telegram id is further from zero
_HARMLESS = ("kind", "key", "circles")  # the fields that an erased profile keeps


def _resting(stop: threading.Event) -> Callable[[], bool]:
    """What to call between steps: it leaves the machine to the players, and says if to stop."""
    woke = time.monotonic()

    def rest() -> bool:
        nonlocal woke
        stopped = stop.wait(min((time.monotonic() - woke) * _REST, _LONGEST_REST))
        woke = time.monotonic()
        return stopped

    return rest


def snapshot(database: Path, copy: Path, stop: threading.Event | None = None) -> None:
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
            if has_table(target, "links"):
                target.execute("DELETE FROM links")  # or a used one would work again
        redact(target, erased)


def redact_backup(backup: Path, erased: Sequence[Note], stop: threading.Event | None) -> None:
    """The backup stays as it is until a whole, redacted copy takes its place."""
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
            snapshot(database, partial, stop)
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


def redactions(connection: sqlite3.Connection, notes: Iterable[Note]) -> list[Statement]:
    """What takes the erased out of a copy, of any schema.

    Their row stays, with no name and a made-up id. If the copy is restored, the bot does the rest.
    """
    erased = {note.subject for note in later_than(notes, notes_in(connection))}
    if not erased:
        return []
    steps, ids = [], set()
    for key, chat_id, text in connection.execute("SELECT key, chat_id, profile FROM chats"):
        if erasure_of(key) in erased or erasure_of(code_of(chat_id)) in erased:
            made_up = MADE_UP + key if chat_id > 0 else -MADE_UP - key
            profile = json.loads(text)
            blank = {name: profile[name] for name in _HARMLESS if name in profile}
            if (blank := blank | {"chat_id": made_up, "name": ""}) != profile:
                sql = "UPDATE chats SET chat_id = ?, profile = ? WHERE key = ?"
                steps.append(Statement(sql, (made_up, json.dumps(blank), key)))
                ids.add(chat_id)
    has_door = has_table(connection, "door")
    for (chat_id,) in connection.execute("SELECT chat_id FROM door") if has_door else ():
        if chat_id in ids or erasure_of(code_of(chat_id)) in erased:
            steps.append(Statement("DELETE FROM door WHERE chat_id = ?", (chat_id,)))
    # Letters and parked updates can quote a name.
    return steps and [*steps, Statement("DELETE FROM letters"), Statement("DELETE FROM parked")]


def redact(connection: sqlite3.Connection, notes: Iterable[Note]) -> None:
    if steps := redactions(connection, notes):
        with connection:
            for step in steps:
                connection.execute(step.sql, step.args)
        connection.execute("VACUUM")  # or the old rows would linger in its free space
