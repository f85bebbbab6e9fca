"""`rhum restore`: list the backups, or put one in the database's place."""

import argparse
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bot.cli import Failure
from bot.config.settings import load_settings
from bot.service.policy import backup_folder
from storage.errors import StorageError
from storage.sqlite.backups import KEPT, Backup, BackupFolder
from storage.sqlite.restore import identity_at, restore

_WHY = {"daily": "", "requested": "  (requested)", "upgrade": "  (before an upgrade)"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="the backup; with none, they are listed"
    )
    parser.epilog = "Stop the bot first. The database that is replaced is kept beside it."


def run(args: argparse.Namespace) -> int:
    if (folder := backup_folder(load_settings())) is None:
        raise Failure("DATABASE_URL is a PostgreSQL database: restore it with psql or pg_restore")
    if args.file is None:
        print(_listed(folder))
        return 0
    by_name = not args.file.exists() and (folder.path / args.file).exists()
    file = folder.path / args.file if by_name else args.file
    if not file.exists():
        raise Failure(f"there is no file {file}: `rhum restore` lists the backups")
    kept = restore(file, folder.database, time.time(), [folder.path])
    print(f"Restored {folder.database} from {file}. Start the bot again.")
    if kept:
        print(f"The database that was there is kept as {kept}, for {KEPT} days of running.")
    return 0


def _listed(folder: BackupFolder) -> str:
    games: dict[Backup, int] = {}
    for backup in folder.backups():
        with suppress(StorageError):  # damaged since it was made
            games[backup] = backup.games()
    if not games:
        return f"There are no backups in {folder.path}"
    newest = {backup.database: backup for backup in games}
    in_use = identity_at(folder.database)
    best = max(newest.values(), key=lambda b: (games[b], b.database != in_use, b.played))
    lines: list[str] = []
    for database in newest:
        if len(newest) > 1:
            lines.append("Of the database in use:" if database == in_use else "Of another one:")
        lines += [
            f"{datetime.fromtimestamp(backup.date):%a %d %b %Y, %H:%M}  "
            f"games: {games[backup]:<5}  {backup.path}{_WHY[backup.kind]}"
            for backup in games
            if backup.database == database
        ]
    which = "the newest of the database with most games" if len(newest) > 1 else "the newest"
    return "\n".join(
        [*lines, f"To restore {which}, stop the bot and run: rhum restore {best.path.name}"]
    )
