"""The folder of the backups that the bot makes of a SQLite database."""

import re
import shutil
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from storage.driver import Driver, migrations, schema_version
from storage.errors import StorageError
from storage.ledger import Note
from storage.sqlite.copies import MARK, SERIAL, back_up, redact_backup, redactions
from storage.sqlite.files import (
    SIDE_FILES,
    beside,
    has_table,
    identity_of,
    meta_of,
    translated,
    uri_of,
)
from storage.threads import on_disk

# A backup goes when so many daily ones have followed it. A wrong date cannot hurry that.
KEPT = 7
SPARE = 16 * 2**20  # bytes that a backup must leave free, so that it never stops play
LONGEST = 3600  # seconds that one may take
_TIME = "%Y-%m-%d-%H%M%S"  # UTC

Kind = Literal["daily", "requested", "upgrade"]


class Backup(NamedTuple):
    """Backups sort from the first made to the last. Those of schema 5 and before have no serial."""

    serial: int
    played: float  # game time
    date: float
    path: Path
    kind: Kind
    database: str  # its identity
    bot: str | None  # the first release did not note it
    schema: int

    @property
    def state(self) -> tuple[int, float]:
        """The same for two backups only if the bot has not run between them."""
        return self.schema, self.played

    def games(self) -> int:
        """Not lobbies, which a new database soon has too."""
        with translated(f"cannot read {self.path}"), _opened(self.path) as connection:
            games = "SELECT DISTINCT table_id FROM hands"
            if has_table(connection, "matches_on"):
                games += " UNION SELECT table_id FROM matches_on"
            return int(connection.execute(f"SELECT count(*) FROM ({games})").fetchone()[0])

    def owners(self) -> list[str]:
        """The profiles of those who became owners by a link."""
        with translated(f"cannot read {self.path}"), _opened(self.path) as connection:
            query = "SELECT profile FROM chats JOIN owners ON person = key"
            rows = connection.execute(query) if has_table(connection, "owners") else ()
            return [profile for (profile,) in rows]


def _opened(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(uri_of(path, "mode=ro&immutable=1"), uri=True))


def _last_upgrade(own: Sequence[Backup]) -> Backup | None:
    return max((backup for backup in own if backup.kind == "upgrade"), default=None)


class BackupFolder:
    """A file is ours only if its own name is written inside it, which no copy by hand has."""

    def __init__(self, database: Path, path: Path) -> None:
        self.database, self.path = database, path
        self._names = re.compile(
            re.escape(database.stem) + r"-(\d{4}-\d\d-\d\d-\d{6})(-requested|-schema-\d+)?\.db"
        )

    def backups(self, bot: str | None = None) -> list[Backup]:
        """The oldest first. With `bot`, it leaves out those of any other that shares the folder."""
        with translated(f"cannot read {self.path}"):
            found = list(filter(None, map(self._read, self.path.glob("*.db"))))
        return sorted(b for b in found if bot is None or b.bot in (None, bot))

    def _read(self, path: Path) -> Backup | None:
        if not (name := self._names.fullmatch(path.name)) or path.is_symlink():
            return None
        kind: Kind = "requested" if name[2] == "-requested" else "upgrade" if name[2] else "daily"
        try:
            date = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC).timestamp()
            with _opened(path) as connection:
                meta, database = meta_of(connection), identity_of(connection)
            serial, played = int(meta.get(SERIAL, 0)), float(meta.get("time", 0))
            schema = int(meta.get("schema", 0))
        except (sqlite3.Error, ValueError):
            return None
        backup = Backup(serial, played, date, path, kind, database, meta.get("bot"), schema)
        return backup if meta.get(MARK) == path.name else None

    def add(
        self,
        date: float,
        kind: Kind = "daily",
        stop: threading.Event | None = None,
        schema: int = 0,
    ) -> Backup:
        """Make one, and only then remove those that are too old. An upgrade names its schema."""
        reason = {"daily": "", "requested": "-requested", "upgrade": f"-schema-{schema}"}[kind]
        moments = (datetime.fromtimestamp(second, UTC) for second in count(int(date)))
        names = (f"{self.database.stem}-{moment:{_TIME}}{reason}.db" for moment in moments)
        with translated(f"cannot back up to {self.path}"):
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            self._clear_unfinished()
            # Requested ones must leave room for the daily ones, by which they go.
            self._check_room(copies=2 if kind == "requested" else 1)
            copy = next(self.path / name for name in names if not (self.path / name).exists())
            older = self.backups()
            serial = str(older[-1].serial + 1 if older else 1)
            back_up(self.database, copy, {MARK: copy.name, SERIAL: serial}, stop)
            new = self._read(copy)
            assert new is not None
            _prune(
                [b for b in older if b.database == new.database and b.bot in (None, new.bot)], new
            )
        return new

    def _clear_unfinished(self) -> None:
        for path in self.path.glob("*.db.part*"):
            name, _, side = path.name.rpartition(".part")
            if self._names.fullmatch(name) and side in ("", *SIDE_FILES):
                path.unlink()

    def _check_room(self, copies: int) -> None:
        files = (beside(self.database, suffix) for suffix in ("", "-wal"))
        needed = copies * sum(file.stat().st_size for file in files if file.exists()) + SPARE
        if shutil.disk_usage(self.path).free < needed:
            raise StorageError(
                f"cannot back up to {self.path}: its disk needs {needed // 2**20} MB free"
            )

    def redact(
        self, bot: str, rotating: str | None, notes: Sequence[Note], stop: threading.Event | None
    ) -> None:
        """Take the erased out of the backups that no daily one of `rotating` will ever replace."""
        backups = self.backups(bot)
        own = [backup for backup in backups if backup.database == rotating]
        for backup in backups:
            if backup not in own or backup == _last_upgrade(own):
                with translated(f"cannot read {backup.path}"), _opened(backup.path) as connection:
                    needed = bool(redactions(connection, notes))
                if needed:
                    self._check_room(copies=1)
                    redact_backup(backup.path, notes, stop)


def _prune(older: list[Backup], new: Backup) -> None:
    """`older` are the other backups of the same database."""
    # An upgrade that fails at every restart must not fill the disk with one and the same state.
    last = older[-1] if older else None
    if last and new.kind == last.kind == "upgrade" and new.state == last.state:
        older.pop().path.unlink()
    own = [*older, new]
    daily = [backup for backup in own if backup.kind == "daily"]
    for old in own if len(daily) >= KEPT else ():
        if old < daily[-KEPT] and old != _last_upgrade(own):
            old.path.unlink()


async def back_up_if_outdated(
    driver: Driver, folder: BackupFolder | None, date: float
) -> Backup | None:
    """Call it before `migrate`."""
    if not (folder and 0 < (schema := await schema_version(driver)) < len(migrations())):
        return None
    try:
        return await on_disk(
            folder.path, lambda: folder.add(date, "upgrade", None, schema), LONGEST
        )
    except StorageError as error:
        raise StorageError(
            f"{error}. An upgrade needs a backup first, so nothing was changed: "
            "mend that, set BACKUP_DIR, or set BACKUPS=off"
        ) from None
