"""What Telegram's server and apps do that its manual does not say."""

import asyncio

import pytest

from bot.chat.api import sender
from bot.chat.inbound import polling
from bot.table.people import HOUR, MINUTE
from tests.support.hosts import eventually
from tests.support.thumb import turn_message


def count(chat, text):
    return sum(text in message.text for message in chat.bot_messages)


async def a_finished_hand(club, group, users):
    await club.play_until(users, lambda: users[0].chat.find("📋"))


@pytest.mark.parametrize(
    "words", ["MESSAGE_ID_INVALID", "message not found", "message was deleted", "SOMETHING_NEW"]
)
async def test_a_message_that_cannot_be_edited_is_sent_anew_with_its_picture(club, words):
    _, anna = await club.holding("KD 5S 9H", pictures=True)
    old = turn_message(anna)
    club.tg.fail(
        status=400,
        description=f"Bad Request: {words}",
        times=None,
        where=lambda call: call.method.startswith("edit") and call.params["message_id"] == old.id,
    )
    await club.press(anna, "K♦")
    new = turn_message(anna)
    assert (new is old, bool(new.photo), "✓K♢" in new.labels) == (False, True, True)


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("status", "words"),
    [
        (400, "CHAT_WRITE_FORBIDDEN"),
        (400, "CHAT_SEND_PLAIN_FORBIDDEN"),
        (403, "CHAT_WRITE_FORBIDDEN"),
        (400, "SOMETHING_NEW"),
        (403, "something new"),
    ],
)
@pytest.mark.long
async def test_no_refusal_loses_a_score_sheet_or_the_group(club, status, words):
    group, users = await club.match(3, clock=0)
    fault = club.tg.fail(chat=group, status=status, description=words, times=None)
    await a_finished_hand(club, group, users)
    await club.wait(HOUR, step=60)
    fault.clear()
    await club.wait(15 * MINUTE, step=60)
    assert count(group, "📋 Hand 1") == 1
    assert group.find("Hand 2 ·", button="My hand")
    assert not (await club.table(group)).paused


@pytest.mark.logs_errors
async def test_a_notice_that_is_always_refused_holds_up_no_other(club):
    group, users = await club.match(3, clock=0)
    sheets = club.tg.fail(
        "sendMessage",
        group,
        status=400,
        description="SOMETHING_NEW",
        times=None,
        where=lambda call: "📋" in call.params["text"],
    )
    await a_finished_hand(club, group, users)
    assert group.find("Seal", after=group.find("shows"))
    sheets.clear()
    await club.restart()
    assert count(group, "📋 Hand 1") == 1


@pytest.mark.parametrize("words", ["CHAT_SEND_PHOTOS_FORBIDDEN", "IMAGE_PROCESS_FAILED"])
async def test_where_the_picture_is_at_fault_the_table_is_text(club, words):
    group, users = await club.gather(3, pictures=True)
    fault = club.tg.fail("sendPhoto", group, status=400, description=words, times=None)
    await club.deal(group, users)
    await club.play_turn(users)
    assert (group.last.photo, "Pile:" in group.last.text) == (None, True)
    assert 0 < fault.hits <= 2


async def test_where_photos_are_forbidden_the_score_sheet_and_the_table_still_come(club):
    group, users = await club.gather(3, pictures=True)
    refusal = "Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN"
    club.tg.fail("sendPhoto", group, status=400, description=refusal, times=None)
    await club.deal(group, users)
    await a_finished_hand(club, group, users)
    await club.play_turn(users)
    assert count(group, "📋 Hand 1") == 1
    assert group.find("Hand 2 ·", button="My hand")


@pytest.mark.parametrize("supergroup", [True, False])
async def test_a_table_comes_back_into_view_after_chat_that_the_bot_cannot_see(club, supergroup):
    group, users = await club.match(4, supergroup=supergroup)
    for turn in range(4):
        for line in range(5):
            users[line % 4].say(group, f"chat {turn} {line}")
        await club.wait(30)
        await club.play_turn(users)
    assert group.messages[-1].find("My hand")
    assert (group.last.silent, sum(bool(m.find("My hand")) for m in group.messages)) == (True, 1)


async def test_a_game_begun_under_a_channels_post_stays_among_its_comments(club):
    group, users = await club.gather(3, supergroup=True)
    post, greeting = group.channel_posts(), group.last
    lobby = await club.send(users[0], group, "/newgame", reply_to=post)
    for user in users[1:]:
        await club.tap(user, lobby, "Join")
    await club.tap(users[0], lobby, "Settings")
    await club.tap(users[0], lobby, "Deal")
    await club.tap_once(users)
    assert {m.reply_to for m in group.bot_messages if m is not greeting} == {post}


async def test_where_files_are_forbidden_the_record_comes_in_private(club):
    group, users = await club.match(3)
    await a_finished_hand(club, group, users)
    group.forbid_files()
    assert "in private" in (await club.send(users[1], group, "/export")).text
    assert users[1].chat.last.document
    await club.play_turn(users)
    assert "to play" in group.find(button="My hand").text


async def test_a_refused_file_does_not_hold_up_the_table(club):
    group, users = await club.match(3)
    await a_finished_hand(club, group, users)
    await club.play_turn(users)  # the cut
    refusal = "Bad Request: not enough rights to send documents to the chat"
    club.tg.fail("sendDocument", group, retry_after=1)  # so that the table's edit waits behind it
    club.tg.fail("sendDocument", group, status=400, description=refusal, times=None)
    await club.send(users[1], group, "/export")
    await club.play_turn(users)
    await club.wait(3, step=1)
    assert f"{club.on_turn(users).name} to play" in group.find(button="My hand").text
    assert users[1].chat.find(lambda message: message.document)


async def test_a_forum_whose_general_is_closed_is_greeted_at_the_first_command(club):
    anna = await club.person("Anna")
    group = club.tg.group("Cards", [anna], [anna], forum=True, add_bot=False)
    group.general_is_open, topic = False, group.topic("Rhum")
    group.add_bot()
    await club.settle()
    await club.wait(5, step=1)
    for _ in range(2):
        await club.send(anna, group, "/help", thread=topic)
    assert [(m.text[:8], m.thread) for m in group.bot_messages] == [
        ("🃏 Hello!", topic),
        *[("Commands", topic)] * 2,
    ]


@pytest.mark.parametrize("form", ["@{} /newgame", "@{}, /NewGame", "@{}  /newgame@{}"])
async def test_a_mention_before_a_command_is_read_as_the_command(club, form):
    group, (anna,) = await club.gather(1)
    anna.say(group, form.format("OtherBot", "OtherBot"))
    await club.settle()
    assert not group.find(button="Deal")
    anna.say(group, form.format(club.tg.username, club.tg.username))
    await club.settle()
    assert group.find(button="Deal")


@pytest.mark.parametrize("status", [200, 401, 403, 404])
async def test_a_page_that_is_not_the_bot_apis_is_an_outage(club, status):
    group, users = await club.match(3)
    player = club.on_turn(users)
    club.tg.intercept(status, "getUpdates")
    pages = club.tg.intercept(status)
    player.say(player.chat, "/hand")
    player.command(group, "/table")
    await club.settle()
    await club.wait(5, step=1)
    club.tg.calm()
    await club.wait(30, step=1)
    assert pages.hits >= 2
    assert len((await club.table(group)).present) == 3
    assert (await club.service.profiles.find(group.id)).erase_at is None
    await club.play_turn(users)


async def test_a_reply_whose_confirmation_is_always_late_comes_twice_at_most(club, monkeypatch):
    anna = await club.person("Anna")
    monkeypatch.setattr(sender, "SEND_TIMEOUT", 0.1)
    late = club.tg.hang("sendMessage", after=True, times=None)
    anna.say(anna.chat, "/help")
    for _ in range(12):
        await asyncio.sleep(0.06)
        club.clock.advance(30)
    await late.hit(2)
    late.clear()
    await club.wait(HOUR, step=600)
    assert count(anna.chat, "Commands") == 2


async def test_an_admin_bot_hears_of_someone_leaving_a_large_group(club):
    group, users = await club.match(3, supergroup=True)
    group.add_bot(group.olga, admin=True)
    group.large, leaver = True, club.on_turn(users)
    group.leave(leaver)
    await club.settle()
    assert count(group, f"{leaver.name} has left") == 1
    assert "no longer in that group" in (await club.press(leaver, "I'm back")).text
    group.join(leaver)
    await club.settle()
    assert "Welcome back" in (await club.press(leaver, "I'm back")).text


@pytest.mark.parametrize("late", [False, True], ids=["in one batch", "a second apart"])
@pytest.mark.parametrize("match", [False, True], ids=["no table yet", "mid-match"])
async def test_an_upgrade_leaves_one_group_with_its_settings_and_no_new_greeting(
    club, monkeypatch, match, late
):
    old, users = await club.gather(3)
    await club.tap(old.olga, await club.send(old.olga, old, "/settings"), "24 hours")
    if match:
        await club.deal(old, users)
    held, announce = [], type(old)._announce
    with monkeypatch.context() as patch:
        if late:
            patch.setattr(type(old), "_announce", lambda *args, **news: held.append((args, news)))
        group = old.upgrade()
    await club.settle()
    await club.wait(late)
    for args, news in held:
        announce(*args, **news)
    await club.settle()
    await club.wait(10, step=1)
    assert not group.find("Hello")
    shown = await club.send(users[0], group, "/table" if match else "/new")
    assert ("⏱ ends after 24 hours" if match else "⏱ 24 hours") in shown.text


@pytest.mark.parametrize("command", ["/table", "/pause"])
async def test_a_command_in_another_topic_is_answered_there_with_a_link(club, command):
    group, users = await club.gather(3, forum=True)
    cards, chat = group.topic("Cards"), group.topic("Chat")
    await club.deal(group, users, thread=cards)
    await club.send(users[0], group, command, thread=chat)
    [answer] = [message for message in group.bot_messages if message.thread == chat]
    assert answer.text.endswith(f"https://t.me/c/{str(group.id)[4:]}/{cards}")


async def test_a_server_that_answers_every_poll_at_once_is_not_asked_in_a_loop(club, monkeypatch):
    polls, waits, sleep = [], [], asyncio.sleep

    async def nothing(*_):
        polls.append(len(waits))
        await sleep(0)
        return []

    async def noting(seconds):
        waits.append(seconds)
        await sleep(0.001)

    monkeypatch.setattr(polling, "asyncio", type("Asyncio", (), {"sleep": noting}))
    monkeypatch.setattr(polling, "get_updates", nothing)
    club.tg.user("Anna").start()
    await eventually(lambda: len(polls) > 5)
    assert polls[:5] == [0, 1, 2, 3, 4]
    assert max(waits) > polling.PAUSE / 2


async def test_a_renamed_group_has_its_new_title_in_the_players_messages(club):
    group, users = await club.match(3)
    group.rename("Sunday")
    await club.settle()
    assert all(user.chat.find("· Sunday · hand 1") for user in users)


@pytest.mark.parametrize("mistake", ["drwa", "xyzzy"])
async def test_an_edit_that_corrects_a_move_is_played_and_any_other_is_answered(club, mistake):
    group, anna = await club.holding("KD 5S 9H", drawn=False)
    typed = anna.say(anna.chat, mistake)
    for text in ("draw", "discard kd"):
        await club.settle()
        anna.edit(typed, text)
    await club.settle()
    assert [str(played.move) for played in (await club.table(group)).hand.board.log] == ["draw"]
    assert "Send a new one" in anna.chat.last.text


async def test_a_restart_in_the_middle_of_a_repost_leaves_the_newest_table_live(club):
    group, users = await club.match(3)
    club.tg.fail("editMessageText", chat=group, status=400, description="Bad Request: new to us")
    unconfirmed = club.tg.hang("sendMessage", chat=group, after=True)
    playing = asyncio.create_task(club.play_turn(users))
    await unconfirmed.hit()
    playing.cancel()
    await club.restart()
    await club.play_turn(users)
    assert f"{club.on_turn(users).name} to play" in group.find(button="My hand").text
