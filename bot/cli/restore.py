"""`rhum restore`: list the backups, or put one in the database's place."""

import argparse
import time
from datetime import datetime
from pathlib import Path

from bot.cli.failure import Failure
from bot.policy import backup_folder
from bot.settings import load_settings
from storage.backups import BackupFolder
from storage.restore import restore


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
    kept = restore(file, folder.database, time.time())
    print(f"Restored {folder.database} from {file}. Start the bot again.")
    if kept:
        print(f"The database that was there is kept as {kept}. Delete it once all is well.")
    return 0


def _listed(folder: BackupFolder) -> str:
    if not (backups := folder.backups()):
        return f"There are no backups in {folder.path}"
    lines = [
        f"{datetime.fromtimestamp(backup.date):%a %d %b %Y, %H:%M}  "
        f"games: {backup.games():<5}  {backup.path}"
        + ("  (before an upgrade)" if backup.schema else "")
        for backup in backups
    ]
    newest = f"To restore the newest, stop the bot and run: rhum restore {backups[-1].path.name}"
    return "\n".join([*lines, newest])
