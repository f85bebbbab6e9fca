"""`rhum recount`: rebuild the statistics from the stored records."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.failure import Failure
from bot.cli.settings import settings_in_force
from bot.service.clock import SystemClock
from bot.service.history import History
from storage.address import masked, parse_address
from storage.sqlite_file import check_writable
from storage.startup import check_file, looking_at
from storage.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    matches = asyncio.run(_recount(settings_in_force().database_url))
    print(f"Counted {matches} matches again")
    return 0


async def _exists(address: Path | str) -> bool:
    if isinstance(address, Path):
        check_writable(address)
        return check_file(address)
    async with looking_at(address) as driver:
        return await driver.has_schema()


async def _recount(url: str) -> int:
    if not await _exists(address := parse_address(url)):
        raise Failure(f"there is no database at {masked(str(address))}: check DATABASE_URL")
    store = await Store.open(url)
    try:
        return await History(store, SystemClock()).recount()
    finally:
        await store.close()
