"""The lobby on the page, and the start screen."""

import gzip

import pytest

from bot.screens.links import join_start, watch_start
from bot.table.feedback import Say
from bot.web.live_table.assets import PAGE
from tests.support.axe import serious_faults
from tests.support.marks import long_after_first
from tests.support.moments import mid_hand
from tests.web.live_table.test_moments import SIZES, SMALL, faults_of


def chairs(socket):
    frame = socket.frame
    seats = [chair["seat"] for chair in frame["lobby"]["chairs"]]
    return [None if seat is None else frame["seats"][seat]["name"] for seat in seats]


def option(socket, chair, label):
    return next(o for o in socket.frame["lobby"]["chairs"][chair]["options"] if label in o["label"])


def bar(socket):
    return [command["label"] for command in socket.frame["commands"]]


async def test_choosing_a_chair_chooses_a_partner(club, home):
    users = await home.gather(3)
    await home.lobby(users[:1])
    anna, bruno, carla = [await club.sockets.open(u, (await home.table()).id) for u in users]
    assert bar(anna) == ["Against one computer", "Play now with computers"]
    assert (bar(bruno), bruno.frame["lobby"]["invite"]) == (["Join"], "")
    assert (await bruno.do("add_computer", 1))["refused"]
    opposite = bruno.frame["lobby"]["chairs"][2]["touch"]
    await bruno.press(opposite)
    assert (await carla.press(opposite))["text"] == [Say.SEAT_JUST_TAKEN.value]
    assert bar(bruno) == ["Against each other", "Together against computers"]
    await bruno.press(bruno.frame["lobby"]["chairs"][3]["add"])
    await bruno.press(option(bruno, 3, "hard"))
    assert chairs(bruno) == ["Anna", None, "Bruno", "Ciro"]
    await carla.until(lambda: "Ciro" in chairs(carla))
    await carla.press(option(carla, 3, "Sit here"))
    assert chairs(carla) == ["Anna", "Ciro", "Bruno", "Carla"]
    await carla.press(option(carla, 2, "Swap"))
    assert carla.frame["lobby"]["sides"] == "Anna & Carla against 🤖 Ciro & Bruno"
    await club.settle()
    assert "Anna & Carla against" in home.find(users[0], button="Deal").text
    await carla.do("deal")
    assert [seat["side"] for seat in carla.frame["seats"]] == [0, 1, 0, 1]
    assert (await home.table()).seats[1].level == "hard"


async def test_a_chair_that_is_left_stays_empty_and_the_chats_deal_still_works(club, home):
    users = await home.gather(3)
    await home.lobby(users, computers=1)
    bruno = await club.sockets.open(users[1])
    await bruno.press(option(bruno, 3, "Remove"))
    await bruno.do("change_chair", 3)
    assert (await bruno.do("change_chair", 4))["refused"]
    assert (await bruno.do("add_computer", 9))["refused"]
    await bruno.do("change_chair", 1)
    await bruno.press(option(bruno, 1, "Leave"))
    assert chairs(bruno) == ["Anna", None, "Carla", None]
    carla = await club.sockets.open(users[2])
    await carla.do("change_chair", 3)
    await club.settle()
    await home.tap(users[0], "Deal")
    await home.tap(users[0], "Together")
    assert [who > 0 for who in (await home.table()).who] == [True, False, True, False]


async def test_a_lobby_that_closes_leaves_the_start_screen(club, home):
    users = await home.gather(2)
    await home.lobby(users)
    socket = await club.sockets.open(users[0])
    await home.end()
    await socket.until(lambda: socket.on_show == "start")


@pytest.mark.parametrize("main_app", long_after_first([True, False]))
async def test_the_invitation_seats_whoever_it_is_for(club, home, main_app):
    club.service.mini_app.set(lasting=True, has_main_app=main_app)
    club.tg.state.main_app = club.settings.live_table_url if main_app else None
    anna, bruno = await home.gather(2)
    await home.lobby([anna])
    link = anna.share((await club.sockets.open(anna)).frame["lobby"]["invite"], anna.chat)
    url = link.text.split()[0]
    if main_app:
        await club.sockets.open(bruno, init_data=club.tg.launch(bruno, url).init_data)
    else:
        bruno.open(url)
    await club.settle()
    assert len((await home.table()).people) == 2


def test_its_files_are_small():
    assert sum(len(gzip.compress(f.read_bytes())) for f in (PAGE / "lobby").iterdir()) <= 6000


async def screens(club, phones, language="en", text=16, **how):
    """Yields each screen's name, and the page at it. All is done by touch."""
    names = ("Anna", "Maria Luisa De Rossi", "Wwwwwwwwwwwwwwwwwwww", "Eva", "Ivo")
    anna, bruno, carla, eva, ivo = (club.tg.user(name, language=language) for name in names)
    anna.start()
    group = club.tg.group("Friday cards", [anna, bruno, carla, eva, ivo], [anna])
    await club.settle()

    async def open_page(user, link=None):
        live = await phones.open(user, link=link, size=SMALL, **how)
        await live.text_size(text)
        return live

    async def touch(live, thing, then):
        await live.tap(thing)
        await live.until(then)

    def seated(n):
        return lambda frame: len(frame["seats"]) == n

    live = await open_page(anna)
    yield "start", live
    await club.send(anna, group, "/newgame")
    await live.tap("#start .go")
    await live.page.locator("#hand .card").first.wait_for()
    await live.tap("#menu")
    await live.choose("Other games" if language == "en" else "Altre partite")
    await live.page.locator("#start .action:not(.daily)").nth(3).wait_for()
    yield "tables", live
    await touch(
        live, live.page.locator("#start .action:not(.daily)", has_text=group.title), seated(1)
    )
    await live.tap('[data-chair="0"]')
    await touch(live, "dialog .body .row", seated(0))
    yield "empty", live
    await touch(live, '[data-chair="0"]', seated(1))
    yield "alone", live
    await touch(live, ".chair.left .add", seated(2))
    await live.tap('[data-chair="1"]')
    yield "computer", live
    await touch(live, "dialog .body .row:last-child", seated(1))
    table = await club.table(group)
    guest = await open_page(bruno, watch_start(table.id, table.invite))
    yield "unseated", guest
    await touch(guest, '[data-chair="3"]', seated(2))
    await guest.page.locator("dialog[open]").wait_for()  # with no Telegram, nobody says yes
    yield "refused", guest
    await guest.tap("dialog .leave")
    yield "two", guest
    await club.sockets.follow(carla, join_start(table.id, table.invite))
    await live.until(seated(3))
    await touch(live, ".chair .add", seated(4))
    yield "full", live
    await touch(live, live.action("deal"), lambda frame: frame["phase"] != "lobby")
    await club.rig(group, phase="play", hand=mid_hand(), dealer_draw=())
    guest = await open_page(eva, watch_start(table.id, table.invite))
    yield "watching", guest
    await guest.press("choose_seat")
    yield "seats", guest
    await touch(guest, "dialog .body .row", lambda frame: frame["cards"])
    yield "closed", await open_page(ivo, "join-gone-gone")


async def test_a_touch_on_a_chair_seats_a_member(club, phones):
    group, (anna, bruno) = await club.gather(2)
    await club.lobby(group, [anna])
    live = await phones.open(bruno, (await club.table(group)).id, size=SMALL)
    await live.tap('[data-chair="2"]')
    await live.page.locator(".chair.across.own").wait_for()
    assert await faults_of(live, SMALL) == []


@pytest.mark.long
@pytest.mark.parametrize(("language", "text"), [("en", 16), ("it", 16), ("it", 32)])
async def test_no_text_is_cut_or_covered(club, phones, language, text):
    faults = {}
    async for name, live in screens(club, phones, language, text):
        for size in (*SIZES, SMALL):
            faults[name, size] = await faults_of(live, size)
            bar = await live.page.locator("#bar").bounding_box() if text == 16 else None
            if bar and bar["y"] + bar["height"] > size[1] + 1:
                faults[name, size].append("the bar is out of view")
    assert {screen: found for screen, found in faults.items() if found} == {}


@pytest.mark.long
@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_axe_finds_nothing_serious(club, phones, theme):
    async for name, live in screens(club, phones, theme=theme):
        assert await serious_faults(live.page) == [], name


@pytest.mark.parametrize("main_app", [True, False])
async def test_new_game_sends_a_newcomer_to_the_private_chat_only_if_it_must(club, main_app):
    club.service.mini_app.set(lasting=True, has_main_app=main_app)
    group, _ = await club.gather(1)
    group.join(eva := club.tg.user("Eva"))
    answer = await club.tap(eva, group.find(button="New game"), "New game")
    assert bool(answer.url) != main_app
    assert (await club.table(group)).phase == "lobby"
