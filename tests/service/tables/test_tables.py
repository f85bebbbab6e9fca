"""What the service keeps beside a table, and what it must not keep."""

from random import Random

import pytest

from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.service import Service
from bot.table import actions
from bot.table.events import Seated
from bot.table.feedback import Say
from storage.errors import StorageError


async def test_someone_who_leaves_a_lobby_no_longer_has_that_table(room):
    table, anna = await room.lobby(), room.players[0]
    assert await room.tables.of(anna) == [table]
    await room.act(actions.Leave(anna))
    assert await room.tables.of(anna) == []


async def test_after_a_commit_of_unknown_outcome_the_database_is_believed(room, monkeypatch):
    await room.match()
    driver = room.service.store.driver
    transact = driver.transact

    async def cut_off(*_):
        raise StorageError("the database failed")

    async def stored_then_cut_off(statements):
        await transact(statements)
        patch.setattr(driver, "fetch", cut_off)
        await cut_off()

    with monkeypatch.context() as patch:
        patch.setattr(driver, "transact", stored_then_cut_off)
        with pytest.raises(StorageError):
            await room.act(actions.Pause(room.players[0], True))
    assert (await room.table()).paused


async def test_a_rematch_asked_for_in_private_opens_in_the_old_topic(room):
    anna = room.players[0]
    await room.service.lobbies.open(anna, Origin(room.group, thread=5))
    await room.act(actions.Start(anna, fill=True))
    [ballot] = (await room.act(actions.Propose(anna, "end"))).ballots
    old = await room.act(actions.Vote(anna, ballot.id, True))
    assert (await room.service.lobbies.rematch(anna, old.id, Origin(anna))).thread == 5


async def test_there_is_no_rematch_in_a_group_that_has_removed_the_bot(room):
    old, anna = await room.ended(), room.players[0]
    await room.service.lose(await room.service.profiles.get(room.group))
    rematch = room.service.lobbies.rematch(anna, old.id, Origin(anna))
    assert await room.refusal(rematch) is Say.GROUP_GONE


async def test_a_new_process_numbers_its_letters_after_those_still_unsent(room):
    store, letter = room.service.store, Envelope(room.group, Seated("table"))
    await room.service.post(letter)
    await (await Service.on(store, room.clock, Random())).post(letter)
    assert [number for number, _ in await store.envelopes()] == [1, 2]
