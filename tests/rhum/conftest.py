import pytest

from bot.rhum import search
from bot.rhum.search import cover


@pytest.fixture
def tuning(monkeypatch):
    """Changes a setting of the search, and forgets the answers found with another."""

    def change(name, value):
        monkeypatch.setattr(cover, name, value)
        search._search.cache_clear()

    yield change
    search._search.cache_clear()
