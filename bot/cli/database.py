"""The database, for a command that may run beside the bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.cli.failure import Failure
from bot.config.settings import Settings
from storage.address import masked
from storage.startup import looking_at
from storage.store import Store


@asynccontextmanager
async def existing_database(settings: Settings) -> AsyncIterator[Store]:
    """It makes none, and migrates none."""
    address = settings.database
    missing = Failure(
        f"there is no database at {masked(str(address))}: check DATABASE_URL, or start the bot. "
        "If it was lost, see `rhum restore`"
    )
    if isinstance(address, Path) and not address.is_file():
        raise missing
    async with looking_at(address) as driver:
        if not await driver.has_schema():
            raise missing
        yield Store(driver)
