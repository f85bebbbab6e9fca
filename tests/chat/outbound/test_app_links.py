"""When the live table moves, comes or goes, every way into it follows."""

import pytest

from bot.demo.content.keyboards import WebApp
from bot.demo.model.menus import MenuButton
from bot.service.events import MiniAppChanged
from bot.table.people import DAY

NEW = "https://127.0.0.1:9"


@pytest.fixture
def club(live_club):
    return live_club


def links(*users):
    """Where the Mini App buttons in these people's chats lead, without the table's id."""
    buttons = (b for user in users for m in user.chat.bot_messages for b in m.buttons)
    return [button.web_app.url.partition("?")[0] for button in buttons if button.web_app]


def menu(club):
    button = club.tg.state.menus.button
    return button.web_app.url if button.web_app else button.type


async def test_a_restart_with_a_new_address_renews_every_button(club, home):
    users = await home.match(4)
    await home.say(elena := await home.newcomer("Elena"), "/join")
    await home.say(users[0], "/pause")
    await club.wait(1)
    assert links(*users, elena) == [club.settings.live_table_url] * 5
    await club.restart(down_for=DAY, public_url=NEW)
    assert links(*users, elena) == [f"{NEW}/table/"] * 5
    assert menu(club) == f"{NEW}/table/"
    await club.restart(public_url="")
    assert (links(*users, elena), menu(club)) == ([], "commands")


async def test_a_restart_with_the_same_address_edits_nothing(club):
    await club.match()
    await club.wait(10, step=1)
    before = len(club.tg.calls)
    await club.restart()
    assert not [call for call in club.tg.calls[before:] if call.chat_id]


async def test_a_renewal_that_is_cut_short_is_finished_at_the_next_start(club):
    _, users = await club.match()
    old, anna = club.settings.public_url, users[0]
    fault = club.tg.fail(status=502, times=None, where=lambda call: call.chat_id == anna.id)
    await club.restart(public_url=NEW)
    assert links(*users) == [f"{old}/table/", f"{NEW}/table/", f"{NEW}/table/"]
    await club.stop()
    fault.clear()
    await club.start(public_url=old)
    assert links(*users) == [f"{old}/table/"] * 3


async def test_buttons_menu_and_policy_follow_the_address_without_a_restart(club):
    _, users = await club.match()
    club.service.mini_app.set(url=None)
    await club.wait(1)
    assert (links(*users), menu(club)) == ([], "commands")
    await club.play_turn(users)
    club.service.mini_app.set(url=f"{NEW}/table/")
    await club.wait(1)
    assert (links(*users), menu(club)) == ([f"{NEW}/table/"] * 3, f"{NEW}/table/")
    async with club.sockets.http.get(club.settings.live_table_url) as page:
        assert " wss://127.0.0.1:9;" in page.headers["Content-Security-Policy"]


async def test_the_hosts_own_menu_button_stays_while_the_table_is_off(club):
    menus = club.tg.state.menus
    await club.stop()
    own = MenuButton("web_app", "Shop", WebApp("https://a.example/"))
    menus.set_button(own)
    await club.start(public_url="")
    assert menus.button == own


async def test_a_main_mini_app_is_noticed_without_a_restart(club):
    app, heard = club.service.mini_app, []
    club.service.events.subscribe(MiniAppChanged, lambda _: heard.append(app.launch.from_groups))
    for address in (club.settings.live_table_url, None):
        club.tg.state.main_app = address
        await club.wait(60)
    assert (heard[0], heard[-1]) == (True, False)
    club.tg.state.main_app = club.settings.live_table_url
    await club.restart()
    assert club.service.mini_app.launch.from_groups
