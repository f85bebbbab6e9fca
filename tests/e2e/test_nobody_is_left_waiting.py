"""Whoever is promised word gets it, and whoever waits can stop waiting."""

import pytest

from bot.table.feedback import Say
from bot.table.people import HOUR
from tests.support.circles import circle, deal, follow, link_in, page
from tests.support.clock import at
from tests.support.owners import open_page, texts
from tests.support.recorded import play_record

SIX = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio")


async def end(club, group):
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    await club.look()


async def ended_with_elena_waiting(club, before_the_end=lambda users: None):
    group, users = await club.gather(SIX)
    await club.deal(group, users[:4])
    await club.send(users[4], group, "/join")
    before_the_end(users)
    await club.settle()
    await end(club, group)
    return group, users


async def rematch(club, group, user):
    """Returns the names of those who sit, and of those who wait."""
    await club.tap(user, group.find(button="Rematch"), "Rematch")
    table, names = await club.table(group), club.service.profiles.names
    return [sorted((await names(some)).values()) for some in (table.people, table.queue)]


@pytest.mark.parametrize("in_private", [False, True])
async def test_the_queue_can_be_left_between_a_match_and_its_rematch(club, in_private):
    group, (anna, *_, elena, _) = await ended_with_elena_waiting(club)
    assert "you still wait" in elena.chat.last.text
    answer = await club.send(elena, elena.chat if in_private else group, "/leave")
    last = elena.chat.last
    assert answer.text == Say.LEFT_QUEUE.value
    assert await rematch(club, group, anna) == [list(SIX[:4]), []]
    assert texts(elena.chat, last) == []


async def test_a_seat_from_the_queue_rings_in_a_group_and_in_a_circle(club):
    group, (anna, *_, elena, _) = await ended_with_elena_waiting(club)
    await rematch(club, group, anna)
    assert not elena.chat.find("You have a seat").silent
    users, _ = await circle(club, 5)
    await club.send(users[1], users[1].chat, "/leave")
    assert not users[4].chat.find("You have a seat").silent


async def test_a_second_rematch_takes_up_the_people_of_the_lobby_that_closed(club):
    group, users = await club.gather(SIX)
    await club.deal(group, users[:4])
    await end(club, group)
    await rematch(club, group, users[0])
    await club.send(users[1], group, "/leave")
    for user in users[4:]:
        await club.send(user, group, "/join")
    await club.wait(HOUR + 120, step=60)
    assert "you still wait" in users[5].chat.last.text
    seated, waiting = await rematch(club, group, users[2])
    assert {"Elena", "Fabio"} <= set(seated)
    assert sorted(seated + waiting) == [name for name in SIX if name != "Bruno"]


async def test_a_player_who_is_away_gives_way_before_one_who_is_present(club):
    def carla_is_away(users):
        users[2].block()
        users[2].unblock()

    group, users = await ended_with_elena_waiting(club, carla_is_away)
    assert await rematch(club, group, users[0]) == [["Anna", "Bruno", "Dario", "Elena"], ["Carla"]]


@pytest.fixture
async def owner(club):
    marta = await club.person("Marta")
    await club.restart(owners=(marta.id,))
    return marta


async def test_someone_who_asked_in_private_is_told_when_their_group_is_allowed(club, owner):
    await club.restart(access="invited")
    anna = club.tg.user("Anna")
    group = club.tg.group("Friday cards", [anna])
    assert (await club.send(anna, anna.chat, "/start")).text == Say.HOST_ASKED.value
    await club.tap(owner, owner.chat.find("Friday cards"), "Allow")
    await club.wait(5)
    for chat in (anna.chat, group):
        assert not chat.find("My host has agreed").silent
    assert (await club.send(anna, anna.chat, "/newgame")).find("Deal")


async def test_a_circles_link_is_given_back_to_someone_who_is_allowed(club, owner):
    (anna,), link = await circle(club, 1)
    await club.restart(access="invited")
    await club.tap(owner, await club.send(owner, owner.chat, f"/admin {anna.id}"), "Allow")
    await follow(club, ugo := club.tg.user("Ugo"), link)
    await club.look()
    await club.tap(owner, owner.chat.find("Ugo"), "Allow")
    await follow(club, ugo, ugo.chat.last.button("Join your friends").url)
    assert link_in(ugo.chat.find("2. Ugo")) == link


async def test_with_no_owner_nobody_is_said_to_have_been_asked(club):
    await club.restart(access="invited")
    ugo = club.tg.user("Ugo")
    assert (await club.send(ugo, ugo.chat, "/start")).text == Say.INVITED_ONLY.value


@pytest.mark.parametrize("by_the_owner", [False, True])
async def test_someone_removed_mid_match_is_told_so_and_offered_no_way_back(
    club, owner, by_the_owner
):
    users, _ = await circle(club)
    await deal(club, users)
    if by_the_owner:
        await open_page(club, owner, "People", "Carla", "Block…", "Yes, block")
    else:
        await page(club, users[0], "Manage", "Remove Carla", "Yes, remove")
    assert users[2].chat.find("You have been removed from the table in Anna & co")
    assert not users[2].chat.find(button="I'm back")


@pytest.mark.parametrize(("hour", "silent"), [(12, False), (2, True)])
async def test_an_announcement_reaches_lobbies_and_queues_and_rings_by_day(
    club, owner, hour, silent
):
    await club.restart(down_for=at(f"2027-02-01 {hour:02}:00") - club.clock.date())
    group, users = await club.gather(SIX)
    lobby = await club.lobby(group, users[:5])
    for setting in ("zone:Rome", "quiet:23.8"):
        await club.forge(users[0], lobby, f"set:{setting}:null")
    await club.tap(owner, await club.send(owner, owner.chat, "/announce At nine"), "Send")
    heard = [chat.find("At nine") for chat in (group, *(user.chat for user in users))]
    assert [message and message.silent for message in heard] == [silent] * 6 + [None]


@pytest.mark.parametrize("cancelled", [0, 1])
async def test_each_preview_of_an_announcement_is_its_own(club, owner, cancelled):
    group, _ = await club.match()
    words = ("At nine", "At ten")
    previews = [await club.send(owner, owner.chat, f"/announce {text}") for text in words]
    await club.tap(owner, previews[cancelled], "Cancel")
    await club.look()
    await club.tap(owner, previews[1 - cancelled], "Send")
    assert [not group.find(text) for text in words] == [cancelled == 0, cancelled == 1]


async def test_a_half_played_deal_is_given_up_for_another_only_after_a_question(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    anna, old = users[0], await club.table(group)
    key = (await club.service.profiles.find(anna.id)).key

    async def again():
        await club.look()
        await club.forge(anna, anna.chat.last, f"rerun:{old.id}:1")
        return await club.service.store.latest_beside(key)

    first = await again()
    await club.press(anna, "Draw two")
    assert await again() == first
    await club.look()
    await club.tap(anna, anna.chat.find("Give it up?"), "Yes")
    assert await club.service.store.latest_beside(key) != first
