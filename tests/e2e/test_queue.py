"""The fifth and the sixth."""

from collections import Counter

from bot.rhum.view import side_of
from bot.table.feedback import Say
from tests.support import circles
from tests.support.moments import play_on

SIX = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio")


async def six_in(home):
    users = await home.gather(SIX)
    lobby = await home.lobby(users[:4], target=500)
    for user in users[4:]:
        answer = await home.tap(user, "Play next" if home.has_chat else "Join")
        assert answer.text == Say.QUEUED.value
    assert "Next to play: Elena, Fabio" in lobby.text
    return users, lobby


async def names(club, keys):
    return list((await club.service.profiles.names(keys)).values())


async def test_six_play_three_matches_and_each_sits_twice(club, home):
    users, _ = await six_in(home)
    by_name, sat, out = {user.name: user for user in users}, Counter(), []
    for _ in range(3):
        seated = await names(club, (await home.table()).people)
        sat.update(seated)
        await club.look()
        await home.tap(by_name[seated[0]], "Deal")
        await play_on(club, home, 99)
        winner = (await home.table()).match.winner
        losers = [name for seat, name in enumerate(seated) if side_of(seat, 4) != winner]
        assert not any(user.chat.find("in the queue") for user in users)
        await home.tap(users[5], "Rematch")
        out.append((await names(club, (await home.table()).queue), losers))
        assert all(by_name[name].chat.find("you are out for this match") for name in out[-1][0])
    assert sat == dict.fromkeys(SIX, 2)
    assert out[0][0] == out[0][1]  # all had sat as long, so the losers gave way


async def test_a_seat_that_falls_free_goes_to_those_who_wait(club, home):
    (anna, bruno, carla, _, elena, fabio), lobby = await six_in(home)
    await home.tap(bruno, "Leave")
    assert "2. Elena" in lobby.text
    assert "number 1 in the queue" in fabio.chat.find("queue").text
    assert not elena.chat.find("queue")
    await club.tap(anna, lobby, "Deal")
    await home.say(bruno, "/join")
    await home.say(carla, "/leave")
    offers = [user.chat.find("A seat is free") for user in (fabio, bruno)]
    await club.tap(bruno, offers[1], "Take the seat of Carla")
    assert [offer.deleted for offer in offers] == [True, True]
    assert await names(club, (await home.table()).queue) == ["Fabio"]
    await club.look()
    await club.tap(fabio, fabio.chat.find("queue"), "Stop waiting")
    assert (await home.table()).queue == ()
    assert "not in a match" in (await club.send(fabio, fabio.chat, "/score")).text


async def test_whoever_goes_leaves_the_queue(club, home):
    (*_, elena, fabio), _ = await six_in(home)
    await home.leave(elena)
    await club.tap(fabio, await club.send(fabio, fabio.chat, "/forgetme"), "Yes, forget")
    assert (await home.table()).queue == ()


async def test_a_circles_queue_watches_with_no_hand_and_sits_at_the_rematch(live_club):
    club = live_club
    users, _ = await circles.circle(club, 5)
    elena = users[4]
    watch = elena.chat.find("number 1 in the queue").button("Watch")
    await circles.deal(club, users, target=500)
    table = await circles.table_of(club, elena)
    assert watch.web_app.url.endswith(table.id)
    socket = await club.sockets.open(elena, table.id)
    await club.play_turn(users)
    frame = await socket.until(lambda: socket.frame["turn"] > table.turn and socket.frame)
    assert (frame["role"], frame["cards"], frame["choices"]) == ("watching", [], [])
    assert frame["menu"] == frame["marked"] == []
    assert [command["label"] for command in frame["commands"]] == ["Stop waiting"]
    for refused in (socket.do("end", 0), socket.do("back", 0), socket.ask("JK")):
        assert (await refused)["refused"]
    await club.play_until(users, lambda: elena.chat.find(button="Rematch"))
    assert not any(got["frame"]["cards"] for got in socket.of_type("table"))
    await club.tap(elena, elena.chat.find(button="Rematch"), "Rematch")
    assert elena.chat.find("Elena", button="Deal")
    [waiting] = [user for user in users if not user.chat.find(button="Deal")]
    socket = await club.sockets.open(waiting)
    await club.look()
    await club.tap(waiting, waiting.chat.find("queue"), "Stop waiting")
    await socket.until(lambda: socket.frame["commands"][0]["label"] == "Play next")
    assert socket.frame["cards"] == []
