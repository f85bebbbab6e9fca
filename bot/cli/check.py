"""`rhum check`: the settings in force, and whether they work."""

import argparse
import asyncio
from contextlib import suppress
from pathlib import Path

from yarl import URL

from bot.cli import Failure
from bot.cli.database import existing_database
from bot.cli.setup import TABLE_IS_OFF
from bot.cli.token import NO_TOKEN, try_token
from bot.config.logs import start_logging
from bot.config.settings import BadSetting, Settings, load_settings
from bot.owners import RuntimeStats
from bot.service.tables.activity import stored_runtime_stats
from bot.tunnel import PROVIDERS
from bot.tunnel.provider import Down
from bot.web.live_table.reachability import problem_at
from storage.errors import StorageError
from storage.sqlite.files import check_writable
from storage.startup import Owner, check_file, check_owner, is_in_use, looking_at, try_writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--offline", action="store_true", help="try no token, database or address")
    parser.add_argument("--env-file", metavar="F", type=Path, help="read this instead of .env")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.env_file)
    start_logging("error", settings.secrets)
    for name, value in settings.shown().items():
        print(f"{name}={value}")
    if args.offline:
        return 0
    faults, bot = [], None
    try:
        if not settings.bot_token:
            raise Failure(NO_TOKEN)
        account = asyncio.run(try_token(settings))
        bot = Owner(account.id, account.username)
        print(f"The token works: @{bot.username}")
    except (Failure, BadSetting) as fault:
        faults.append(str(fault))
    try:
        print(asyncio.run(_try_database(settings, bot)))
    except StorageError as fault:
        faults.append(str(fault))
    try:
        if settings.public_url:
            print(asyncio.run(_try_public_url(settings)))
        else:
            print(asyncio.run(_try_tunnel(settings)) if settings.uses_tunnel else TABLE_IS_OFF)
    except Failure as fault:
        faults.append(str(fault))
    if faults:
        raise Failure("\nrhum: ".join(faults))
    return 0


async def _try_database(settings: Settings, bot: Owner | None) -> str:
    """Try the database without changing it. This works while the bot runs."""
    address = settings.database
    if isinstance(address, Path):
        check_writable(address)
        if not check_file(address):
            return "The database will be made at the first start"
    async with looking_at(address) as driver:
        if bot:
            await check_owner(driver, bot)
        await try_writing(driver)
    return "The database works"


async def _try_tunnel(settings: Settings) -> str:
    """Asks the running bot. To try a quick tunnel's new name could spoil it for half an hour."""
    stats = RuntimeStats()
    with suppress(Failure, StorageError):  # the database has a line of its own
        async with existing_database(settings) as store:
            if await is_in_use(settings.database, store.driver):
                stats = await stored_runtime_stats(store)
    if stats.live_table == "on":
        return f"The live table is on: {stats.live_table_detail}"
    if stats.live_table == "down":
        raise Failure(f"the live table is down: {stats.live_table_detail}")
    if stats.live_table == "starting":
        return "The live table is starting. Check again in a minute"
    try:
        provider = PROVIDERS[settings.tunnel]()
        await provider.check()
    except Down as down:
        raise Failure(f"the live table cannot start: {down}") from None
    return f"The live table comes on at the bot's next start, through {provider.title}"


async def _try_public_url(settings: Settings) -> str:
    if (problem := await problem_at(settings.live_table_url)) is None:
        return f"The live table works: {settings.live_table_url}"
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    if await problem_at(
        str(URL.build(scheme="http", host=host, port=settings.port, path="/table/"))
    ):
        return "PUBLIC_URL is well formed. To try it, check again while the bot runs with it"
    raise Failure(f"the bot runs, but from here PUBLIC_URL does not lead to it: {problem}")
