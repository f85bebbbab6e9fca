import pytest

from tests.support.postgres import database_url, postgres

__all__ = ["database_url", "postgres"]


@pytest.fixture
async def owner(club):
    """Marta, who is in OWNERS, and does not play."""
    marta = await club.person("Marta")
    await club.restart(owners=(marta.id,))
    return marta
