"""An action counts once, and what is stored is always told."""

import asyncio

import pytest

from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope, TableStored
from bot.table import actions
from bot.table.events import PauseChanged, Seated
from bot.table.feedback import Refused, Say
from storage.errors import StorageError


async def test_an_update_that_comes_twice_at_once_counts_once(room):
    table = await room.match()
    person = table.person_to_play
    await room.act(actions.Press(person, table.turn, 0, "draw"))
    card = (await room.table()).hand.view().cards[0]
    twice = (room.act(actions.Pick(person, table.turn, card), Origin(person, 7)) for _ in "12")
    _, second = await asyncio.gather(*twice, return_exceptions=True)
    assert (type(second), second.say) == (Refused, Say.OUT_OF_DATE)
    assert (await room.table()).draft.picked == (card,)


async def test_a_repeated_update_opens_no_second_table(room):
    origin = Origin(room.group, 7)
    await room.service.lobbies.open(room.admin, origin)
    [ballot] = (await room.act(actions.Propose(room.admin, "end"))).ballots
    await room.act(actions.Vote(room.admin, ballot.id, True))
    assert await room.refusal(room.service.lobbies.open(room.admin, origin)) is Say.OUT_OF_DATE


async def test_a_move_is_stale_after_another_move_but_not_after_a_vote(room):
    table = await room.match()
    draw = actions.Press(table.person_to_play, table.turn, 0, "draw")
    await room.act(actions.Propose(room.players[0], "clock", 120))
    await room.act(draw)
    assert await room.refusal(room.act(draw)) is Say.OUT_OF_DATE


@pytest.mark.parametrize("disk_works", [True, False])
async def test_an_action_cancelled_during_its_commit_is_stored_and_told_or_neither(
    room, monkeypatch, disk_works
):
    table, driver = await room.match(), room.service.store.driver
    transact, writing, disk, told = driver.transact, asyncio.Event(), asyncio.Event(), []

    async def slow(statements):
        writing.set()
        await disk.wait()
        if not disk_works:
            raise StorageError("the database failed")
        await transact(statements)

    monkeypatch.setattr(driver, "transact", slow)
    room.service.events.subscribe(TableStored, lambda event: told.append(event.table))
    room.letters.clear()
    acting = asyncio.create_task(
        room.act(actions.Pause(room.players[0], True), Origin(room.group, 7))
    )
    await writing.wait()
    for _ in range(2):
        acting.cancel()
        await asyncio.sleep(0)
    disk.set()
    await asyncio.wait([acting])
    assert acting.cancelled()
    assert (await room.table()).paused == room.service.inbox.handled(7) == disk_works
    assert [watched.paused for watched in told] == [True] * disk_works
    assert [letter.notice for letter in room.letters] == [PauseChanged(table.id, True)] * disk_works


async def test_a_slow_lookup_of_admins_holds_up_nobody_else_at_the_table(room, monkeypatch):
    table, asked = await room.match(), asyncio.Event()

    async def never(*_):
        asked.set()
        await asyncio.Future()

    monkeypatch.setattr(room.service.permissions, "is_admin", never)
    kicking = asyncio.create_task(room.act(actions.Kick(room.admin, room.players[0])))
    await asked.wait()
    async with asyncio.timeout(20):
        drawn = await room.act(actions.Press(table.person_to_play, table.turn, 0, "draw"))
    assert drawn.hand.board.drawn
    kicking.cancel()


async def test_events_go_to_the_tables_thread_and_whispers_to_none(room):
    anna = room.players[0]
    table = await room.service.lobbies.open(anna, Origin(room.group, thread=5))
    await room.act(actions.Start(anna, fill=True))
    assert room.letters[0] == Envelope(anna, Seated(table.id), asker=anna)
    assert [(letter.to, letter.thread) for letter in room.letters[1:]] == [(room.group, 5)]
