"""The folder of automatic backups of a SQLite database."""

import re
import shutil
import sqlite3
import threading
from contextlib import AbstractContextManager, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from storage.copies import MARK, back_up
from storage.driver import Driver, migrations, schema_version
from storage.errors import StorageError
from storage.sqlite_file import SIDE_FILES, beside, translated

KEPT = 7
SPARE = 16 * 2**20  # bytes that a backup must leave free, so that it never stops play
_TIME = "%Y-%m-%d-%H%M%S"  # UTC


class Backup(NamedTuple):
    date: float
    path: Path
    schema: int | None  # set if it was made before an upgrade from this one
    bot: str | None  # the first release did not note it

    def games(self) -> int:
        """By which one of an emptied database is told from a good one."""
        with translated(f"cannot read {self.path}"), _opened(self.path) as connection:
            return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def _opened(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True))


class BackupFolder:
    """A file is ours only if its own name is written inside it, which no copy by hand has."""

    def __init__(self, database: Path, path: Path) -> None:
        self.database, self.path = database, path
        self._names = re.compile(
            re.escape(database.stem) + r"-(\d{4}-\d\d-\d\d-\d{6})(?:-schema-(\d+))?\.db"
        )

    def backups(self, bot: str | None = None) -> list[Backup]:
        """The oldest first. With `bot`, it leaves out those of any other that shares the folder."""
        found = filter(None, map(self._read, self.path.glob("*.db")))
        return sorted(b for b in found if bot is None or b.bot in (None, bot))

    def _read(self, path: Path) -> Backup | None:
        if not (name := self._names.fullmatch(path.name)) or path.is_symlink():
            return None
        try:
            date = datetime.strptime(name[1], _TIME).replace(tzinfo=UTC).timestamp()
            with _opened(path) as connection:
                meta = dict(connection.execute("SELECT name, value FROM meta"))
        except (sqlite3.Error, ValueError):
            return None
        schema = int(name[2]) if name[2] else None
        return Backup(date, path, schema, meta.get("bot")) if meta.get(MARK) == path.name else None

    def add(
        self, date: float, schema: int | None = None, stop: threading.Event | None = None
    ) -> Backup:
        """Make one, and only then remove those that are too old."""
        reason = f"-schema-{schema}" if schema else ""
        name = f"{self.database.stem}-{datetime.fromtimestamp(date, UTC):{_TIME}}{reason}.db"
        copy = self.path / name
        with translated(f"cannot back up to {self.path}"):
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            self._clear_unfinished()
            if not self._read(copy):  # or it was made within this second
                self._check_room()
                back_up(self.database, copy, marked=True, stop=stop)
            new = self._read(copy)
            assert new is not None
            self._prune(new)
        return new

    def _clear_unfinished(self) -> None:
        for path in self.path.glob("*.db.part*"):
            name, _, side = path.name.rpartition(".part")
            if self._names.fullmatch(name) and side in ("", *SIDE_FILES):
                path.unlink()

    def _check_room(self) -> None:
        files = (beside(self.database, suffix) for suffix in ("", "-wal"))
        needed = sum(file.stat().st_size for file in files if file.exists()) + SPARE
        if shutil.disk_usage(self.path).free < needed:
            raise StorageError(
                f"cannot back up to {self.path}: its disk needs {needed // 2**20} MB free"
            )

    def _prune(self, new: Backup) -> None:
        others = [old for old in self.backups(new.bot) if old != new]
        # An upgrade that fails at every restart must not push out all the daily ones.
        if others and new.schema and others[-1].schema == new.schema:
            others.pop().path.unlink()
        for old in others[: 1 - KEPT]:
            old.path.unlink()


async def back_up_if_outdated(
    driver: Driver, folder: BackupFolder | None, date: float
) -> Backup | None:
    """Call it before `migrate`. Nothing else runs yet, so it need not leave the event loop."""
    if folder and 0 < (schema := await schema_version(driver)) < len(migrations()):
        try:
            return folder.add(date, schema)
        except StorageError as error:
            raise StorageError(
                f"{error}. An upgrade needs a backup first, so nothing was changed: "
                "mend that, set BACKUP_DIR, or set BACKUPS=off"
            ) from None
    return None
