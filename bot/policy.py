"""From the host's settings to what the service is to do about them."""

from pathlib import Path

from bot.service.access.policy import Policy
from bot.settings import Settings
from storage.backups import BackupFolder


def backup_folder(settings: Settings) -> BackupFolder | None:
    """Where the backups are, even if no more are to be made. PostgreSQL has none."""
    if not isinstance(database := settings.database, Path):
        return None
    chosen = Path(settings.backup_dir).expanduser()
    return BackupFolder(database, chosen if settings.backup_dir else database.parent / "backups")


def policy_of(settings: Settings) -> Policy:
    folder = backup_folder(settings)
    return Policy(
        settings.owners, settings.access, folder if settings.backups else None, not folder
    )
