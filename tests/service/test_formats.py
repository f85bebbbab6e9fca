"""A table of an older format is converted as it is read."""

import json

import pytest

from bot.service import formats
from bot.table import actions
from bot.table.remarks import Say
from storage.change import Change


async def store_as(room, table, text):
    change = Change()
    change.save_table(table.id, table.version + 1, text)
    await room.service.store.commit(change)
    room.tables.forget_cached()


@pytest.fixture
def two_formats_later(monkeypatch):
    """As if format 1 had spelt `paused` as `on_hold`, and format 2 as `state`."""

    def from_1(table):
        return table | {"state": "held" if table.pop("on_hold") else "running"}

    def from_2(table):
        return table | {"paused": table.pop("state") == "held"}

    def come():
        monkeypatch.setattr(formats, "FORMAT", 3)
        monkeypatch.setattr(formats, "CONVERSIONS", {1: from_1, 2: from_2})

    return come


@pytest.mark.parametrize("old", [{"format": 1, "on_hold": True}, {"format": 2, "state": "held"}])
async def test_it_goes_through_each_later_format_and_is_stored_in_the_last(
    room, two_formats_later, old
):
    table = await room.match()
    fields = json.loads(formats.as_json(table)) | {"version": table.version + 1}
    await store_as(room, table, json.dumps(fields | old))
    two_formats_later()
    read = await room.table()
    assert (read.format, read.paused, read.hand) == (3, True, table.hand)
    await room.act(actions.Pause(room.players[0], False))
    stored = json.loads(await room.service.store.table(table.id))
    assert (stored["format"], stored.keys() & {"on_hold", "state", "paused"}) == (3, set())


@pytest.mark.parametrize("number", [0, 1, 4], ids=["unknown", "damaged", "newer"])
async def test_one_that_cannot_be_converted_is_refused_and_left_alone(
    room, two_formats_later, number
):
    table = await room.match()
    await store_as(room, table, json.dumps(json.loads(formats.as_json(table)) | {"format": number}))
    two_formats_later()
    pause = room.tables.act(table.id, actions.Pause(room.players[0], True), room.here)
    assert await room.refusal(pause) is Say.UNREADABLE


def test_every_format_before_todays_has_its_conversion():
    assert sorted(formats.CONVERSIONS) == list(range(1, formats.FORMAT))
