import logging

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from bot.chat.api import self_description
from bot.config.settings import NAMES
from bot.demo import StandIn
from bot.i18n import MAIN_LANGUAGES
from storage.sqlite import driver
from tests.support.club import open_club
from tests.support.homes import HOMES
from tests.support.postgres import database_url, postgres
from tests.support.sockets import club_with_live_table

__all__ = ["database_url", "postgres"]

# Seeded, so that a failure comes back; and never timed.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """No test may meet the developer's token, database or `.env`, or the real Telegram."""
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TELEGRAM_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("PTB_TIMEDELTA", "1")  # as the bot sets it, whichever test comes first
    monkeypatch.setenv("LANGUAGE", "en")  # that of the questions at a terminal
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_fsync(monkeypatch):
    """Only a power cut would show the difference. Storage's tests and real processes do sync."""
    monkeypatch.setattr(driver, "_PRAGMAS", (*driver._PRAGMAS, "synchronous=OFF"))


@pytest.fixture(autouse=True)
def few_menus(monkeypatch):
    """Each language costs every start of the bot six calls. tests/i18n starts one with them all."""
    monkeypatch.setattr(self_description, "PUBLISHED", (None, *MAIN_LANGUAGES))


def _check_log(request, caplog):
    if not request.node.get_closest_marker("logs_errors"):
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def club(tmp_path, request, caplog):
    async with open_club(tmp_path) as club:
        yield club
    _check_log(request, caplog)


@pytest.fixture(params=HOMES)
def home(club, request):
    """The test is run in a group, and again in a circle."""
    return HOMES[request.param](club)


@pytest.fixture
async def paced_club(tmp_path, request, caplog):
    """With the rate limits on, in the bot and in the stand-in."""
    async with open_club(tmp_path, limits=True) as club:
        yield club
    _check_log(request, caplog)


@pytest.fixture
async def live_club(tmp_path, request, caplog):
    """With the live table on, and `sockets` to reach it by."""
    async with club_with_live_table(tmp_path) as club:
        yield club
    _check_log(request, caplog)


@pytest.fixture
async def tg():
    async with StandIn(limits=False) as tg:
        yield tg


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def owner(club):
    """Marta, who is in OWNERS, and does not play."""
    marta = await club.person("Marta")
    await club.restart(owners=(marta.id,))
    return marta
