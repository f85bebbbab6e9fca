"""`rhum check`: the settings in force, and whether they work."""

import argparse
import asyncio
import os
from pathlib import Path

from bot.cli.failure import Failure
from bot.cli.token import NO_TOKEN, try_token
from bot.logs import start_logging
from bot.settings import Settings, load_settings
from storage.address import parse_address
from storage.errors import StorageError
from storage.store import open_driver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="try neither token nor database")
    parser.add_argument("--env-file", metavar="F", type=Path, help="read this instead of .env")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.env_file)
    start_logging("error", settings.secrets)
    for name, value in settings.shown().items():
        print(f"{name}={value}")
    if args.offline:
        return 0
    faults = []
    for trial in (_try_token, _try_database):
        try:
            print(asyncio.run(trial(settings)))
        except (Failure, StorageError) as fault:
            faults.append(str(fault))
    if faults:
        raise Failure("\nrhum: ".join(faults))
    return 0


async def _try_token(settings: Settings) -> str:
    if not settings.bot_token:
        raise Failure(NO_TOKEN)
    return f"The token works: @{await try_token(settings.bot_token, settings.telegram_api_url)}"


async def _try_database(settings: Settings) -> str:
    """Changes nothing, and works while the bot runs."""
    address = parse_address(settings.database_url)
    if isinstance(address, Path) and not address.exists():
        if not (address.parent.is_dir() and os.access(address.parent, os.W_OK)):
            raise Failure(f"cannot make the database {address}: check DATABASE_URL and its folder")
        return "The database will be made at the first start"
    await (await open_driver(address, exclusive=False)).close()
    return "The database works"
