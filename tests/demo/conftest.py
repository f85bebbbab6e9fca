import pytest

from bot.demo import StandIn
from tests.support.bot_api import make_bot


class Clock:
    def __init__(self):
        self.time = 1_800_000_000.0

    def __call__(self):
        return self.time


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
