"""`rhum check`: the settings in force, and whether they work."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.failure import Failure
from bot.cli.settings import settings_in_force
from bot.cli.token import NO_TOKEN, try_token
from bot.logs import start_logging
from bot.settings import BadSetting, Settings
from storage.address import parse_address
from storage.errors import StorageError
from storage.sqlite_file import check_writable
from storage.startup import Owner, check_file, check_owner, looking_at, try_writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="try neither token nor database")
    parser.add_argument("--env-file", metavar="F", type=Path, help="read this instead of .env")


def run(args: argparse.Namespace) -> int:
    settings = settings_in_force(args.env_file)
    start_logging("error", settings.secrets)
    for name, value in settings.shown().items():
        print(f"{name}={value}")
    if args.offline:
        return 0
    faults, bot = [], None
    try:
        if not settings.bot_token:
            raise Failure(NO_TOKEN)
        bot = asyncio.run(try_token(settings))
        print(f"The token works: @{bot.username}")
    except (Failure, BadSetting) as fault:
        faults.append(str(fault))
    try:
        print(asyncio.run(_try_database(settings, bot)))
    except StorageError as fault:
        faults.append(str(fault))
    if faults:
        raise Failure("\nrhum: ".join(faults))
    return 0


async def _try_database(settings: Settings, bot: Owner | None) -> str:
    """Changes nothing, and works while the bot runs."""
    address = parse_address(settings.database_url)
    if isinstance(address, Path):
        check_writable(address)
        if not check_file(address):
            return "The database will be made at the first start"
    async with looking_at(address) as driver:
        if bot:
            await check_owner(driver, bot)
        await try_writing(driver)
    return "The database works"
