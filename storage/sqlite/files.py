"""A SQLite database as files on a disk: whose they are, whether they are whole, their lock."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from storage.driver import FOREIGN, IDENTITY, LOCK_WAIT, version_in
from storage.errors import Conflict, InUse, StorageError

SIDE_FILES = ("-journal", "-wal", "-shm")
# The identity of a database from before they had one. Keys are random.
FIRST_KEY = "SELECT key FROM chats ORDER BY rowid LIMIT 1"
ROOM = 128 * 1024  # bytes: SQLite's two side files, and a few moves


@contextmanager
def translated(context: str = "the database failed") -> Iterator[None]:
    """Raise the errors of SQLite and of the disk as `StorageError`."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Conflict(str(error)) from None
    except sqlite3.Error as error:
        raise StorageError(f"{context}: {error}") from None
    except OSError as error:
        raise StorageError(f"{context}: {error.strerror}") from None


def beside(path: Path, suffix: str) -> Path:
    return Path(os.path.realpath(path) + suffix)


def uri_of(path: PurePath, query: str) -> str:
    """Not `as_uri`: SQLite refuses the host that it makes of a Windows network path."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


def lock(path: Path, wait: float = 0.5) -> sqlite3.Connection:
    """Hold a second, empty database exclusively: a file lock that works on every system."""
    held = sqlite3.connect(beside(path, ".lock"), timeout=wait, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode=OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(f"another rhum process is using {path}: stop it first") from None
        raise
    return held


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read: a database holds players' hands."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


def check_writable(path: Path) -> None:
    """SQLite opens what it cannot write, and calls a full disk an I/O error."""
    file = beside(path, "")
    with translated(f"cannot write the database {path}"):
        if file.is_dir() or not file.parent.is_dir():
            why = "it is a folder" if file.is_dir() else f"there is no folder {file.parent}"
            raise StorageError(
                f"cannot make the database {path} ({why}): check DATABASE_URL and its folder"
            )
        with tempfile.TemporaryFile(dir=file.parent) as trial:
            trial.write(os.urandom(ROOM))
            trial.flush()
            os.fsync(trial.fileno())
        for part in (beside(path, suffix) for suffix in ("", "-wal", "-shm", ".lock")):
            if part.exists() and not os.access(part, os.R_OK | os.W_OK):
                raise StorageError(f"cannot write the database: {part} is read-only for this user")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One unchanging view of the database, which leaves its files as they were."""
    if not os.access(path, os.R_OK):
        raise StorageError(f"this user may not read {path}")
    # As it closes, "rw" folds a log that it finds into the file, and "ro" leaves one that it made.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    uri = uri_of(beside(path, ""), f"mode={mode}")
    with closing(sqlite3.connect(uri, timeout=LOCK_WAIT, uri=True)) as connection:
        connection.execute("BEGIN")
        yield connection


def version_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database. Refuses another program's, and a newer release's."""
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if names and "meta" not in names:
        raise StorageError(FOREIGN)
    return version_in(connection.execute("SELECT * FROM meta").fetchall()) if names else 0


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    """A backup keeps the schema of the release that made it, so it may lack one."""
    query = "SELECT 1 FROM sqlite_master WHERE name = ?"
    return bool(connection.execute(query, (name,)).fetchone())


def meta_of(connection: sqlite3.Connection) -> dict[str, str]:
    return dict(connection.execute("SELECT name, value FROM meta"))


def identity_of(connection: sqlite3.Connection) -> str:
    """What a database shares with its backups, and with no other."""
    if identity := meta_of(connection).get(IDENTITY):
        return identity
    return str(next(iter(connection.execute(FIRST_KEY).fetchone() or ()), ""))


def check_whole(connection: sqlite3.Connection, path: Path) -> None:
    """Refuses a damaged database. It reads every page."""
    try:
        whole = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        whole = False
    if not whole:
        raise StorageError(f"the database {path} is damaged: restore a backup")
