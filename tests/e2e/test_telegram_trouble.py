"""Each way in which Telegram says no, and the rates that keep it from having to."""

import pytest

from bot.table.people import DAY, HOUR
from tests.support.thumb import card_buttons, turn_message


async def test_the_group_is_greeted_once_and_has_its_menus(club):
    anna = await club.person("Anna", language="it")
    group = club.tg.group("Amici", [anna], [anna], add_bot=False)
    anna.open(anna.chat.last.button("gruppo").url, group)
    await club.settle()
    assert [m.labels for m in group.bot_messages] == [["Nuova partita", "Come si gioca"]]
    in_group, in_private = (str(anna.menu(chat)) for chat in (group, anna.chat))
    assert "Apri un tavolo" in in_group
    assert "Allenati" in in_private
    assert "kick" not in in_private


async def test_edited_commands_and_other_bots_commands_are_ignored(club):
    group, (anna,) = await club.gather(1)
    group.remove_bot()
    group.add_bot(group.olga, admin=True)
    await club.settle()
    before = len(group.bot_messages)
    anna.edit(anna.say(group, "hello"), "/newgame")
    for text in ("/newgame@OtherBot", "/weather", "draw"):
        anna.say(group, text)
    await club.settle()
    assert len(group.bot_messages) == before
    assert "do not know" in (await club.send(anna, group, "/weather")).text
    assert (await club.send(anna, group, f"/NewGame@{club.tg.username.lower()}")).find("Deal")


async def test_a_deleted_live_message_comes_back(club):
    group, users = await club.match(3)
    user = club.on_turn(users)
    message = turn_message(user)
    group.delete(group.last)
    tap = user.tap(message, "Draw two")
    user.delete(message)
    await tap
    await club.settle()
    assert "You drew" in user.chat.last.text
    await club.play_turn(users)
    assert group.last.find("My hand")


async def test_a_table_that_has_scrolled_away_is_reposted_silently(club):
    group, users = await club.match(3, supergroup=True)
    table = group.last
    for number in range(12):
        users[0].say(group, f"chat {number}")
    await club.send(users[0], group, "/help")
    await club.play_turn(users)
    assert table.deleted
    assert (group.last.silent, bool(group.last.find("My hand"))) == (True, True)


async def test_a_message_too_old_to_delete_loses_its_buttons(club):
    _, users = await club.match(3, clock=0)
    waiting = users[(users.index(club.on_turn(users)) + 1) % 3]
    old = waiting.chat.last
    await club.wait(3 * DAY)
    await club.play_turn(users)
    assert (old.deleted, old.labels) == (False, [])


async def test_removed_and_added_again(club):
    group, users = await club.match(3)
    hand = (await club.table(group)).hand
    group.remove_bot()
    await club.settle()
    await club.wait(HOUR)
    assert users[0].chat.find("is paused")
    group.add_bot(group.olga)
    await club.settle()
    await club.send(users[0], group, "/resume")
    assert (await club.table(group)).hand == hand
    await club.play_turn(users)
    assert "discarded" in group.find(button="My hand").text
    await club.wait(31 * DAY)
    assert await club.service.profiles.find(group.id)


async def test_muted_the_match_goes_on_in_private_and_the_group_catches_up(club):
    group, users = await club.match(3)
    group.mute_bot()
    await club.play_until(users, lambda: users[0].chat.find("📋"))
    assert not group.find("📋")
    assert len(club.tg.refused) <= 2
    group.unmute_bot()
    await club.settle()
    sheet, table = group.bot_messages[-2:]
    assert [m.text[:8] for m in (sheet, table)] == ["📋 Hand 1", "Hand 2 ·"]
    assert "Seal of hand 2" in sheet.text


async def test_where_photos_are_refused_the_table_is_text(club):
    group, users = await club.gather(3, pictures=True)
    group.mute_bot(text=False)
    await club.deal(group, users)
    await club.play_turn(users)
    assert group.last.photo is None
    assert "Pile:" in group.last.text
    assert turn_message(club.on_turn(users)).photo


@pytest.mark.parametrize("how", ["close_topic", "delete_topic"])
async def test_a_topic_that_is_closed_or_gone_moves_the_table_to_general(club, how):
    group, users = await club.gather(3, forum=True)
    topic = group.topic("Cards")
    await club.deal(group, users, thread=topic)
    getattr(group, how)(topic)
    await club.play_until(users, lambda: users[0].chat.find("📋"))
    assert group.find("📋").thread is None
    assert group.last.find("My hand")


@pytest.mark.parametrize("method", ["sendMessage", "editMessageText", "deleteMessage"])
@pytest.mark.parametrize("fault", ["500", "502", "cut before", "cut after"])
async def test_a_passing_failure_heals(club, method, fault):
    group, users = await club.match(3)
    user = club.on_turn(users)
    await club.press(user, "Draw two")
    await club.press(
        user, next(b.text for b in card_buttons(user.chat.last) if b.text[-1] in "♤♥♦♧♡♢")
    )
    if fault.isdigit():
        injected = club.tg.fail(method, status=int(fault), times=3)
    else:
        injected = club.tg.drop(method, after=fault == "cut after", times=3)
    await club.press(user, "Discard")
    await club.wait(10, step=1)
    assert injected.hits == 3
    assert "discarded" in group.last.text
    assert "Your hand (16)" in user.chat.last.text
    assert turn_message(users[(users.index(user) + 1) % 3])


async def test_old_buttons_put_back_by_a_late_edit_are_replaced_at_the_next_tap(club):
    _, anna = await club.holding("KD 5S 9H", drawn=False)
    message, old = anna.chat.last, anna.chat.last.keyboard
    await club.press(anna, "Draw two")
    message.keyboard = old
    assert "out of date" in (await club.press(anna, "Draw two")).text
    assert message.find("K♦")


async def test_a_chat_that_hangs_delays_no_other(club):
    group, anna = await club.holding("KD 5S 9H")
    stuck = club.tg.hang(chat=group)
    await anna.tap(anna.chat.last, "K♦")
    await anna.tap(await anna.chat.wait_for(button="Discard K♢"), "Discard K♢")
    await stuck.hit()
    await anna.chat.wait_for("Bruno to play")
    stuck.clear()


async def test_a_slow_handler_holds_up_no_other_chat_and_its_update_is_not_lost(club):
    group, anna = await club.holding("KD 5S 9H")
    stuck = club.tg.hang("getChatAdministrators")
    anna.command(group, "/endgame")
    await stuck.hit()
    await anna.tap(anna.chat.last, "K♦")
    await anna.chat.wait_for("Picked")
    for task in list(club.host.status.app.update_queue._handling.values()):
        task.cancel()  # as a crash would
    stuck.clear()
    await club.restart()
    assert group.find("End this match")


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "description",
    [
        "BUTTON_DATA_INVALID",
        "can't parse entities: x",
        "message is too long",
        "reply markup is too long",
    ],
)
async def test_a_message_that_telegram_rejects_is_logged_and_blocks_no_later_one(
    club, caplog, description
):
    group, (anna,) = await club.gather(1)
    club.tg.fail("sendMessage", status=400, description=f"Bad Request: {description}")
    await club.send(anna, group, "/rules")
    assert (await club.send(anna, group, "/help")).text.startswith("Commands")
    assert description.lower() in caplog.text.lower()


async def test_a_tap_too_old_to_answer_still_counts(club):
    _, anna = await club.holding("KD 5S 9H")
    await club.stop()
    anna.tap(anna.chat.last, "K♦")
    await club.restart(down_for=60)
    assert "Picked: K♦" in anna.chat.last.text
    assert "query is too old" in club.tg.refused[0].description


async def test_a_repeated_update_counts_once_even_after_a_restart(club):
    _, anna = await club.holding("KD 5S 9H")
    tap = anna.tap(anna.chat.last, "K♦")
    for _ in range(2):
        await club.settle()
        club.tg.repeat(tap.update)
        await club.settle()
        assert "Picked: K♦" in anna.chat.last.text
        await club.restart()


async def test_forged_and_borrowed_buttons_change_and_reveal_nothing(club):
    group, anna = await club.holding("KD 5S 9H")
    other_group, (eva,) = await club.gather(["Eva"], title="Elsewhere")
    before, message = await club.table(group), anna.chat.last
    bruno = club.tg.state.users[(await club.service.profiles.get(before.people[1])).chat_id]
    calls = len(club.tg.calls)
    table, turn = before.id, before.turn
    forged = [
        "",
        "c",
        "x:y",
        f"c:{table}:{turn}:999",
        f"do:{table}:{turn}:0:discardKD",
        "c:nothing:1:1",
    ]
    forged += [f"kick:{table}:1", f"sheet:{table}:7", f"vote:{table}:1:True", "set:target:3:null"]
    tries = [(anna, message, data or " ") for data in forged]
    tries += [(bruno, group.last, b.data) for b in message.buttons if b.text != "History"]
    for data in (message.buttons[0].data, f"score:{table}", f"join:{table}", f"export:{table}"):
        tries += [(eva, eva.chat.last, data), (eva, other_group.last, data)]
    for user, on, data in tries:
        answer = await club.forge(user, on, data)
        assert answer.text, data
        assert not set(answer.text) & set("♤♥♦♧")
    assert await club.table(group) == before
    assert {call.method for call in club.tg.calls[calls:]} == {"answerCallbackQuery", "getUpdates"}


async def test_forged_data_cannot_overwrite_a_lasting_message(club):
    group, users = await club.match(3)
    seal = group.find("Seal")
    await club.forge(users[0], seal, "rules:1:True")
    await club.forge(users[0], group.find(button="My hand"), "rules:1:True")
    assert "Seal" in seal.text
    assert group.find(button="My hand")


def busiest(calls, seconds):
    times = [call.time for call in calls if call.chat_id]
    return max(sum(start <= time < start + seconds for time in times) for start in times)


async def at_pace(club, people, computers=0, **kind):
    group, users = await club.gather(people, **kind)
    await club.lobby(group, users)
    await club.wait(30, step=5)
    lobby = group.find(button="Deal")
    await club.tap(users[0], lobby, "Deal")
    if computers:
        await club.wait(2)
        await club.tap(users[0], group.find(button="Play now"), "Play now")
    await club.wait(60, step=2)
    return group, users


async def test_fast_play_stays_inside_the_rates(paced_club):
    club = paced_club
    group, users = await at_pace(club, 3)
    while not group.find("📋 Hand 2"):
        await club.tap_once(users)
        await club.wait(1)
    assert busiest(club.tg.calls_to(group), 60) in range(12, 19)
    assert not club.tg.refused


async def test_the_bot_makes_30_calls_a_second_at_most(paced_club):
    club = paced_club
    users = [club.tg.user(f"User {number}") for number in range(100)]
    for user in users:
        user.start()
    for _ in range(16):
        await club.settle()
        await club.wait(0.25)
    assert all(user.chat.bot_messages for user in users)
    assert busiest(club.tg.calls, 1) == 30
    assert not club.tg.refused


async def test_a_flood_starves_neither_the_table_nor_other_peoples_commands(paced_club):
    club = paced_club
    group, users = await at_pace(club, 3)
    player = club.on_turn(users)
    pest, other = (user for user in users if user is not player)
    for _ in range(20):
        for command in ("/help", "/rules", "/table", "/score", "/privacy", "/leave", "/join"):
            pest.command(group, command)
        pest.tap(pest.chat.last, "Refresh")
    other.command(group, "/stats")
    await club.settle()
    while turn_message(player):
        await club.tap_once([player])
        await club.wait(1)
    await club.wait(70, step=2)
    assert "discarded" in group.find(button="My hand").text
    assert group.find("No figures yet")
    assert busiest(club.tg.calls_to(group), 60) <= 18
    assert not [call for call in club.tg.refused if call.status == 429]


async def test_one_person_has_only_their_last_four_replies_waiting(paced_club):
    club = paced_club
    group, (anna,) = await club.gather(1)
    club.tg.fail(chat=group, retry_after=30)
    for command in ("/help", "/rules", "/privacy", "/settings", "/top", "/stats"):
        await club.send(anna, group, command)
    await club.wait(60, step=5)
    assert len(group.bot_messages) == 1 + 4
    assert not group.find("Commands")


async def test_a_picture_whose_id_telegram_has_forgotten_is_uploaded_again(club):
    _, anna = await club.holding("KD 5S 9H", pictures=True, drawn=False)
    forgotten = club.tg.fail(
        "sendPhoto",
        status=400,
        description="Bad Request: wrong file identifier/HTTP URL specified",
        times=None,
        where=lambda call: not call.uploaded,
    )
    await club.send(anna, anna.chat, "/hand")
    assert (forgotten.hits, bool(turn_message(anna).photo)) == (1, True)
