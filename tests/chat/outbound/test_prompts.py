"""A question or a button is taken down once its moment has passed."""

import pytest

from bot.table.people import DAY
from tests.support.shortcuts import end, onlooker


async def test_a_reminder_and_a_resume_button_go_after_their_moment(club):
    group, users = await club.match(3)
    await club.wait(250)
    player = club.on_turn(users)
    reminder = player.chat.find("left for your turn")
    await club.play_turn(users)
    await club.send(player, group, "/pause")
    paused = group.find("for as long as you like")
    await club.send(player, group, "/resume")
    assert (reminder.deleted, paused.deleted) == (True, True)


@pytest.mark.parametrize("away", [1, DAY])
async def test_a_lobby_that_closed_while_the_bot_was_out_loses_its_buttons(club, away):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    group.remove_bot()
    await club.settle()
    await club.wait(away)
    group.add_bot(group.olga)
    await club.settle()
    assert not group.find(button="Deal")


async def test_a_prompt_from_before_an_upgrade_is_not_taken_for_a_message_after_it(club):
    old, users = await club.match(3)
    await club.send(users[0], old, "/pause")
    resume = old.find("for as long as you like")
    group = old.upgrade()
    group.add_bot(old.olga, admin=True)
    await club.settle()
    chat = [users[1].say(group, "hello") for _ in range(resume.id)]
    assert resume.id in [message.id for message in chat]
    await club.send(users[0], group, "/resume")
    assert not any(message.deleted for message in chat)


async def test_a_question_that_was_cancelled_is_not_edited_later(club):
    group, users = await club.match(3)
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Cancel")
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), users[0].name)
    await end(club, group)
    assert not group.find("Who leaves the table?")
    assert club.tg.refused == []


@pytest.mark.parametrize("away", [1, DAY])
async def test_questions_that_ended_while_the_bot_was_out_are_closed_on_its_return(club, away):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    kick, box = [await club.send(group.olga, group, text) for text in ("/kick", "/endgame")]
    group.remove_bot()
    await club.settle()
    await club.wait(away)
    group.add_bot(group.olga)
    await club.settle()
    assert (kick.deleted, box.labels, club.tg.refused) == (True, [], [])


async def test_a_match_that_ended_while_the_bot_was_blocked_is_taken_down_afterwards(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/pause")
    anna.block()
    await club.settle()
    await end(club, group)
    anna.unblock()
    await club.settle()
    assert not anna.chat.find("Friday cards", button="")
    assert club.tg.refused == []


async def test_resume_goes_from_the_chat_of_someone_who_has_left(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/pause")
    await club.send(anna, group, "/leave")
    assert not anna.chat.find(button="Resume")


async def test_a_choice_of_tables_goes_when_one_of_them_does(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "/pause")
    await end(club, group)
    assert question.deleted
    await club.send(anna, anna.chat, "/newgame")
    assert club.tg.refused == []


@pytest.mark.parametrize("next_words", ["Friday cards", "draw"])
async def test_which_table_goes_when_it_is_answered_in_words_or_asked_again(club, next_words):
    _, anna = await club.holding("KD 9H 4C", drawn=False)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "draw")
    assert "Which one?" in question.text
    await club.send(anna, anna.chat, next_words)
    assert question.deleted


async def test_an_old_settings_panel_leaves_no_clock_buttons_behind_a_match(club):
    group, users = await club.gather(3)
    panel = await club.send(users[0], group, "/settings")
    await club.deal(group, users)
    await club.tap(users[0], panel, "House rules")
    assert group.find("can change the turn clock")
    await end(club, group)
    assert not group.find("can change the turn clock")


async def test_the_choice_of_seats_follows_the_table(club):
    group, _ = await club.match(1, computers=3)
    eva, fabio = [await onlooker(club, group, name) for name in ("Eva", "Fabio")]
    choice = await club.send(eva, group, "/join")
    first = choice.buttons[0]
    await club.tap(eva, choice, first)
    assert first.text not in choice.labels
    assert "just been taken" in (await club.tap(fabio, choice, first)).text
    assert (len(choice.labels), first.text in choice.labels) == (2, False)
