from pathlib import Path


class StorageError(Exception):
    """The database cannot do it. The message says why, and holds no password and no row."""


class Conflict(StorageError):
    """A change was made against something that is no longer there. None of it was written."""


class Unreachable(StorageError):
    """The database server does not answer; it may later."""


class InUse(StorageError):
    """Another process is the active one on this database."""


class Replaced(StorageError):
    """The file that is open is no longer the one that the next start would find."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"the database {path} was deleted, moved or replaced while the bot was running: "
            "put the right file there, or a backup with `rhum restore`, and start again"
        )
