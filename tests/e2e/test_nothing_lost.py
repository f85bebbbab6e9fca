"""A failure is noticed and loses nothing, and an erasure comes neither early nor undone."""

import pytest

from bot.table.people import DAY, HOUR, MINUTE
from storage.errors import StorageError
from tests.support.hosts import eventually


def refuse_writes(club, patch):
    async def refuse(_):
        raise StorageError("the database failed: database or disk is full")

    patch.setattr(club.service.store.driver, "transact", refuse)


@pytest.mark.logs_errors
@pytest.mark.parametrize("restart", [False, True])
async def test_leaving_the_group_is_kept_until_it_can_be_stored(club, monkeypatch, restart):
    monkeypatch.setattr("bot.chat.inbound.update_queue.UNPARKED_PATIENCE", 0.01)
    monkeypatch.setattr("bot.chat.inbound.polling.PAUSE", 0.01)
    monkeypatch.setattr("bot.chat.application.GRACE", 0)
    group, users = await club.match(3)
    with monkeypatch.context() as patch:
        refuse_writes(club, patch)
        group.leave(users[0])
        # Others are still answered meanwhile.
        assert "could not be saved" in (await users[1].tap(users[1].chat.last, "Sort")).text
        if restart:
            await club.stop()
    if restart:
        await club.start()
    await eventually(lambda: club.clock.advance(1) or group.find("Anna has left"))


@pytest.mark.logs_errors
async def test_a_newcomer_is_told_when_nothing_can_be_stored(club, monkeypatch):
    refuse_writes(club, monkeypatch)
    assert "could not be saved" in (await club.person("Anna")).chat.last.text


async def test_a_move_typed_behind_a_flood_gets_one_reply(club):
    _, anna = await club.holding("KD 5S 9H")
    for text in (*["/help"] * 60, "discard kd", "discard kd"):
        anna.say(anna.chat, text)
    await club.settle()
    assert sum("did not count" in message.text for message in anna.chat.bot_messages) == 1


@pytest.mark.parametrize("days", [60, -60])
async def test_a_removed_group_keeps_its_30_days_when_the_date_is_corrected(
    club, monkeypatch, days
):
    group, _ = await club.gather(1)
    group.remove_bot()
    await club.settle()
    await club.wait(10 * DAY)
    monkeypatch.setattr(club.clock, "date", lambda: club.clock.now() + days * DAY)
    await club.wait(2 * HOUR, step=HOUR)
    await club.restart()
    await club.wait(20 * DAY - 3 * HOUR)
    assert await club.service.profiles.find(group.id)
    await club.wait(HOUR + MINUTE)
    assert not await club.service.profiles.find(group.id)


@pytest.mark.parametrize("sign", ["tap", "rename", "chat"])
async def test_any_sign_of_life_cancels_a_groups_erasure(club, sign):
    group, users = await club.match(3)
    table = group.last
    await club.service.lose(await club.service.profiles.find(group.id))
    if sign == "tap":
        users[0].tap(table, "My hand")
    elif sign == "rename":
        group.rename("Sunday")
    else:
        group.olga.say(group, "nice", reply_to=table)
    await club.settle()
    await club.wait(31 * DAY)
    assert await club.service.profiles.find(group.id)


async def test_an_old_button_does_not_bring_back_someone_who_was_forgotten(club):
    group, (anna, *_) = await club.match(3)
    own, table = await club.send(anna, anna.chat, "/score"), group.find(button="My hand")
    score = table.button("Score").data
    await club.tap(anna, await club.send(anna, anna.chat, "/forgetme"), "Yes")
    answer = await club.forge(anna, own, score)
    assert await club.service.profiles.find(anna.id) is None
    assert "out of date" in answer.text
    await club.look()
    assert "no seat" in (await club.tap(anna, table, "My hand")).text
    await club.look()
    await club.tap(anna, table, "Score")
    assert "Former player" in group.last.text
    assert await club.service.profiles.find(anna.id) is None
