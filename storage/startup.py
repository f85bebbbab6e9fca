"""What is asked of a database before it is used: that it can be written, and whose it is."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from storage.driver import IDENTITY, SET_META, Driver, Statement, migrate
from storage.errors import Conflict, InUse, StorageError, Unreachable
from storage.sqlite.driver import SQLite
from storage.sqlite.files import (
    FIRST_KEY,
    beside,
    check_whole,
    check_writable,
    lock,
    reading,
    translated,
    version_of,
)
from storage.store import open_driver

# Telegram numbers messages and updates for each bot, so these tables mean nothing to another.
_OF_ONE_BOT = ("messages", "prompts", "handled", "parked")
_MISS = "UPDATE {} SET name = name WHERE 1 = 0"  # a Conflict, which undoes its transaction


class Owner(NamedTuple):
    """The bot that a database belongs to."""

    id: int
    username: str


async def try_writing(driver: Driver) -> None:
    """Check that the database takes a write, and undo it."""
    steps = [Statement(SET_META, ("trial", "")), Statement(_MISS.format("meta"), must_hit=True)]
    if not await driver.has_schema():
        steps = [
            Statement("CREATE TABLE rhum_trial (name TEXT)"),
            Statement(_MISS.format("rhum_trial"), must_hit=True),
        ]
    try:
        with suppress(Conflict):
            await driver.transact(steps)
    except StorageError as error:
        # Like a server that is down, this can pass: a standby goes on trying.
        raise Unreachable(f"a trial write was refused: {error}") from None


async def open_writable(address: Path | str) -> Driver:
    """Become the one active process on a database, and change no row yet."""
    if isinstance(address, Path):
        check_writable(address)
    driver = await open_driver(address)
    try:
        await try_writing(driver)
    except BaseException:
        await driver.close()
        raise
    return driver


@asynccontextmanager
async def looking_at(address: Path | str) -> AsyncIterator[Driver]:
    """A driver that takes no lock, so it is safe beside a running bot."""
    driver = await open_driver(address, exclusive=False)
    try:
        yield driver
    finally:
        await driver.close()


async def is_in_use(address: Path | str, driver: Driver) -> bool:
    """Whether a process is the active one on the database that `driver` is looking at."""
    if isinstance(address, str):
        from storage.postgres.driver import IS_HELD

        return bool(await driver.fetch(IS_HELD))
    try:
        with translated(f"cannot read the database {address}"):
            if beside(address, ".lock").exists():
                lock(address, wait=0).close()
    except InUse:
        return True
    return False


def check_file(path: Path) -> bool:
    """Whether there is a database here yet. Refuses a damaged one, and one that is not ours."""
    with translated(f"cannot read the database {path}"):
        if not path.is_file():
            return False
        with reading(path) as connection:
            version = version_of(connection)
            check_whole(connection, path)
    return version > 0


async def _owner_of(driver: Driver) -> Owner | None:
    if not await driver.has_schema():
        return None
    meta = {row[0]: row[1] for row in await driver.fetch("SELECT name, value FROM meta")}
    return Owner(int(meta["bot"]), meta.get("bot_username", "")) if "bot" in meta else None


async def check_owner(driver: Driver, bot: Owner) -> None:
    owner = await _owner_of(driver)
    if owner and owner.id != bot.id:
        raise StorageError(
            f"the database belongs to @{owner.username}, and BOT_TOKEN is another bot's "
            f"(@{bot.username}): put the right token back, or use another DATABASE_URL. "
            f"To move the games on purpose: rhum run --move-to @{bot.username}"
        )


async def _fix_identity(driver: Driver) -> None:
    """Store the database's identity, once. An older database keeps the one its backups have."""
    if not await driver.fetch("SELECT 1 FROM meta WHERE name = $1", IDENTITY):
        first = await driver.fetch(FIRST_KEY) if isinstance(driver, SQLite) else []
        identity = str(first[0][0]) if first else secrets.token_hex(8)
        await driver.transact([Statement(SET_META, (IDENTITY, identity))])


async def claim(driver: Driver, bot: Owner, *, move: bool = False) -> None:
    """Make the database ready for this bot. One that has no owner yet takes the first."""
    if not move:
        await check_owner(driver, bot)
    owner = await _owner_of(driver)
    await migrate(driver)
    await _fix_identity(driver)
    if owner != bot:
        stale = _OF_ONE_BOT if owner and owner.id != bot.id else ()
        await driver.transact(
            [
                *(Statement(f"DELETE FROM {table}") for table in stale),
                Statement(SET_META, ("bot", str(bot.id))),
                Statement(SET_META, ("bot_username", bot.username)),
            ]
        )
    await driver.watch()
