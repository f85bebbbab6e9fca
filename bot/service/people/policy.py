"""What the host's settings ask of the service."""

from pathlib import Path
from typing import NamedTuple

from bot.owners import Access
from storage.sqlite.backups import BackupFolder


class Policy(NamedTuple):
    owners: tuple[int, ...] = ()  # Telegram ids
    access: Access = "open"
    backups: BackupFolder | None = None  # if the bot is to make any
    postgres: bool = False
    old_backups: BackupFolder | None = None  # the same folder, even if backups are off
    ledgers: tuple[Path, ...] = ()  # the folders that hold a ledger
