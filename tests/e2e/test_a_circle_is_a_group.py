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
    assert bruno.chat.last.find("Italiano")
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
    (anna,), _ = await circle(club, 1)
    await say(club, anna, "/rename Family")
    await another_circle(club, anna)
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
