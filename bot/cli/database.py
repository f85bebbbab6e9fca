"""The database, for a command that may run beside the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.cli import Failure
from bot.config.settings import Settings
from storage.address import masked
from storage.driver import migrations, schema_version
from storage.startup import looking_at
from storage.store import Store

NOT_STARTED = "this release has not run on the database yet: start the bot first"


@asynccontextmanager
async def existing_database(settings: Settings) -> AsyncIterator[Store]:
    """The database, for a command that may run beside the bot. It must exist and be upgraded."""
    address = settings.database
    missing = Failure(
        f"there is no database at {masked(str(address))}: check DATABASE_URL, or start the bot. "
        "If it was lost, see `rhum restore`"
    )
    if isinstance(address, Path) and not address.is_file():
        raise missing
    async with looking_at(address) as driver:
        if not (version := await schema_version(driver)):
            raise missing
        if version < len(migrations()):
            raise Failure(NOT_STARTED)
        yield Store(driver)
