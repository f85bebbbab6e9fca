"""A clock runs only while its player has been told, and can answer."""

import pytest

from bot.service import clock as clocks
from bot.table.people import DAY, HOUR, MINUTE
from storage.errors import StorageError
from tests.support.clock import ManualClock
from tests.support.thumb import turn_message


async def turn_number(club, group):
    return (await club.table(group)).turn


async def has_exactly(club, group, seconds):
    """The player on turn loses it after so many seconds, and no sooner."""
    turn = await turn_number(club, group)
    await club.wait(seconds - 2)
    assert await turn_number(club, group) == turn
    await club.wait(3, step=1)
    assert await turn_number(club, group) == turn + 1


async def next_player(club, users):
    return users[(users.index(club.on_turn(users)) + 1) % len(users)]


async def until_told(club, user):
    for _ in range(700):
        if turn_message(user):
            return
        await club.wait(1)
    pytest.fail("they were never told")


@pytest.mark.parametrize("trouble", [{"retry_after": 60}, {"status": 502}], ids=["429", "502"])
@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
async def test_a_turns_clock_starts_when_its_message_is_delivered(club, trouble, restart):
    group, users = await club.match(3)
    waiting = await next_player(club, users)
    fault = club.tg.fail(chat=waiting.chat, times=None, **trouble)
    await club.play_turn(users)
    turn = await turn_number(club, group)
    await club.wait(30 * MINUTE, step=30)
    assert await turn_number(club, group) == turn
    fault.clear()
    if restart:
        await club.restart()
    await until_told(club, waiting)
    await has_exactly(club, group, 300)


async def test_a_cut_waits_for_its_message_too(club):
    group, users = await club.gather(3)
    lobby = await club.lobby(group, users)
    fault = club.tg.fail(times=None, status=502, where=lambda call: (call.chat_id or 0) > 0)
    await club.tap(users[0], lobby, "Deal")
    await club.wait(10 * MINUTE, step=30)
    assert (await club.table(group)).phase == "cut"
    fault.clear()
    await club.wait(30, step=1)
    assert "Your cut" in turn_message(club.on_turn(users)).text


async def test_a_clock_stands_still_while_an_edit_waits(club):
    group, anna = await club.holding("KD 5S 9H")
    await club.wait(100)
    club.tg.fail(chat=anna.chat, retry_after=250)
    await club.press(anna, "K♦")
    await club.wait(250, step=10)
    assert "Picked" in turn_message(anna).text
    await has_exactly(club, group, 200)


async def test_a_clock_stands_still_while_an_edit_waits_behind_the_bots_other_calls(club):
    group, anna = await club.holding("KD 5S 9H")
    turn = await turn_number(club, group)
    await club.restart(send_limits=True)
    await club.wait(296)
    for number in range(240):  # eight seconds of calls
        club.tg.user(f"Guest {number}").start()
    await club.settle()
    await club.press(anna, "K♦")
    await club.wait(6, step=1)
    assert await turn_number(club, group) == turn
    assert "Picked" not in turn_message(anna).text
    for _ in range(10):
        if "Picked" not in turn_message(anna).text:
            await club.wait(1)
    await has_exactly(club, group, 4)


async def test_another_chats_trouble_buys_the_player_no_time(club):
    group, users = await club.match(3)
    club.tg.fail(chat=group, status=502, times=None)
    await club.play_turn(users)
    await has_exactly(club, group, 300)


@pytest.mark.logs_errors
async def test_a_player_whose_messages_are_always_refused_is_minded_in_the_end(club):
    group, users = await club.match(3)
    waiting = await next_player(club, users)
    club.tg.fail(chat=waiting.chat, status=400, description="PEER_FLOOD", times=None)
    await club.play_turn(users)
    await club.wait(15 * MINUTE, step=5)
    assert group.find(f"I cannot reach {waiting.name}")
    assert (await club.table(group)).seats[users.index(waiting)].missed == 0


def test_time_for_which_the_process_was_frozen_does_not_pass(monkeypatch):
    machine = ManualClock()
    monkeypatch.setattr(clocks, "time", type("Time", (), {"monotonic": machine.now}))
    game, readings = clocks.GameTime(clocks.SystemClock(), 0), []
    for seconds in (1, 125, 1):
        machine.advance(seconds)
        readings.append(game.now())
    assert readings == [1, 4, 5]  # a gap counts for 3 seconds at most


@pytest.mark.parametrize("pause", [1, DAY])
async def test_after_a_pause_the_turn_begins_afresh_with_a_new_message(club, pause):
    group, users = await club.match(3, clock=120)
    player = club.on_turn(users)
    old = turn_message(player)
    await club.wait(105)
    await club.send(users[0], group, "/pause")
    await club.wait(pause)
    await club.send(users[0], group, "/resume")
    assert (old.deleted, turn_message(player).silent) == (True, False)
    await has_exactly(club, group, 120)


@pytest.mark.parametrize("paused", [False, True])
async def test_a_clock_that_is_voted_down_comes_with_a_new_message(club, paused):
    group, users = await club.match(3, clock=DAY)
    player = club.on_turn(users)
    old = turn_message(player)
    if paused:
        await club.send(users[0], group, "/pause")
    await club.wait(HOUR)
    await club.tap(users[0], await club.send(users[0], group, "/settings"), "2 minutes")
    await club.tap(users[1], group.last, "Yes")
    if paused:
        await club.send(users[0], group, "/resume")
    assert (old.deleted, turn_message(player).silent) == (True, False)
    await has_exactly(club, group, 120)


@pytest.mark.parametrize("also", ["pictures:0", "target:500"])
async def test_changing_anything_in_a_lobby_counts_as_touching_it(club, also):
    group, users = await club.gather(2)
    lobby = await club.lobby(group, users)
    await club.forge(users[0], lobby, f"set:clock:{HOUR}:null")
    await club.wait(2 * HOUR)
    await club.forge(users[0], lobby, "set:clock:300:null")
    await club.wait(HOUR - 1)
    await club.forge(users[0], lobby, f"set:{also}:null")
    await club.wait(HOUR - 1)
    assert (await club.table(group)).phase == "lobby"


@pytest.mark.logs_errors
async def test_a_disk_that_takes_only_small_writes_stops_the_clocks(club, monkeypatch):
    group, anna = await club.holding("KD 5S 9H")
    driver = club.service.store.driver
    transact = driver.transact

    async def nearly_full(statements):
        if len(str(statements)) > 1000:
            raise StorageError("the database failed: database or disk is full")
        await transact(statements)

    await club.wait(100)
    with monkeypatch.context() as patch:
        patch.setattr(driver, "transact", nearly_full)
        assert "could not be saved" in (await club.press(anna, "K♦")).text
        assert not await club.service.database_works()
        await club.wait(HOUR, step=60)
        assert not await club.service.database_works()
    await club.wait(1)
    assert await club.service.database_works()
    await has_exactly(club, group, 200)
