"""`rhum recount`: rebuild the statistics from the stored records."""

import argparse
import asyncio

from bot.service.clock import SystemClock
from bot.service.history import History
from bot.settings import load_settings
from storage.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    matches = asyncio.run(_recount(load_settings().database_url))
    print(f"Counted {matches} matches again")
    return 0


async def _recount(url: str) -> int:
    store = await Store.open(url)
    try:
        return await History(store, SystemClock()).recount()
    finally:
        await store.close()
