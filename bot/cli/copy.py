"""`rhum copy`: move from SQLite to PostgreSQL."""

import argparse
import asyncio
from pathlib import Path

from bot.cli import Failure
from bot.config.settings import load_settings
from storage.address import parse_address
from storage.postgres.copy import copy_to_postgres


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the SQLite database to copy")


def run(args: argparse.Namespace) -> int:
    target = parse_address(load_settings().database_url)
    if isinstance(target, Path):
        raise Failure("set DATABASE_URL to the postgresql:// database to copy into")
    rows = asyncio.run(copy_to_postgres(args.file, target))
    print(f"Copied {rows} rows from {args.file}")
    return 0
