"""`rhum backup`: copy a live SQLite database."""

import argparse
import threading
from pathlib import Path

from bot.cli import Failure
from bot.config.settings import load_settings
from storage.sqlite.copies import back_up
from storage.sqlite.files import beside


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the copy; it must not exist yet")


def run(args: argparse.Namespace) -> int:
    database = load_settings().database
    if not isinstance(database, Path):
        raise Failure("DATABASE_URL is a PostgreSQL database: back it up with pg_dump")
    in_use = beside(database, "-wal").exists()  # if so the copy pauses, for the players' sake
    back_up(database, args.file, stop=threading.Event() if in_use else None)
    print(f"Copied {database} to {args.file}")
    return 0
