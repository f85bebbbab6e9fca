"""Every way into a seat passes the same check."""

import re

import pytest

from bot.screens.links import join_start
from bot.table.feedback import Say
from bot.table.people import HOUR
from tests.support.circles import circle, deal, table_of
from tests.support.owners import open_page, owners_link, start, texts

OUTSIDER = "That table is for its group's members"


async def is_seated(club, table, user):
    return (await club.service.profiles.find(user.id)).key in (*table.people, *table.queue)


@pytest.mark.parametrize("supergroup", [False, True])
@pytest.mark.parametrize("who", ["stranger", "banned", "unknown"])
@pytest.mark.parametrize("dealt", [False, True])
async def test_a_join_link_seats_no_outsider(club, supergroup, who, dealt):
    group, users = await club.gather(supergroup=supergroup)
    await (club.deal if dealt else club.lobby)(group, users, computers=1)
    table, ugo = await club.table(group), club.tg.user("Ugo")
    if who == "banned":
        group.large = supergroup  # so the bot is not told
        group.join(ugo)
        group.leave(ugo, by=group.olga)
    elif who == "unknown":
        club.tg.fail("getChatMember", status=400, times=None)
    answer = await start(club, ugo, join_start(table.id, table.invite))
    assert not await is_seated(club, await club.table(group), ugo)
    assert OUTSIDER in answer.text


async def test_a_member_comes_in_by_the_link_or_by_following_the_advice(club):
    group, (anna, bruno, carla) = await club.gather()
    lobby = await club.lobby(group, [anna])
    link = join_start((table := await club.table(group)).id, table.invite)
    await start(club, bruno, link)
    club.tg.fail("getChatMember", status=400, times=None)
    assert OUTSIDER in (await start(club, carla, link)).text
    await club.tap(carla, lobby, "Join")
    group.join(dario := club.tg.user("Dario"))
    url = (await club.tap(dario, lobby, "Join")).url
    await club.wait(HOUR // 6)
    dario.open(url)
    await club.settle()
    assert len((await club.table(group)).people) == 4


@pytest.mark.parametrize("telegram_says", [True, False])
async def test_a_rematch_leaves_out_someone_banned_without_a_word(club, telegram_says):
    group, (anna, _, carla) = await club.match(supergroup=True)
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    group.large = True
    group.leave(carla, by=group.olga)
    await club.restart()
    if not telegram_says:
        club.tg.fail("getChatMember", status=400, times=None)
    await club.tap(anna, anna.chat.find(button="Rematch"), "Rematch")
    assert len((await club.table(group)).people) == (2 if telegram_says else 3)


@pytest.mark.parametrize("way", ["rematch", "deal", "call"])
async def test_someone_whom_the_owner_refused_gets_no_seat_in_a_friends_circle(club, way):
    owner = await club.person("Marta")
    users, _ = await circle(club)
    anna, bruno, carla = users
    if way != "deal":
        await deal(club, users)
        await club.tap(anna, await club.send(anna, anna.chat, "/endgame"), "Yes")
    await club.restart(owners=(owner.id,), access="invited", down_for=HOUR)
    for user, verdict in ((anna, "Allow"), (bruno, "Allow"), (carla, "Refuse")):
        await club.send(user, user.chat, "/newgame")
        await club.look()
        await club.tap(owner, owner.chat.find(user.name), verdict)
    last = carla.chat.last
    if way == "rematch":
        await club.tap(anna, anna.chat.find(button="Rematch"), "Rematch")
    elif way == "deal":
        answer = await club.tap(anna, anna.chat.find(button="Deal"), "Deal")
        assert answer.text == Say.LOBBY_CHANGED.value
    else:
        await club.tap(anna, panel := await club.send(anna, anna.chat, "/friends"), "👥")
        await club.look()
        await club.tap(anna, panel, "New match")
        assert bruno.chat.find("A lobby has opened")
    table = await table_of(club, anna)
    assert (table.phase, await is_seated(club, table, carla)) == ("lobby", False)
    assert await is_seated(club, table, bruno) == (way != "call")
    assert texts(carla.chat, last) == []


async def test_a_link_is_not_spent_by_someone_who_gains_nothing_by_it(club):
    marta, ugo, ivo, nino = (club.tg.user(name) for name in ("Marta", "Ugo", "Ivo", "Nino"))
    await club.restart(access="invited")
    await start(club, marta, await owners_link(club))
    for guest, checkers in ((ugo, [marta]), (ivo, [marta, ugo])):
        await open_page(club, marta, "Door", "Invite someone")
        link = re.search(r"start=(\S+)", marta.chat.last.text)[1]
        for checker in checkers:
            await start(club, checker, link)
        await start(club, guest, link)
        assert await club.service.door.admits(guest.id)
    link = await owners_link(club)
    assert "It still works" in (await start(club, marta, link)).text
    assert "You are an owner" in (await start(club, nino, link)).text


async def test_a_link_does_not_seat_someone_who_left_the_group_before_they_ever_sat(club):
    group, users = await club.gather(2)
    lobby = await club.lobby(group, users)
    group.join(eva := club.tg.user("Eva"))
    link = (await club.tap(eva, lobby, "Join")).url
    group.leave(eva, by=group.olga)
    await club.settle()
    eva.open(link)
    await club.settle()
    assert "no longer in that group" in eva.chat.last.text
    group.join(eva)
    await club.settle()
    eva.open(link)
    await club.settle()
    assert len((await club.table(group)).people) == 3
