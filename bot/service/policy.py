"""What the host's settings ask of the service."""

from pathlib import Path
from typing import NamedTuple

from bot.config.settings import Settings
from bot.owners import Access
from storage.sqlite.backups import BackupFolder


class Policy(NamedTuple):
    owners: tuple[int, ...] = ()  # Telegram ids
    access: Access = "open"
    backups: BackupFolder | None = None  # if the bot is to make any
    postgres: bool = False
    old_backups: BackupFolder | None = None  # the same folder, even if backups are off
    ledgers: tuple[Path, ...] = ()  # the folders that hold a ledger


def backup_folder(settings: Settings) -> BackupFolder | None:
    """Where the backups are, even if no more are to be made. PostgreSQL has none."""
    if not isinstance(database := settings.database, Path):
        return None
    chosen = Path(settings.backup_dir).expanduser()
    return BackupFolder(database, chosen if settings.backup_dir else database.parent / "backups")


def _ledger_folders(settings: Settings) -> tuple[Path, ...]:
    """The ledgers' folders. The second, with the backups, outlives the database's disk."""
    if folder := backup_folder(settings):
        return (folder.database.parent, folder.path)[: 1 + settings.backups]
    return (Path(), Path(settings.backup_dir).expanduser())[: 1 + bool(settings.backup_dir)]


def policy_of(settings: Settings) -> Policy:
    folder = backup_folder(settings)
    return Policy(
        settings.owners,
        settings.access,
        backups=folder if settings.backups else None,
        postgres=not folder,
        old_backups=folder,
        ledgers=_ledger_folders(settings),
    )
