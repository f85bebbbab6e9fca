"""Where someone is at the page, the next deal and the computers leave it time."""

import pytest

from tests.support.games import position
from tests.support.sockets import club_with_live_table


async def at_the_page(club, user):
    socket = await club.sockets.open(user)
    await socket.beat()
    await club.settle()
    return socket


@pytest.fixture
async def reading(club, home):
    """Anna has closed, and Bruno has the sheet in view."""
    anna, bruno, *_ = await home.holding("5S 6S 7S")
    socket = await at_the_page(club, bruno)
    await club.send(anna, anna.chat, "meld 5S 6S 7S")
    await socket.until(lambda: socket.frame["interval"])
    return anna, bruno, socket


async def test_ready_lets_the_match_go_on(home, reading):
    anna, _, socket = reading
    assert anna.chat.find("or sooner if everyone at the live table is ready")
    await socket.do("next_hand")
    assert socket.frame["sheet"]
    assert not (await home.table()).interval


async def test_a_stalling_player_cannot_hold_it_past_its_time(club, home, reading):
    *_, socket = reading
    for _ in range(3):
        assert (await home.table()).interval
        await socket.beat()
        await club.wait(15)
    assert not (await home.table()).interval


async def test_a_sleeping_player_is_not_waited_for(club, home, reading):
    await club.wait(19)
    assert (await home.table()).interval
    await club.wait(2)
    assert not (await home.table()).interval


@pytest.mark.parametrize("how", ["tap", "type", "wait"])
async def test_after_a_restart_the_chat_is_enough(club, reading, home, how):
    _, bruno, _ = reading
    await club.restart()
    message = bruno.chat.find(button="Ready")
    assert (await home.table()).interval
    if how == "tap":
        await club.tap(bruno, message, "Ready")
    else:
        await (club.send(bruno, bruno.chat, "Ready") if how == "type" else club.wait(45))
    assert not (await home.table()).interval
    assert not bruno.chat.find(button="Ready")


@pytest.fixture
async def paced(tmp_path, unhurried, monkeypatch):
    """A bot whose computers pause, and a list of their pauses."""
    async with club_with_live_table(tmp_path) as club:
        computers, pauses = club.service.deadlines._computers, []

        class Noting:
            async def sleep(self, seconds):
                pauses.append(round(seconds, 1))
                await club.clock.sleep(seconds)

        monkeypatch.setattr(computers, "_paced", True)
        monkeypatch.setattr(computers, "_clock", Noting())
        yield club, pauses


@pytest.mark.parametrize(
    ("people", "page", "calm", "expected"),
    [
        (1, False, True, [3]),
        (1, True, False, [1.8, 1.2]),
        (1, True, True, [3.6, 2.4]),
        (2, True, True, [1.8, 1.2]),
    ],
)
async def test_a_computers_turn(paced, people, page, calm, expected):
    club, pauses = paced
    group, (anna, *_) = await club.match(people, 4 - people)
    socket = await club.sockets.open(anna)
    await socket.request("prefer", name="calm", on=calm)
    seats = sorted((await club.table(group)).seats, key=lambda seat: seat.person is None)
    await club.rig(group, seats=(seats[0], *seats[:0:-1]), phase="play", hand=position("5S KD 9H"))
    await club.wait(5)
    if page:
        await socket.beat()
    pauses.clear()
    await socket.play("discard", "KD")
    await (socket.beat() if page else socket.close())
    await club.settle()
    calls, turn = len(club.tg.calls), (await club.table(group)).turn
    for pause in expected:
        table = await club.table(group)
        assert table.turn == turn
        assert len(club.tg.calls) == calls  # the draw costs the chat nothing
        await club.wait(pause)
    assert pauses[: len(expected)] == expected
    assert (await club.table(group)).turn == turn + 1


async def test_computers_wait_for_the_draw_for_the_dealer_and_for_the_deal(paced, monkeypatch):
    club, pauses = paced
    group, users = await club.gather(1)
    lobby = await club.lobby(group, users, 3)
    monkeypatch.setattr("bot.table.lobby.draw_for_dealer", lambda *_: (2, (((2, 60),),)))
    socket = await at_the_page(club, users[0])
    await club.tap(users[0], lobby, "Deal")
    await socket.until(lambda: socket.frame["dealer_draw"])
    await club.wait(3)
    await socket.until(lambda: socket.frame["cut"])
    assert not socket.frame["dealer_draw"]
    assert pauses == [3, 5.8]
