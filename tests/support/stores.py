"""Opening a store, writing to it, and making it fail."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

from bot.cli import main
from storage.change import Change
from storage.errors import InUse, StorageError
from storage.store import Store


async def taken_over(url):
    """As a standby does it."""
    async with asyncio.timeout(30):
        while True:
            try:
                return await Store.open(url)
            except InUse:
                await asyncio.sleep(0.01)


@asynccontextmanager
async def opened(url):
    store = await Store.open(url)
    try:
        yield store
    finally:
        await store.close()


def note(value):
    change = Change()
    change.set_meta("note", value)
    return change


def database(club):
    return closing(sqlite3.connect(club.settings.database_url.removeprefix("sqlite:///")))


def fail_once(monkeypatch, club, method, when, failure):
    driver = club.service.store.driver
    real = getattr(driver, method)

    async def failing(first, *rest):
        if when in str(first):
            monkeypatch.setattr(driver, method, real)
            await failure(real, first)
        return await real(first, *rest)

    monkeypatch.setattr(driver, method, failing)


async def refuse(real, statements):
    raise StorageError("the database failed: disk I/O error")


NAMELESS = "SELECT * FROM careers WHERE person NOT IN (SELECT key FROM chats)"


def sql(club, statement):
    path = club.settings.database_url.removeprefix("sqlite:///")
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


async def recount(club, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", club.settings.database_url)
    return await asyncio.to_thread(main, ["recount"])
