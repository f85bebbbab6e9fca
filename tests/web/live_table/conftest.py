import pytest

from tests.support.browser import open_browser
from tests.support.live_page import open_phones


@pytest.fixture
def club(live_club):
    return live_club


@pytest.fixture
async def phones(club):
    async with open_phones(club.tg, club.settings.public_url) as phones:
        yield phones


@pytest.fixture
async def browser():
    async with open_browser() as browser:
        yield browser


@pytest.fixture
def unhurried(monkeypatch):
    """For players who are far quicker than any person."""
    monkeypatch.setattr("bot.web.live_table.channel.RATE", 10**6)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser takes seconds to start. The demo's tests keep the page in the quick run."""
    for item in items:
        if {"phones", "browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.long)
