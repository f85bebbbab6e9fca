"""What a group can do, a circle can do from its members' private chats."""

import pytest

from bot.table.feedback import Say
from bot.table.people import HOUR, MINUTE
from tests.support.circles import circle, deal, follow, link_in, page, table_of
from tests.support.owners import open_page, texts
from tests.support.restores import forget


async def say(club, user, text):
    return await club.send(user, user.chat, text)


async def another_circle(club, user):
    await club.look()
    await club.tap(user, await say(club, user, "/friends"), "New circle")
    return link_in(user.chat.find(button="Deal"))


async def circles_of(club, user):
    return await club.service.circles.of((await club.service.profiles.find(user.id)).key)


@pytest.mark.parametrize("people", [1, 2])
async def test_new_circle_makes_a_new_one_even_if_the_last_is_empty(club, people):
    (anna, *others), link = await circle(club, people)
    for user in others:
        await page(club, user, "Leave the circle", "Yes, leave")
    assert await another_circle(club, anna) != link
    assert len(await circles_of(club, anna)) == 2


async def test_its_admin_ends_a_silent_match_without_a_seat(club):
    (anna, *players), _ = await circle(club, 5)
    await say(club, anna, "/leave")
    await deal(club, players)
    await club.wait(HOUR, step=MINUTE)
    await club.tap(anna, await say(club, anna, "/endgame"), "Yes")
    assert (await table_of(club, anna)).phase == "over"


async def test_its_admin_pauses_without_a_seat_and_is_left_no_stale_button(club):
    (anna, *players), _ = await circle(club, 4)
    await say(club, anna, "/leave")
    await deal(club, players)
    assert Say.PAUSED.value in (await say(club, anna, "/pause")).text
    await say(club, anna, "/resume")
    assert not (await table_of(club, anna)).paused
    assert sum("The match goes on" in text for text in texts(anna.chat)) == 1
    assert not anna.chat.find(button="Resume")


async def test_startgame_deals(club):
    (_, bruno, _), _ = await circle(club)
    await say(club, bruno, "/startgame")
    assert (await table_of(club, bruno)).playing
    assert (await say(club, bruno, "/startgame")).text == Say.MATCH_ON.value
    assert await club.table(bruno.chat) is None


async def test_kick_join_notify_settings_and_table(club):
    (anna, bruno, carla, dario, elena), _ = await circle(club, 5)
    assert "1. Anna" in (await say(club, elena, "/table")).text
    await club.tap(bruno, settings := await say(club, bruno, "/settings"), "2 minutes")
    assert (await table_of(club, anna)).options.clock == 2 * MINUTE
    await club.look()
    await club.tap(bruno, settings, "My own settings")
    assert bruno.chat.last.find("🌐 English")
    await say(club, anna, "/startgame")
    assert "Hand 1" in (await say(club, elena, "/table")).text
    assert (await say(club, bruno, "/kick Carla")).text == Say.ADMINS_ONLY.value
    await club.tap(anna, await say(club, anna, "/kick"), "Carla")
    await say(club, dario, "/leave")
    assert len((await table_of(club, anna)).present) == 2
    await say(club, dario, "/join")
    assert len((await table_of(club, anna)).present) == 3

    await page(club, carla, "Calls: on")
    assert (await say(club, carla, "/notify")).text == Say.WILL_NOTIFY.value
    await club.tap(anna, await say(club, anna, "/endgame"), "Yes")
    await page(club, anna, "New match")
    assert carla.chat.find("A lobby has opened")


@pytest.mark.parametrize("command", ["/rename Office", "/timezone Lima"])
async def test_with_two_circles_it_asks_which_and_the_answer_names_it(club, command):
    anna = await in_two_circles(club)
    before = await circles_of(club, anna)
    question = await say(club, anna, command)
    assert await circles_of(club, anna) == before
    await club.tap(anna, question, "Family")
    after = {circle.key: circle for circle in await circles_of(club, anna)}
    assert [after[circle.key] != circle for circle in before] == [True, False]
    assert after[before[0].key].name in anna.chat.last.text
    assert question not in anna.chat.bot_messages


@pytest.mark.parametrize("how", ["blocks the bot", "is blocked", "is forgotten"])
async def test_an_admin_who_is_gone_is_succeeded_and_the_successor_is_told(club, how):
    owner = await club.person("Marta")
    await club.restart(owners=(owner.id,))
    (anna, bruno, carla), _ = await circle(club)
    bruno.block()
    if how == "blocks the bot":
        anna.block()
    elif how == "is blocked":
        await open_page(club, owner, "People", "Anna", "Block…", "Yes, block")
    else:
        await forget(club, anna)
    await club.settle()
    assert sum("You are now the admin of Carla & co" in text for text in texts(carla.chat)) == 1
    assert (await page(club, carla)).find("Manage")


@pytest.mark.parametrize("how", ["before this version", "while nobody could succeed"])
async def test_an_admin_who_was_lost_earlier_is_succeeded_when_the_circle_is_used(club, how):
    (anna, bruno), _ = await circle(club, 2)
    if how == "before this version":
        await club.service.profiles.set(await club.service.profiles.find(anna.id), reachable=False)
    else:
        for change in (bruno.block, anna.block, bruno.unblock):
            change()
            await club.settle()
    await page(club, bruno)
    assert (await page(club, bruno)).find("Manage")
    assert sum("You are now the admin" in text for text in texts(bruno.chat)) == 1


async def in_two_circles(club):
    (anna,), _ = await circle(club, 1)
    await say(club, anna, "/rename Family")
    await another_circle(club, anna)
    return anna


async def test_each_question_of_which_circle_keeps_its_own_command(club):
    anna = await in_two_circles(club)
    questions = [await say(club, anna, text) for text in ("/timezone Lima", "/rename Home")]
    for question in questions:
        await club.look()
        await club.tap(anna, question, "Family")
    [home] = [circle for circle in await circles_of(club, anna) if circle.name]
    assert (home.name, home.options.zone) == ("Home", "America/Lima")


async def test_answering_which_circle_does_not_undo_being_forgotten(club):
    anna = await in_two_circles(club)
    question = await say(club, anna, "/rename Office")
    await forget(club, anna)
    assert (await club.tap(anna, question, "Family")).text == Say.OUT_OF_DATE.value
    assert await club.service.profiles.find(anna.id) is None


async def test_a_circle_that_was_left_meanwhile_cannot_be_the_answer(club):
    anna = await in_two_circles(club)
    question = await say(club, anna, "/rename Office")
    await page(club, anna, "Leave the circle", "Yes, leave")
    assert (await club.tap(anna, question, "Anna & co")).text == Say.NOT_IN_CIRCLE.value
    await club.look()
    await club.tap(anna, question, "Family")
    assert [circle.name for circle in await circles_of(club, anna)] == ["Office"]


@pytest.mark.parametrize("command", ["/join", "/kick"])
async def test_a_circle_with_no_game_does_not_advise_a_practice_match(club, command):
    (anna,), _ = await circle(club, 1)
    await say(club, anna, "/leave")
    assert (
        await say(club, anna, command)
    ).text == "No game is on in Anna & co. /friends opens one."


async def test_a_second_new_match_within_ten_minutes_says_that_nobody_is_called(club):
    (anna, _), _ = await circle(club, 2)
    for told in (False, True):
        await club.tap(anna, await say(club, anna, "/endgame"), "Yes")
        await page(club, anna, "New match")
        assert bool(anna.chat.find("less than ten minutes ago")) == told


async def test_a_blocked_circle_is_named_to_its_members(club):
    owner = await club.person("Marta")
    await club.restart(owners=(owner.id,))
    users, link = await circle(club)
    await deal(club, users)
    await open_page(club, owner, "Groups", "& co", "Block…", "Yes, block")
    answer = await club.tap(users[1], users[1].chat.find(button="Rematch"), "Rematch")
    assert "not to play in Anna & co" in answer.text
    assert (await follow(club, users[1], link)).text == Say.DEAD_LINK.value


async def test_the_question_names_its_command_and_leads_to_ones_own_settings(club):
    (anna,), _ = await circle(club, 1)
    await another_circle(club, anna)
    question = await say(club, anna, "/settings")
    assert question.text == "/settings\nFor which circle?"
    await club.tap(anna, question, "My own settings")
    assert anna.chat.last.find("🌐 English")


async def test_leaving_a_circle_mid_match_says_its_cost_and_the_way_back(club):
    (_, bruno, _), link = users = await circle(club)
    await deal(club, users[0])
    question = await page(club, bruno, "Leave the circle")
    assert "counts as a loss" in question.text
    await club.look()
    await club.tap(bruno, question, "Yes, leave")
    assert not bruno.chat.find("link lets you back in.").buttons
    await follow(club, bruno, link)
    assert len((await table_of(club, bruno)).present) == 3


async def test_join_puts_someone_in_the_queue_while_no_seat_may_be_taken(club):
    (anna, bruno, carla), link = await circle(club)
    await deal(club, [anna, bruno, carla])
    await say(club, bruno, "/leave")
    await forget(club, carla)
    await follow(club, ugo := club.tg.user("Ugo"), link)
    assert ugo.chat.find("You are number 1 in the queue")
