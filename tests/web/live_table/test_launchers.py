"""The message whose button opened a page is edited, and not deleted, while the page may be open."""

import pytest

from bot.chat.outbound.launchers import KEPT_FOR
from tests.support.thumb import turn_message

NOTE = "You opened the table"


async def open_from(club, user, message, label="Open table"):
    launch = club.tg.launch(user, message.button(label))
    socket = await club.sockets.open(user, launch.url.partition("?t=")[2], launch.init_data)
    await socket.beat()
    await club.settle()
    return socket, launch


def notes(user):
    return [message for message in user.chat.bot_messages if NOTE in message.text]


@pytest.mark.parametrize("pictures", [False, True])
async def test_it_becomes_a_note_that_outlasts_the_match_and_goes_after_the_page(
    club, home, pictures
):
    anna, *_ = await home.match(pictures=pictures)
    launcher = anna.chat.find(button="Open table")
    socket, _ = await open_from(club, anna, launcher)
    assert (notes(anna), launcher.buttons) == ([launcher], [])

    await club.wait(21)  # the page falls silent, and the chat takes over
    later = anna.chat.find(button="Open table")
    await home.end()
    await club.wait(2 * KEPT_FOR)
    assert (later.deleted, notes(anna)) == (True, [launcher])

    await socket.close()
    await club.settle()
    await club.wait(KEPT_FOR - 1)
    assert not launcher.deleted
    await club.wait(61)
    assert (launcher.deleted, club.tg.refused) == (True, [])


async def test_a_turn_that_comes_before_the_first_touch_spares_it_too(club):
    _, users = await club.match()
    anna = club.on_turn(users)
    launcher = turn_message(anna)
    await club.sockets.open(anna, launcher.button("Open table").web_app.url.partition("?t=")[2])
    await club.play_turn(users)
    await club.play_until(users, lambda: turn_message(anna))
    assert notes(anna) == [launcher]


async def test_breaks_and_new_launches_leave_one_note(club):
    _, (anna, *_) = await club.match()
    first = anna.chat.find(button="Open table")
    socket, launch = await open_from(club, anna, first)
    for _ in range(2):
        await socket.close()
        await club.wait(5, step=1)
        socket = await club.sockets.open(anna, socket.frame["table"], launch.init_data)
        await socket.beat()
        await club.settle()
    assert notes(anna) == [first]
    await socket.close()
    await club.wait(5, step=1)
    second = anna.chat.find(button="Open table")
    await open_from(club, anna, second)
    assert notes(anna) == [second]


async def test_the_menu_button_cites_no_message_so_none_is_kept(club):
    _, (anna, *_) = await club.match()
    message = anna.chat.find(button="Open table")
    await (await club.sockets.open(anna)).beat()
    await club.settle()
    assert message.deleted


async def test_the_watch_button_of_someone_in_the_queue_is_spared(club, home):
    await home.match(4)
    eva = await home.newcomer("Eva")
    await home.say(eva, "/join")
    launcher = eva.chat.find(button="Watch")
    await open_from(club, eva, launcher, "Watch")
    await home.end()
    assert notes(eva) == [launcher]


async def test_someone_who_blocks_the_bot_or_is_forgotten_meanwhile_breaks_nothing(club):
    _, (anna, bruno, _) = await club.match()
    for user in (anna, bruno):
        socket, _ = await open_from(club, user, user.chat.find(button="Open table"))
        await socket.close()
    anna.block()
    await club.tap(bruno, await club.send(bruno, bruno.chat, "/forgetme"), "Yes")
    since = len(club.tg.calls)
    await club.wait(KEPT_FOR + 60)
    assert not [call for call in club.tg.calls[since:] if call.chat_id in (anna.id, bruno.id)]
