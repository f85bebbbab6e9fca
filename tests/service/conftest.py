import pytest

from tests.support.room import open_room


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path) as room:
        yield room
