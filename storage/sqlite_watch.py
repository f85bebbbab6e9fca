"""Noticing that a database was deleted or replaced. SQLite goes on writing, to no avail."""

import os
from pathlib import Path

from storage.sqlite_file import beside

# Places in a database's header: https://www.sqlite.org/fileformat.html#the_database_header
_JOURNAL, _USER_VERSION = slice(18, 20), slice(60, 64)
_WAL = b"\2\2"


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


class FileWatch:
    """Close it after the database: closing any handle on a file drops the process's locks on it."""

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
        """As by `cp`, which keeps a file's identity."""
        header = self._header()
        return header[_JOURNAL] != _WAL or header[_USER_VERSION] not in self._stamps

    def drop_log(self) -> None:
        if _identity(self._log) == self._identities[1]:
            os.truncate(self._log, 0)

    def close(self) -> None:
        self._file.close()
