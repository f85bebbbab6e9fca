"""While the page is in view the chat is quiet. Otherwise nobody misses a turn."""

import pytest

from tests.support.games import position
from tests.support.shortcuts import win
from tests.support.thumb import turn_message


def sent_to(club, user, since):
    calls = club.tg.calls[since:]
    return [call.text for call in calls if call.chat_id == user.id and call.text]


@pytest.fixture
async def watching(club):
    """Bruno has the page in view, and is next after Anna."""
    group, (anna, bruno, *_) = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    socket = await club.sockets.open(bruno)
    await socket.beat()
    await club.settle()
    return group, anna, bruno, socket


async def keep_beating(club, socket, seconds):
    for _ in range(seconds):
        await socket.beat()
        await club.wait(1)


async def test_a_page_in_view_gets_no_message_but_the_reminder(club, watching, unhurried):
    _, anna, bruno, socket = watching
    assert not bruno.chat.find(button="Open table")
    since = len(club.tg.calls)
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: socket.frame["role"] == "playing")
    await keep_beating(club, socket, 245)
    [reminder] = sent_to(club, bruno, since)
    assert "left for your turn" in reminder


@pytest.mark.parametrize("page", ["silent", "behind", "locked later", "hidden", "closed"])
async def test_otherwise_the_turn_comes_within_five_seconds(club, watching, page):
    group, anna, bruno, socket = watching
    earlier = socket.frame["turn"]
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: socket.frame["role"] == "playing")
    if page not in ("silent", "behind"):
        await keep_beating(club, socket, 8)
        await socket.beat()
    assert not turn_message(bruno)
    if page == "hidden":
        await socket.send({"type": "beat", "table": "", "turn": None})
        await socket.request("sort", order="suit")
    elif page == "closed":
        await socket.close()
    for _ in range(9):
        if page == "behind":
            await socket.beat(turn=earlier)
        await club.wait(0.5)
    assert not turn_message(bruno).silent
    if page in ("silent", "behind"):  # they had not been told, so their clock begins now
        assert (await club.table(group)).deadline - club.service.time.now() >= 299


@pytest.mark.parametrize("seen", [True, False, None])
async def test_a_score_sheet_goes_to_the_chat_unless_the_page_was_in_view(club, watching, seen):
    group, anna, bruno, socket = watching
    await club.rig(group, hand=position("5S 6S 7S"))
    earlier = (await club.table(group)).turn
    await club.send(anna, anna.chat, "meld 5S 6S 7S")
    await socket.until(lambda: socket.frame["sheet"])
    if seen is not None:  # or else a beat that was on its way as the hand ended
        await socket.beat(turn=earlier + seen)
    await club.wait(21, step=1)
    await club.restart()
    assert bool(bruno.chat.find("Anna closed")) != bool(seen)


async def test_a_restart_gives_everyone_their_message_again(club, watching):
    _, anna, bruno, socket = watching
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: socket.frame["role"] == "playing")
    await keep_beating(club, socket, 3)
    await club.restart()
    assert turn_message(bruno)
    assert socket.closed


async def test_asking_for_the_hand_brings_the_chat_back_until_the_next_move(club, watching):
    _, anna, bruno, socket = watching
    await club.send(bruno, bruno.chat, "/hand")
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: socket.frame["role"] == "playing")
    await keep_beating(club, socket, 2)
    assert turn_message(bruno)
    await socket.play("draw")
    await club.settle()
    assert not turn_message(bruno)


async def test_one_device_closing_leaves_the_other_in_view(club, watching):
    _, _, bruno, socket = watching
    other = await club.sockets.open(bruno)
    await other.beat()
    await other.close()
    await keep_beating(club, socket, 5)
    assert not bruno.chat.find(button="Open table")


async def test_the_winners_picture_reaches_the_chat_of_someone_who_saw_the_win(club, watching):
    group, anna, bruno, socket = watching
    await win(club, group, anna)
    await socket.until(lambda: socket.frame["phase"] == "over")
    assert not bruno.chat.find("🏆")
    await keep_beating(club, socket, 2)
    assert bruno.chat.find("🏆")
    assert not bruno.chat.find("📋")
