import ssl

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from bot.demo import StandIn

# httpx would otherwise load every root certificate for each client, which dwarfs a test.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Clock:
    def __init__(self):
        self.time = 1_800_000_000.0

    def __call__(self):
        return self.time


def make_bot(tg, token=None):
    def request():
        return HTTPXRequest(httpx_kwargs={"verify": NO_CERTIFICATES, "trust_env": False})

    return Bot(
        token or tg.token, base_url=tg.base_url, request=request(), get_updates_request=request()
    )


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def tg(clock):
    async with StandIn(now=clock, limits=False, webhook_wait=0.005) as stand_in:
        yield stand_in


@pytest.fixture
async def bot(tg):
    async with make_bot(tg) as bot:
        yield bot


@pytest.fixture
def anna(tg):
    return tg.user("Anna", language="it", started=True)


@pytest.fixture
def bruno(tg):
    return tg.user("Bruno")


@pytest.fixture
def news(bot):
    """Fetch and confirm the updates that came since the last time."""

    async def fetch():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return fetch


@pytest.fixture
async def group(tg, anna, bruno, news):
    group = tg.group("Friday cards", members=[anna, bruno], admins=[anna])
    await news()
    return group
