import pytest

from storage.change import Change
from storage.store import Store


@pytest.fixture
def no_fsync():
    """Overrides the suite's fixture: here, durability is the subject."""


@pytest.fixture
async def store(database_url):
    """With one chat, which has table "a" at version 1."""
    store, change = await Store.open(database_url), Change()
    change.save_chat(1, -1_000_000_000_001, "Friday cards 🃏", None)
    change.add_table("a", 1, 1, None, "first")
    await store.commit(change)
    yield store
    await store.close()
