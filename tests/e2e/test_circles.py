"""Friends who share no group."""

from collections import Counter

import pytest

from bot.service.circles import CIRCLES_EACH, MOST_MEMBERS
from bot.table.feedback import Say
from bot.table.people import DAY, MINUTE
from tests.support.circles import circle, deal, follow, link_in, page, table_of
from tests.support.marks import long_after_first
from tests.support.owners import open_page, rows, texts
from tests.support.postgres import database_url, postgres

__all__ = ["database_url", "postgres"]


def doubled(user):
    return [text for text, times in Counter(texts(user.chat)).items() if times > 1]


async def to_the_end(club, users):
    before = [user.chat.find(button="Rematch") for user in users]
    await club.play_until(users, lambda: users[0].chat.find(button="Rematch") is not before[0])


@pytest.mark.parametrize("database_url", long_after_first(["sqlite", "postgres"]), indirect=True)
async def test_three_play_from_one_link_and_again_the_next_day(club, database_url):
    await club.restart(database_url=database_url)
    users, _ = await circle(club)
    anna, bruno, carla = users
    for user in users:
        [lobby] = [m for m in user.chat.bot_messages if m.find("Deal")]
        assert "Anna & co\n1. Anna\n2. Bruno\n3. Carla" in lobby.text
    await club.send(anna, anna.chat, "/rename <i>Friday")
    await club.tap(bruno, bruno.chat.find(button="Deal"), "Tactical")
    assert "✓ Tactical" in carla.chat.find("<i>Friday", button="Deal").text
    await deal(club, users, target=500)
    await to_the_end(club, users)
    hands = len((await table_of(club, anna)).match.hands)
    for user in users:
        assert not doubled(user)
        told = Counter(text[0] for text in texts(user.chat))
        assert (told["📋"], told["🏆"]) == (hands, 1)
        assert user.chat.find("The draw for dealer")
        assert not user.chat.find(button="Deal")
    await club.tap(carla, carla.chat.find(button="Review"), "Step through")
    assert "The deal" in carla.chat.last.text

    await club.restart(down_for=DAY)
    await club.tap(bruno, bruno.chat.find(button="Play with friends"), "Play with friends")
    assert bruno.chat.last.labels == ["👥 <i>Friday", "New circle"]
    await page(club, carla, "Calls: on")
    await page(club, bruno, "New match")
    assert not carla.chat.find("A lobby has opened")
    await club.tap(anna, anna.chat.find("A lobby has opened in <i>Friday"), "Join")
    await page(club, carla, "Join")
    assert "✓ Tactical" in carla.chat.find(button="Deal").text
    await deal(club, users)
    await to_the_end(club, users)
    top = await club.send(anna, anna.chat, "/top month")
    assert top.text.count(" of 2 · ") == 3
    await club.tap(anna, top, "All time")
    assert top.text.count(" of 2") == 3
    assert "Matches: 2" in (await page(club, anna, "My figures")).text
    assert len((await page(club, anna, "Score")).buttons) == 2
    assert not club.tg.refused


async def test_votes_pauses_and_absences_reach_each_player_once(club):
    users, _ = await circle(club, 4)
    await deal(club, users, clock=0)
    sleeper = club.on_turn(users)
    first, second, third = (user for user in users if user is not sleeper)
    await club.wait(2 * MINUTE)
    await club.tap(first, first.chat.find(button="Skip turn"), "Skip turn")
    assert [bool(user.chat.find("Let the computer play")) for user in (third, sleeper)] == [1, 0]
    await club.tap(second, second.chat.find("Let the computer play"), "Yes")
    assert "Decided: yes" in third.chat.find("Let the computer play").text
    await club.send(second, second.chat, "/pause")
    await club.tap(third, third.chat.find("is paused, for"), "Resume")
    leaver = next(user for user in users[1:] if user is not second)
    await club.send(leaver, leaver.chat, "/leave")
    for user in users:
        assert not doubled(user)
        assert bool(user.chat.find(f"{leaver.name} has left")) == (user is not leaver)
        assert not user.chat.find("removed you")
    await club.tap(users[0], await club.send(users[0], users[0].chat, "/endgame"), "Yes")
    assert (await table_of(club, users[0])).phase == "over"  # its admin decides alone


async def test_the_admin_removes_and_relinks_and_nobody_else_does(club):
    (anna, bruno, carla), link = await circle(club)
    manage = await page(club, anna, "Manage")
    for button in (manage.button("Replace the link"), manage.button("Remove Carla")):
        data = button.data.replace("circle:", "member:")
        tap = bruno.forge(bruno.chat.last, data, inaccessible=True)
        await club.settle()
        assert (await tap).text == Say.CIRCLE_ADMIN_ONLY.value
    assert "Only the circle's admin" in (await club.send(bruno, bruno.chat, "/rename Mine")).text
    old_page, old_lobby = await page(club, carla), carla.chat.find(button="Deal")
    await page(club, anna, "Manage", "Remove Carla", "Yes, remove")
    assert "removed you from Anna & co" in carla.chat.last.text
    assert not carla.chat.find(button="Deal")
    for message in (old_page, old_lobby):
        for data in filter(None, (button.data for button in message.buttons)):
            await club.look()
            answer = await club.forge(carla, message, data)
            assert answer.text in (Say.NOT_IN_CIRCLE.value, Say.NOT_YOURS.value)
    await club.tap(carla, await club.send(carla, carla.chat, "/forgetme"), "Yes, forget")
    assert (await follow(club, carla, link)).text == Say.BARRED.value

    new = link_in(await page(club, anna, "Manage", "Replace the link", "Yes, replace"))
    assert link_in(bruno.chat.find(button="Deal")) == new != link
    ugo = club.tg.user("Ugo")
    for dead in (
        link,
        new[:-1],
        new.rpartition("-")[0] + "-",
        new.partition("circle-")[0] + "circle-x",
    ):
        assert (await follow(club, ugo, dead)).text == Say.DEAD_LINK.value
    await follow(club, ugo, new)
    assert "3. Ugo" in ugo.chat.find(button="Deal").text


async def test_its_admin_passes_on_and_the_last_to_go_ends_it(club):
    (anna, bruno, carla), link = await circle(club)
    await deal(club, [anna, bruno, carla])
    await club.tap(anna, await club.send(anna, anna.chat, "/forgetme"), "Yes, forget")
    assert "Anna" not in str(await rows(club, "chats", "tables", "letters"))
    assert "Bruno & co\nBruno (admin), Carla" in (await page(club, carla)).text
    await page(club, bruno, "Leave the circle", "Yes, leave")
    assert carla.chat.find("You are now the admin")
    assert (await page(club, carla)).find("Manage")
    await page(club, carla, "Leave the circle", "Yes, leave")
    assert (await follow(club, bruno, link)).text == Say.DEAD_LINK.value
    await club.restart(down_for=31 * DAY)
    assert await rows(club, "tables", "matches_on") == [[], []]


async def test_limits_on_members_circles_and_calls(club):
    (anna, bruno), link = await circle(club, 2)
    for n in range(MOST_MEMBERS - 2):
        await follow(club, club.tg.user(f"Friend {n}"), link)
    full = await follow(club, club.tg.user("Ugo"), link)
    assert full.text == Say.CIRCLE_FULL.value.plural.format(limit=MOST_MEMBERS)

    for _ in range(3):
        await club.tap(anna, await club.send(anna, anna.chat, "/endgame"), "Yes")
        await page(club, anna, "New match")
    sent = [c.text for c in club.tg.calls if (c.method, c.chat_id) == ("sendMessage", bruno.id)]
    assert sum("A lobby has opened" in text for text in sent) == 1

    for _ in range(CIRCLES_EACH - 1):
        await club.tap(bruno, await club.send(bruno, bruno.chat, "/friends"), "New circle")
        await follow(club, club.tg.user("Friend"), link_in(bruno.chat.find(button="Deal")))
    answer = await club.tap(bruno, await club.send(bruno, bruno.chat, "/friends"), "New circle")
    assert answer.text == Say.TOO_MANY_CIRCLES.value.plural.format(limit=CIRCLES_EACH)
    assert len((await club.send(bruno, bruno.chat, "/top year")).buttons) == CIRCLES_EACH


@pytest.mark.parametrize("owners", [True, False])
async def test_behind_a_closed_door_only_an_owners_link_lets_a_stranger_in(club, owners):
    marta = await club.person("Marta")
    await club.restart(owners=(marta.id,), access="invited")
    anna, ugo = marta if owners else await club.person("Anna"), club.tg.user("Ugo")
    if not owners:
        await club.tap(marta, marta.chat.last, "Allow")
    await club.tap(anna, await club.send(anna, anna.chat, "/friends"), "Play with friends")
    link = link_in(anna.chat.find(button="Deal"))
    await follow(club, ugo, link)
    assert bool(ugo.chat.find("2. Ugo")) == owners
    if not owners:
        await club.look()
        await club.tap(marta, marta.chat.last, "Allow")
        await follow(club, ugo, link)
    await club.tap(ugo, ugo.chat.find("2. Ugo"), "Deal")
    await club.look()
    await club.press(ugo, "Together")
    assert (await table_of(club, ugo)).playing
    await open_page(club, marta, "Groups", "& co", "Block…", "Yes, block")
    assert ugo.chat.find("host of this bot has ended")
    assert (await follow(club, anna, link)).text == Say.DEAD_LINK.value
