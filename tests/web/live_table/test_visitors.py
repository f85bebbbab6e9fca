"""Who may see a table on the page, and what is stored of them."""

import pytest

from bot.owners import Entry
from bot.screens.links import circle_start, join_start, watch_start
from bot.service.visitors import MEMBER_FOR, OUTSIDER_FOR
from bot.table.feedback import Say
from tests.support.circles import circle, table_of
from tests.support.marks import long_after_first

OWN_DEAL = [{"home": 0, "place": "My own deal"}]
NOTHING = [
    {"type": "start", "language": "en", "note": Say.NOT_ON_SHOW.value, "deals": OWN_DEAL},
    {"type": "tables", "tables": []},
]


def links_to(table):
    return [link(table.id, table.invite) for link in (join_start, watch_start)]


def labels(buttons):
    return [button["label"] for button in buttons]


async def watcher(club, group, name="Eva", started=False):
    group.join(user := await club.person(name) if started else club.tg.user(name))
    await club.settle()
    return user, await club.sockets.follow(user, links_to(await club.table(group))[1])


@pytest.mark.parametrize("dealt", long_after_first([True, False]))
async def test_an_outsider_learns_nothing_not_even_that_there_is_a_table(club, home, dealt):
    users = await home.gather(2)
    await (home.deal if dealt else home.lobby)(users, 1)
    table, ivo = await home.table(), club.tg.user("Ivo")
    typed = [join_start(table.id, "wrong"), "join-none-x", "join", table.id, "watch--", "A_" * 256]
    for user in (ivo, await club.person("Eva")):
        for link in (*links_to(table), *typed):
            socket = await club.sockets.follow(user, link)
            assert socket.received == NOTHING
        socket = await club.sockets.open(user, table.id)
        assert socket.received == NOTHING
        asked = [await socket.request("watch", table=name) for name in (table.id, "none")]
        assert asked[0]["text"] == asked[1]["text"] == [Say.NOT_ON_SHOW.value]
        for name in ("sit", "back", "add_computer", "deal"):
            assert (await socket.request("do", table=table.id, name=name, turn=0))["refused"]
        assert not socket.of_type("table")
    assert await club.service.profiles.find(ivo.id) is None
    assert (await home.table()).version == table.version


async def test_a_player_cannot_watch_another_groups_table_or_anyones_practice(club):
    group, (anna, bruno, _) = await club.match()
    other, _ = await club.match(title="Others")
    await club.send(bruno, bruno.chat, "/start lesson")
    socket = await club.sockets.open(anna)
    for chat in (other, bruno.chat):
        table = await club.table(chat)
        assert (await socket.request("watch", table=table.id))["refused"]
        assert not (await club.sockets.follow(anna, links_to(table)[0])).of_type("table")
    assert {got["frame"]["table"] for got in socket.of_type("table")} == {
        (await club.table(group)).id
    }


async def test_a_member_watches_with_no_hand_and_nothing_is_stored_of_them(club):
    group, anna = await club.holding("5S 6S 7S KD 9H")
    eva, socket = await watcher(club, group)
    frame, player = socket.frame, await club.sockets.open(anna)
    assert (frame["role"], frame["cards"], frame["choices"]) == ("watching", [], [])
    assert (labels(frame["commands"]), frame["menu"]) == (["Play next"], [])
    await player.play("meld", "5S 6S 7S")
    assert (await socket.request("read", topic="history", hand=1)).get("refused") is None
    for refused in (socket.do("end", 0), socket.do("pause", 0), socket.ask("JK")):
        assert (await refused)["refused"]
    news = [got["type"] for got in socket.received if got["type"] != "reply"]
    assert news == ["table", "tables"]  # not even the timing of a draft shows
    assert not (await socket.request("prefer", name="silent", on=True)).get("refused")
    await player.play("discard", "KD")
    await socket.until(lambda: socket.frame["melds"])
    assert socket.of_type("table")[-1]["preferences"]["silent"]
    assert await club.service.profiles.find(eva.id) is None


@pytest.mark.parametrize("started", long_after_first([False, True]))
@pytest.mark.parametrize("how", ["leaves", "is removed", "is removed without a word"])
async def test_whoever_is_out_of_the_group_stops_watching(club, how, started):
    group, users = await club.match(supergroup=True)
    eva, socket = await watcher(club, group, started=started)
    seen, group.large = len(socket.received), "without a word" in how
    group.leave(eva, by=None if how == "leaves" else group.olga)
    await club.wait(MEMBER_FOR + 1 if group.large else 0.1)
    await club.play_turn(users)
    await socket.until(lambda: socket.tables == [])
    assert socket.received[seen:] == NOTHING


async def test_whoever_leaves_the_home_stops_watching(club, home):
    users = await home.match()
    socket = await club.sockets.open(eva := await home.newcomer("Eva"), (await home.table()).id)
    seen = len(socket.received)
    await home.leave(eva)
    await socket.until(lambda: socket.tables == [])
    await club.play_turn(users)
    assert socket.received[seen:] == NOTHING


@pytest.mark.parametrize("how", ["leave", "kick", "forget", "block"])
async def test_a_seat_that_is_lost_shows_its_cards_no_more(club, how):
    group, users = await club.match()
    socket = await club.sockets.open(bruno := users[1])
    seen = len(socket.received)
    assert socket.frame["cards"]
    if how == "kick":
        await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Bruno")
    elif how == "forget":
        await club.tap(bruno, await club.send(bruno, bruno.chat, "/forgetme"), "Yes")
    elif how == "block":
        entries = club.service.door.entries
        await entries.save(Entry(bruno.id, blocked=True))
        await club.service.leave_tables((await club.service.profiles.find(bruno.id)).key, "removed")
    else:
        await club.send(bruno, group, "/leave")
    await socket.until(lambda: socket.frame["role"] == "watching" and how in ("leave", "kick"))
    assert socket.closed == (how in ("forget", "block"))
    assert not any(got["frame"]["cards"] for got in socket.received[seen:] if "frame" in got)
    if how == "leave":
        await socket.do("back")
        assert socket.frame["cards"]
    elif how == "kick":
        assert (await socket.do("sit", 4))["text"] == [Say.KICKED.value]
    elif how == "forget":  # the page, connecting again by itself, must not bring them back
        await club.sockets.open(bruno, socket.frame["table"])
        assert await club.service.profiles.find(bruno.id) is None
    else:
        assert socket.received[seen:] == [
            {"type": "refused", "why": "door", "text": Say.BLOCKED.value}
        ]


async def test_where_membership_is_unknown_they_go_by_the_groups_join(club):
    group, (anna, *_) = await club.gather()
    lobby = await club.lobby(group, [anna])
    group.join(eva := club.tg.user("Eva"))
    club.tg.fail("getChatMember", status=400, times=None)
    link = links_to(await club.table(group))[0]
    assert (await club.sockets.follow(eva, link)).received == NOTHING
    assert await club.service.profiles.find(eva.id) is None
    await club.tap(eva, lobby, "Join")
    await club.wait(OUTSIDER_FOR)
    assert (await club.sockets.follow(eva, link)).frame["seats"][1]["name"] == "Eva"


async def test_asking_again_and_again_costs_telegram_one_question(club):
    group, _ = await club.match()
    table, before = (await club.table(group)).id, club.tg.counts["getChatMember"]
    socket = await club.sockets.open(club.tg.user("Ivo"), table)
    for _ in range(5):
        await socket.request("watch", table=table)
    assert club.tg.counts["getChatMember"] == before + 1


@pytest.mark.parametrize("allowed", [True, False])
async def test_behind_a_closed_door_only_an_allowed_groups_members_come_in(club, allowed):
    group, (anna, *_) = await club.gather()
    await club.restart(owners=(anna.id if allowed else 1,))
    await club.lobby(group, [anna])
    group.join(eva := club.tg.user("Eva"))
    await club.restart(access="invited")
    link, ivo = links_to(await club.table(group))[0], club.tg.user("Ivo")
    member = await club.sockets.follow(eva, link)
    assert len((await club.table(group)).people) == 1 + allowed
    assert await club.service.door.admits(eva.id) == allowed
    assert member.refusal == (None if allowed else "door")
    for start, kept in ((link, link), ("", "hand")):
        [refusal] = (await club.sockets.follow(ivo, start)).received
        assert (refusal["why"], refusal["link"].partition("?start=")[2]) == ("door", kept)
    for user in [ivo] if allowed else [ivo, eva]:
        assert await club.service.profiles.find(user.id) is None
        assert club.service.door.entries[user.id].verdict is None


async def test_a_circles_link_seats_a_newcomer_unless_it_is_dead_or_the_door_is_closed(club):
    (anna, *_), _ = await circle(club, 2)
    home = await club.service.profiles.get((await table_of(club, anna)).home)
    link, eva, ivo = circle_start(home.key, home.invite), club.tg.user("Eva"), club.tg.user("Ivo")
    socket = await club.sockets.follow(eva, link)
    assert socket.frame["seats"][socket.frame["seat"]]["name"] == "Eva"
    [start, _] = (await club.sockets.follow(ivo, link[:-1])).received
    assert start["note"] == Say.DEAD_LINK.value
    await club.restart(access="invited")
    [refusal] = (await club.sockets.follow(ivo, link)).received
    assert refusal["link"].endswith(link)
    assert await club.service.profiles.find(ivo.id) is None


async def test_a_watcher_takes_a_computers_seat_or_waits_and_follows_to_the_rematch(club):
    group, (anna, *_) = await club.match(3, computers=1)
    (_, first), (_, second) = [await watcher(club, group, name) for name in ("Eva", "Ivo")]
    [seat] = first.frame["seats_to_take"]
    assert seat["label"].startswith("Take the seat of 🤖")
    await first.press(seat)
    assert len(first.frame["cards"]) >= 15
    assert (await second.press(seat))["refused"]
    await second.press(second.frame["commands"][0])
    assert len((await club.table(group)).queue) == 1
    await second.press(second.frame["commands"][0])
    assert (await club.table(group)).queue == ()
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    await club.tap(anna, anna.chat.find(button="Rematch"), "Rematch")
    new = await club.table(group)
    assert len(new.people) == 4  # Eva too, whom the bot cannot write to
    await second.until(lambda: [listed["table"] for listed in second.tables] == [new.id])
    await club.look()
    await club.tap(anna, group.find(button="Deal"), "Deal")
    await second.until(lambda: second.on_show == new.id)
    assert second.frame["role"] == "watching"


async def test_a_stale_link_leads_a_member_to_the_groups_next_table(club):
    group, (anna, *_) = await club.match()
    link = links_to(await club.table(group))[0]
    group.join(eva := club.tg.user("Eva"))
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    assert (await club.sockets.follow(eva, link)).received == NOTHING
    await club.lobby(group, [anna])
    assert (await club.sockets.follow(club.tg.user("Ivo"), link)).received == NOTHING
    assert (await club.sockets.follow(eva, link)).frame["seats"][1]["name"] == "Eva"


async def test_the_start_screen_deals_a_newcomer_the_guided_hand_or_a_quick_one(club):
    eva = club.tg.user("Eva", language="it")
    socket = await club.sockets.open(eva)
    deals = [{"home": 0, "place": "La mia smazzata"}]
    assert socket.received[0] == {"type": "start", "language": "it", "note": "", "deals": deals}
    assert await club.service.profiles.find(eva.id) is None
    for guided in (True, False):
        await socket.request("playalone", guided=guided)
        assert (socket.frame["guided"], socket.frame["quick"]) == (
            (True, None) if guided else (False, "one_hand")
        )
        assert socket.of_type("table")[-1]["chat_link"] == ""  # nobody waits for them
        await socket.request("watch", table="start")
    assert [listed["place"] for listed in socket.tables] == ["Allenamento"]
    assert "Hai già una partita" in (await socket.request("playalone", guided=True))["text"][0]


async def test_the_start_screen_lists_a_game_that_one_could_join(club, home):
    anna, bruno, _ = await home.match()
    await home.end()
    await home.lobby([anna])
    socket = await club.sockets.open(bruno)
    assert (socket.on_show, socket.tables[0]["table"]) == ("start", (await home.table()).id)
    await home.leave(bruno)
    await socket.until(lambda: socket.tables == [])
