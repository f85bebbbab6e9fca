"""`rhum recount`: rebuild the statistics from the stored records."""

import argparse
import asyncio
from functools import partial
from pathlib import Path

from bot.cli import Failure
from bot.config.settings import Settings, load_settings
from bot.service.clock import SystemClock
from bot.service.maintenance.recount import Recount
from bot.service.maintenance.upgrade import finish_upgrade
from bot.service.policy import policy_of
from storage.address import masked
from storage.driver import migrate
from storage.sqlite.backups import back_up_if_outdated
from storage.sqlite.files import check_writable
from storage.startup import check_file, looking_at
from storage.store import Store, open_driver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    matches = asyncio.run(_recount(load_settings()))
    print(f"Counted {matches} matches again")
    return 0


async def _exists(address: Path | str) -> bool:
    if isinstance(address, Path):
        check_writable(address)
        return check_file(address)
    async with looking_at(address) as driver:
        return await driver.has_schema()


async def _recount(settings: Settings) -> int:
    if not await _exists(address := settings.database):
        raise Failure(f"there is no database at {masked(str(address))}: check DATABASE_URL")
    store, clock = Store(await open_driver(address)), SystemClock()
    try:
        await back_up_if_outdated(store.driver, policy_of(settings).backups, clock.date())
        await migrate(store.driver)
        say = partial(print, flush=True)
        await finish_upgrade(store, clock, say)
        recount = Recount(store, clock, say)
        await recount.everything()
        return recount.matches
    finally:
        await store.close()
