"""An open page proves nothing. Only a touch shows that its player has seen what is on it."""

import pytest

from tests.support.apps import App
from tests.support.games import position
from tests.support.hosts import eventually
from tests.support.thumb import turn_message

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
async def seated(club, home):
    """Bruno's page is open, and he is next after Anna."""
    anna, bruno, *_ = await home.holding("5S 6S 7S KD 9H")
    socket = await club.sockets.open(bruno)
    await socket.beat(touched=False)
    await club.settle()
    return anna, bruno, socket


async def untouched_for(club, socket, seconds):
    for _ in range(seconds):
        await socket.beat(touched=False)
        await club.wait(1)


async def hand_over(club, anna, socket):
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: socket.frame["role"] == "playing")


async def seconds_left(club, home):
    return (await home.table()).deadline - club.service.time.now()


async def test_an_untouched_turn_rings_once_after_ten_seconds_with_its_whole_clock(
    club, home, seated
):
    anna, bruno, socket = seated
    await hand_over(club, anna, socket)
    await untouched_for(club, socket, 9)
    assert not turn_message(bruno)
    await untouched_for(club, socket, 1)
    rung = turn_message(bruno)
    assert not rung.silent
    assert await seconds_left(club, home) == 300

    await untouched_for(club, socket, 15)
    await socket.close()
    await club.wait(1)
    assert turn_message(bruno) is rung
    assert await seconds_left(club, home) == 284


@pytest.mark.parametrize("after", [2, 12])
async def test_a_touch_keeps_the_turn_on_the_page_or_brings_it_back(club, home, seated, after):
    anna, bruno, socket = seated
    await hand_over(club, anna, socket)
    await untouched_for(club, socket, after)
    await socket.beat(touched=True)
    await untouched_for(club, socket, 15)
    assert not turn_message(bruno)


async def test_a_touch_on_the_turn_before_does_not_count(club, home, seated):
    anna, bruno, socket = seated
    earlier = socket.frame["turn"]
    await hand_over(club, anna, socket)
    await socket.beat(turn=earlier, touched=True)
    await untouched_for(club, socket, 10)
    assert turn_message(bruno)


async def test_a_turn_that_is_resumed_needs_a_new_touch(club, home, seated):
    anna, bruno, socket = seated
    await hand_over(club, anna, socket)
    await home.say(anna, "/pause")
    await socket.beat(touched=True)
    await home.say(anna, "/resume")
    await untouched_for(club, socket, 10)
    assert not turn_message(bruno).silent
    assert await seconds_left(club, home) == 300


async def test_a_page_that_connects_by_itself_takes_no_turn_out_of_the_chat(club, home):
    anna, *_ = await home.holding("5S 6S 7S KD 9H")
    rung, left = turn_message(anna), await seconds_left(club, home)
    await untouched_for(club, await club.sockets.open(anna), 12)
    assert turn_message(anna) is rung
    assert await seconds_left(club, home) == pytest.approx(left - 12)


async def test_a_result_that_nobody_touches_goes_to_the_chat(club):
    group, (anna, bruno, *_) = await club.match(4, clock=0)
    await club.rig(group, hand=position("5S 6S 7S"))
    socket = await club.sockets.open(bruno)
    await socket.beat()
    await club.send(anna, anna.chat, "meld 5S 6S 7S")
    await socket.until(lambda: socket.frame["sheet"])
    await untouched_for(club, socket, 5)
    assert not bruno.chat.find("Anna closed")
    for _ in range(12):
        await socket.beat(touched=False)
        await club.wait(10)
    assert bruno.chat.find("Anna closed")


@pytest.mark.long
@pytest.mark.parametrize("by", ["nobody", "a script", "a finger", "a key"])
async def test_the_page_reports_a_players_own_touch_or_key(club, browser, by):
    group, (anna, bruno, *_) = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    app, beats = await App.on(browser, "tdesktop"), []
    app.page.on("websocket", lambda socket: socket.on("framesent", lambda text: beats.append(text)))
    await app.launch(club.settings.live_table_url, club.tg.init_data(bruno))
    await app.shows()
    await app.page.keyboard.press("Shift")  # before the turn, so it proves nothing
    await eventually(lambda: not bruno.chat.find(button="Open table"))
    await club.send(anna, anna.chat, "discard KD")
    await app.table.locator('[data-role="playing"]').wait_for()
    if by == "a script":
        await app.page.evaluate("document.body.click()")
    elif by == "a finger":
        await app.page.touchscreen.tap(195, 300)
    elif by == "a key":
        await app.page.keyboard.press("Shift")
    for _ in range(4):
        beats.clear()
        await eventually(lambda: len(beats) > 1)
        await club.wait(3)
    assert bool(turn_message(bruno)) == (by in ("nobody", "a script"))
