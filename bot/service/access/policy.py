"""What the host's settings ask of the service."""

from typing import NamedTuple

from bot.owners import Access
from storage.backups import BackupFolder


class Policy(NamedTuple):
    owners: tuple[int, ...] = ()  # Telegram ids
    access: Access = "open"
    backups: BackupFolder | None = None
    postgres: bool = False
