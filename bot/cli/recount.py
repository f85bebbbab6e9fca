"""`rhum recount`: rebuild the statistics from the stored records."""

import argparse
import asyncio
from random import SystemRandom

from bot.cli.failure import Failure
from bot.rhum import BadRecord
from bot.service.clock import SystemClock
from bot.service.service import Service
from bot.settings import load_settings
from storage.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    try:
        matches = asyncio.run(_recount(load_settings().database_url))
    except BadRecord as bad:
        raise Failure(f"a stored record is damaged ({bad}): restore a backup") from None
    print(f"Counted {matches} matches again")
    return 0


async def _recount(url: str) -> int:
    store = await Store.open(url)
    try:
        return await (await Service.on(store, SystemClock(), SystemRandom())).recount()
    finally:
        await store.close()
