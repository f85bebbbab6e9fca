"""ACCESS=invited, and blocks."""

import re

import pytest

from bot.chat.admin.access_gate import ANSWERED_AN_HOUR, TOASTS_A_MINUTE
from bot.service.delivery.inbox import Origin
from bot.service.people.door import MOST_REQUESTS
from bot.table.feedback import Refused, Say
from bot.table.people import DAY, HOUR, MINUTE, WEEK
from tests.support.owners import open_page, owners_link, rows, start, texts

ASKED = Say.HOST_ASKED.value


@pytest.fixture
async def closed(club, owner):
    await club.restart(access="invited")


async def strangers_group(club, *others, **kind):
    users = [club.tg.user(name) for name in ("Anna", "Bruno", "Carla")]
    group = club.tg.group("Bar <Sport>", [*users, *others], users[:1], **kind)
    await club.settle()
    await club.wait(2)
    return group, users


@pytest.mark.parametrize("supergroup", [False, True])
async def test_a_strange_group_gets_one_answer_and_plays_once_allowed(
    club, owner, closed, supergroup
):
    last = owner.chat.last
    group, users = await strangers_group(club, supergroup=supergroup)
    for user in users:
        await club.send(user, group, "/newgame")
    await club.restart()
    await club.send(users[0], group, "/help")
    assert texts(group) == [ASKED]
    [request] = texts(owner.chat, last)
    assert "Bar <Sport>" in request
    assert "Anna asks" in request
    assert len((await rows(club, "chats"))[0]) == 1

    await club.tap(owner, owner.chat.last, "Allow")
    assert "Allowed to play" in owner.chat.last.text
    assert group.find(button="New game")
    for user in users:
        await club.send(user, user.chat, "/start")
        assert "Add me to a group" in user.chat.last.labels
    await club.deal(group, users)
    assert (await club.table(group)).playing


async def test_a_refusal_holds_for_thirty_days_and_an_old_button_undoes_no_allow(club, owner):
    second = await club.person("Nino")
    await club.restart(access="invited", owners=(owner.id, second.id))
    ugo, ivo = await club.person("Ugo"), await club.person("Ivo", language="it")
    assert "solo su invito" in ivo.chat.last.text
    await club.tap(owner, owner.chat.find("Ugo"), "Refuse")
    await club.tap(owner, owner.chat.find("Ivo"), "Allow")
    await club.tap(second, second.chat.find("Ivo"), "Refuse")
    assert "Allowed to play" in second.chat.find("Ivo").text
    assert "Comandi" in (await club.send(ivo, ivo.chat, "/help")).text
    await club.restart(down_for=29 * DAY)
    await club.send(ugo, ugo.chat, "/start")
    assert texts(ugo.chat) == [ASKED]
    await club.wait(DAY + 10)
    await club.send(ugo, ugo.chat, "/start")
    assert texts(ugo.chat) == [ASKED] * 2
    assert "Ugo" in owner.chat.last.text


@pytest.mark.parametrize("door", ["open", "invited"])
async def test_where_an_owner_starts_a_game_its_members_play_and_practise(club, owner, door):
    await club.restart(access=door)
    group, (anna, bruno, _) = await strangers_group(club, owner)
    await club.send(owner, group, "/newgame")
    await club.restart(access="invited")
    club.tg.fail("getChatMember", status=400, times=None)
    link = (await club.tap(anna, group.find(button="Deal"), "Join")).url
    anna.open(link)
    await club.settle()
    assert "2. Anna" in group.find(button="Deal").text
    await club.send(anna, anna.chat, "/newgame")
    assert anna.chat.find(button="Deal")
    assert (await club.send(bruno, bruno.chat, "/start")).text == ASKED  # Telegram would not say

    await club.send(anna, anna.chat, "/endgame")
    group.leave(anna)
    await club.settle()
    assert not await club.service.door.admits(anna.id)


async def test_having_played_in_an_allowed_group_admits_nobody_who_has_left_it(club, owner):
    group, (anna, bruno, _) = await club.match()
    await club.restart(access="invited")
    await club.tap(owner, await club.send(owner, owner.chat, f"/admin {group.id}"), "Allow")
    group.leave(anna)
    await club.settle()
    assert [await club.service.door.admits(user.id) for user in (anna, bruno)] == [False, True]


async def test_an_allowed_group_stays_allowed_as_a_supergroup(club, owner, closed):
    group, users = await strangers_group(club, owner)
    await club.send(owner, group, "/newgame")
    last, bigger = owner.chat.last, group.upgrade()
    await club.wait(4, step=1)
    assert "Commands" in (await club.send(users[0], bigger, "/help")).text
    assert ASKED not in texts(bigger)
    assert not any("Asks" in text for text in texts(owner.chat, last))


async def test_a_guests_link_works_once_within_a_week_while_its_maker_is_an_owner(club, closed):
    nino = club.tg.user("Nino")
    await start(club, nino, await owners_link(club))

    async def link():
        await open_page(club, nino, "Door", "Invite someone")
        return re.search(r"start=(\S+)", nino.chat.last.text)[1]

    async def works(parameter):
        return bool((await start(club, club.tg.user("Ugo"), parameter)).buttons)

    first, second = await link(), await link()
    assert [await works(first), await works(first)] == [True, False]
    await club.wait(WEEK)
    third = await link()
    assert not await works(second)
    await club.send(nino, nino.chat, "/forgetme")
    await club.tap(nino, nino.chat.last, "Yes, forget me")
    assert not await works(third)


async def test_closing_the_door_cuts_no_match_short(club, owner):
    group, users = await club.gather()
    await club.forge(users[0], await club.lobby(group, users), "set:target:500:null")
    await club.tap(users[0], group.find(button="Deal"), "Deal")
    solo = await club.person("Ugo")
    await club.send(solo, solo.chat, "/newgame")
    await club.tap(solo, solo.chat.find(button="Deal"), "Deal")
    await club.restart(access="invited")
    last = owner.chat.last

    assert "Hand 1" in (await club.send(solo, solo.chat, "/score")).text
    await club.play_until(users, lambda: group.find(button="Rematch"))
    assert texts(owner.chat, last) == []
    assert (await club.tap(users[0], group.find(button="Rematch"), "Rematch")).text == ASKED
    assert (await club.table(group)).phase == "over"
    await club.tap(owner, owner.chat.last, "Allow")
    await club.tap(users[1], group.find(button="Rematch"), "Rematch")
    assert (await club.table(group)).phase == "lobby"


@pytest.mark.parametrize("by_link", [False, True])
async def test_a_club_that_its_host_began_before_being_an_owner_is_not_locked_out(club, by_link):
    group, (anna, bruno, _) = await club.match()
    other, _ = await club.gather([bruno, anna, await club.person("Ugo")], title="Other")
    await club.deal(other, [bruno, anna], computers=1)
    if by_link:
        await start(club, anna, await owners_link(club))
    await club.restart(access="invited", owners=() if by_link else (anna.id,))
    admits = club.service.door.admits
    assert [await admits(chat.id) for chat in (group, bruno, other)] == [True, True, False]
    await club.send(anna, anna.chat, f"/admin {group.id}")
    await club.tap(anna, anna.chat.last, "Stop allowing")
    await club.restart()
    assert not await club.service.door.admits(group.id)


async def test_a_members_request_goes_once_their_group_is_allowed(club, owner):
    group, (anna, *_) = await club.match()
    await club.restart(access="invited")
    assert (await club.send(anna, anna.chat, "/newgame")).text == ASKED
    await club.tap(owner, await club.send(owner, owner.chat, f"/admin {group.id}"), "Allow")
    await club.wait(5)
    assert not club.service.door.entries.requests
    assert (await club.send(anna, anna.chat, "/newgame")).find("Deal")


async def test_the_service_opens_no_table_behind_the_door(club, owner):
    group, users = await club.match()
    await club.restart(access="invited")
    # A seat keeps her chat open, and gives her no right to a match of her own.
    assert (await club.send(users[0], users[0].chat, "/newgame")).text == ASKED
    assert await club.table(users[0].chat) is None
    anna, home = [(await club.service.profiles.find(c.id)).key for c in (users[0], group)]
    for opening in (club.service.lobbies.open, club.service.lobbies.guided_hand):
        with pytest.raises(Refused, match="HOST_ASKED"):
            await opening(anna, Origin(home if opening.__name__ == "open" else anna))


async def test_strangers_cost_a_bounded_number_of_calls_and_rows(club, owner, closed):
    club.tg.calls.clear()
    last = owner.chat.last
    for n in range(300):
        user = club.tg.user(f"Spam {n}")
        message = user.start()
        user.say(user.chat, "hello")
        user.forge(message, "new")
        if n % 10 == 0:
            user.command(club.tg.group("Spam", [user]), "/newgame")
    for _ in range(200):
        user.forge(message, "lesson")
    await club.settle()
    calls = [call for call in club.tg.calls if call.method != "getUpdates"]
    assert len(calls) <= ANSWERED_AN_HOUR + MOST_REQUESTS + TOASTS_A_MINUTE
    assert len(texts(owner.chat, last)) == MOST_REQUESTS
    stored = await rows(club, "chats", "door", "letters", "handled", "parked", "tables")
    assert sum(map(len, stored)) <= MOST_REQUESTS + 2
    await open_page(club, owner, "Requests", "Refuse all")
    assert not club.service.door.entries.requests


async def test_60_strangers_an_hour_are_answered_and_20_requests_wait(club, owner, closed):
    last = owner.chat.last
    strangers = [await club.person(f"Stranger {n}") for n in range(61)]
    assert [len(texts(user.chat)) for user in strangers] == [1] * 60 + [0]
    assert len(texts(owner.chat, last)) == 20
    for seconds, answers in ((HOUR - 1, 0), (2, 1)):
        await club.wait(seconds)
        await club.send(strangers[-1], strangers[-1].chat, "/start")
        assert len(texts(strangers[-1].chat)) == answers


async def test_30_strangers_taps_a_minute_are_answered_one_for_each(club, closed):
    strangers = [await club.person(f"Stranger {n}") for n in range(31)]

    async def answers_to(*users):
        club.tg.calls.clear()
        for user in users:
            user.forge(user.chat.last, "new")
        await club.settle()
        return sum(call.method == "answerCallbackQuery" for call in club.tg.calls)

    assert await answers_to(strangers[0], strangers[0]) == 1
    assert await answers_to(*strangers[1:]) == 29
    await club.wait(MINUTE - 1)
    assert await answers_to(*strangers) == 0
    await club.wait(2)
    assert await answers_to(*strangers) == 30


async def test_a_blocked_person_loses_their_seat_and_is_not_answered(club, owner):
    group, (anna, *_) = await club.match()
    panel = await open_page(club, owner, "People", "Anna", "Block…", "Yes, block")
    assert "Blocked" in panel.text
    table = await club.table(group)
    assert len(table.present) == 2
    last, in_group = anna.chat.last, group.last
    for text in ("/start", "/newgame", "/hand"):
        await club.send(anna, anna.chat, text)
    await club.send(anna, group, "/join")
    assert (texts(anna.chat, last), texts(group, in_group)) == ([Say.BLOCKED.value], [])
    assert (await club.forge(anna, group.last, f"back:{table.id}")).text == Say.BLOCKED.value

    assert "What I keep" in (await club.send(anna, anna.chat, "/privacy")).text
    await club.tap(anna, await club.send(anna, anna.chat, "/forgetme"), "Yes, forget me")
    assert "Anna" not in str(await rows(club, "chats", "door"))
    await club.restart()
    assert (await club.send(anna, anna.chat, "/start")).text == Say.BLOCKED.value
    await open_page(club, owner, "Door", "Blocked", str(anna.id), "Unblock")
    assert (await club.send(anna, anna.chat, "/start")).buttons


async def test_blocking_a_group_ends_its_match_and_lasts_through_an_upgrade(club, owner):
    group, users = await club.match()
    await open_page(club, owner, "Groups", "Friday", "Block…", "Yes, block")
    assert group.find("host of this bot has ended")
    result = users[0].chat.find(button="Rematch")
    assert (await club.tap(users[0], result, "Rematch")).text == Say.BLOCKED.value
    bigger = group.upgrade()
    await club.wait(4, step=1)
    await club.send(users[0], bigger, "/newgame")
    assert (await club.table(bigger)).phase == "over"
    await open_page(club, owner, "Door", "Blocked", "Friday", "Unblock")
    assert (await club.send(users[0], bigger, "/newgame")).find("Deal")
