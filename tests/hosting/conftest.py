import aiohttp
import pytest

from bot.demo import StandIn
from tests.support.postgres import database_url, postgres

__all__ = ["database_url", "postgres"]


@pytest.fixture
async def tg():
    async with StandIn(limits=False) as tg:
        yield tg


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session
