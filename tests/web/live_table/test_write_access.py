"""Someone who sits down on the page, and does or does not let the bot write to them."""

import pytest

from bot.screens.links import join_start
from bot.service.tables.unseen_turns import PATIENCE
from bot.table.actions import Cut
from bot.table.feedback import Say
from bot.table.people import HOUR, MINUTE
from tests.support.games import position
from tests.support.marks import long_after_first
from tests.support.thumb import turn_message


def reminded(socket):
    return bool(socket.of_type("table")[-1]["chat_link"])


async def seated_newcomer(club, clock=2 * MINUTE):
    group, (anna, bruno) = await club.gather(2)
    lobby = await club.lobby(group, [anna, bruno])
    await club.forge(anna, lobby, f"set:clock:{clock}:null")
    group.join(eva := club.tg.user("Eva"))
    table = await club.table(group)
    return group, eva, await club.sockets.follow(eva, join_start(table.id, table.invite))


async def on_turn_unawares(club, **how):
    """Eva has the first seat and the turn, and has closed the page."""
    group, eva, socket = await seated_newcomer(club, **how)
    await socket.do("change_chair", 0)
    await socket.do("deal")
    await socket.close()
    await club.wait(1)
    table = await club.table(group)
    await club.service.tables.act(table.id, Cut(table.person_to_act, table.turn, 52))
    now, allowed = club.service.time.now(), table.options.clock
    turn = {"idle_since": now, "deadline": now + allowed}
    await club.rig(group, hand=position("5S 6S 7S KD 9H", players=3), **turn)
    return group, eva


async def test_a_yes_lets_the_bot_write_with_no_visit_to_the_private_chat(club):
    _, eva, socket = await seated_newcomer(club)
    assert reminded(socket)
    eva.allow_writing()
    await socket.until(lambda: not reminded(socket))
    await socket.do("deal")
    await socket.close()
    await club.wait(1)
    assert eva.chat.find(button="Open table")


async def test_someone_who_had_allowed_it_before_is_not_asked(club):
    group, (anna, *_) = await club.gather()
    await club.lobby(group, [anna])
    group.join(eva := club.tg.user("Eva"))
    eva.allow_writing()
    await club.settle()
    assert await club.service.profiles.find(eva.id) is None
    table = await club.table(group)
    assert not reminded(await club.sockets.follow(eva, join_start(table.id, table.invite)))


@pytest.mark.parametrize("learns", long_after_first(["by a touch", "by allowing messages"]))
async def test_no_clock_runs_until_they_know_of_their_turn(club, learns):
    group, eva = await on_turn_unawares(club)
    turn = (await club.table(group)).turn
    await club.wait(3 * MINUTE, step=30)
    await club.restart()
    socket = await club.sockets.open(eva)
    await socket.beat(touched=False)  # an open page proves nothing
    await club.wait(3 * MINUTE, step=30)
    await socket.beat() if learns == "by a touch" else eva.allow_writing()
    await club.settle()
    table = await club.table(group)
    assert (table.turn, table.covered, table.seats[0].missed) == (turn, False, 0)
    assert table.deadline - club.service.time.now() == pytest.approx(2 * MINUTE, abs=1)
    assert bool(turn_message(eva)) == (learns != "by a touch")
    await club.wait(2 * MINUTE + 2, step=10)
    assert (await club.table(group)).seats[0].missed == 1


@pytest.mark.parametrize(("clock", "wait"), [(2 * MINUTE, PATIENCE), (HOUR, HOUR)])
async def test_the_others_do_not_wait_for_ever_and_the_seat_stays_theirs(club, clock, wait):
    group, eva = await on_turn_unawares(club, clock=clock)
    await club.wait(wait - 5, step=wait / 5)
    assert (await club.table(group)).seats[0].attended
    await club.wait(10)
    seat = (await club.table(group)).seats[0]
    assert (seat.presence, seat.missed) == ("away", 0)
    assert group.find("I cannot reach Eva")
    socket = await club.sockets.open(eva)
    await socket.do("back")
    assert (await club.table(group)).seats[0].attended
    assert not [call for call in club.tg.refused if call.method.startswith("send")]


async def test_blocking_the_bot_still_gives_up_the_seat(club):
    group, eva, socket = await seated_newcomer(club)
    eva.allow_writing()
    eva.block()
    await socket.until(lambda: socket.frame["role"] == "watching")
    person, home = [await club.service.profiles.find(chat.id) for chat in (eva, group)]
    assert await club.service.permissions.bar_to_seat(person.key, home.key) is Say.START_FIRST
