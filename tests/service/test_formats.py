"""A stored table that this release cannot read is refused."""

import json

import pytest

from bot.service import formats
from bot.table import actions
from bot.table.remarks import Say
from bot.table.state import FORMAT
from storage.change import Change


async def store_as(room, table, text):
    change = Change()
    change.save_table(table.id, table.version + 1, text)
    await room.service.store.commit(change)
    room.tables.forget_cached()


@pytest.mark.parametrize(
    "fields",
    [{"format": FORMAT - 1}, {"phase": 7}, {"format": FORMAT + 1}],
    ids=["unknown", "damaged", "newer"],
)
async def test_a_table_that_cannot_be_read_is_refused_and_left_alone(room, fields):
    table = await room.match()
    await store_as(room, table, text := json.dumps(json.loads(formats.as_json(table)) | fields))
    pause = room.tables.act(table.id, actions.Pause(room.players[0], True), room.here)
    assert await room.refusal(pause) is Say.UNREADABLE
    assert await room.service.store.table(table.id) == text
