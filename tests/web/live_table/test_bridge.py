"""The page inside each of Telegram's apps, with the events that Telegram's own script uses."""

import pytest
from playwright.async_api import Error, expect

from bot.web.live_table.assets import Messenger
from tests.support.apps import RECEIVERS, App
from tests.support.games import position
from tests.support.hosts import eventually
from tests.support.live_page import THEMES
from tests.support.marks import long_after_first


async def room(app):
    script = "getComputedStyle(document.documentElement).getPropertyValue('--room').trim()"
    return {"color": await app.table.evaluate(script)}


@pytest.mark.parametrize("platform", long_after_first(list(RECEIVERS)))
async def test_each_app_hears_the_page_and_is_heard_with_nothing_from_outside(
    club, browser, platform, monkeypatch
):
    group, (anna, bruno, *_) = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    app, asked = await App.on(browser, platform), []
    if platform == "web":
        monkeypatch.setattr("bot.host.Messenger", lambda: Messenger("http://localhost:*"))
        await club.restart()
        await app.page.goto(f"http://localhost:{club.settings.port}/healthz")
    app.page.on("request", lambda request: asked.append(request.url))
    await app.launch(club.settings.live_table_url, club.tg.init_data(bruno))
    await app.shows()
    first = ["iframe_ready"] * (platform == "web") + ["web_app_ready", "web_app_expand"]
    assert [name for name, _ in app.events][: len(first)] == first
    assert app.sent("web_app_setup_swipe_behavior") == [{"allow_vertical_swipe": False}]
    assert all(url.startswith(club.settings.public_url) for url in asked)

    light = await room(app)
    await app.tell("theme_changed", {"theme_params": THEMES["dark"]})
    await expect(app.table.locator("html")).to_have_attribute("data-theme", "dark")
    dark = await room(app)
    for part in ("header", "background", "bottom_bar"):
        assert app.sent(f"web_app_set_{part}_color") == [light, dark]
    assert [len(bytes.fromhex(one["color"].removeprefix("#"))) for one in (light, dark)] == [3, 3]

    await app.tell("safe_area_changed", {"top": 30, "bottom": 34, "left": 0, "right": 0})
    await app.tell("content_safe_area_changed", {"top": 40, "bottom": 0, "left": 0, "right": 0})
    await app.tell("viewport_changed", {"height": 700, "is_state_stable": True})
    await app.tell("viewport_changed", {"height": 300, "is_state_stable": False})
    await club.send(anna, anna.chat, "discard KD")
    draw = await app.table.locator('[data-action="draw"]').first.bounding_box()
    assert 300 < draw["y"] + draw["height"] <= 700 - 34
    assert (await app.table.locator("#menu").bounding_box())["y"] >= 70
    turn = {"type": "notification", "notification_type": "success"}
    assert app.sent("web_app_trigger_haptic_feedback") == [turn]

    await app.table.locator("#menu").tap()
    await app.table.locator("dialog[open]").wait_for()
    await app.tell("back_button_pressed")
    await app.table.locator("dialog[open]").wait_for(state="detached")
    shown = [data["is_visible"] for data in app.sent("web_app_setup_back_button")]
    assert shown == [False, True, False]

    await app.tell("visibility_changed", {"is_visible": False})
    assert not await app.call("telegram.inView()")
    await app.tell("visibility_changed", {"is_visible": True})
    assert await app.call("telegram.inView()")


@pytest.mark.long
async def test_telegrams_web_clients_may_frame_the_page_and_no_other_site(club, browser):
    """The test answers every request itself, with the bot's own index and headers."""
    async with club.sockets.http.get(club.settings.live_table_url) as index:
        policy = {"Content-Security-Policy": index.headers["Content-Security-Policy"]}
        answer = {"body": await index.text(), "headers": policy, "content_type": "text/html"}

    async def framed_by(client):
        app = await App.on(browser, "web")
        await app.page.route("**", lambda route: route.fulfill(body=""))
        await app.page.route("**/table/", lambda route: route.fulfill(**answer))
        await app.page.goto(f"https://{client}/")
        await app.launch("https://rhum.invalid/table/", "")
        await eventually(lambda: app.events or app.table.url.startswith("chrome-error:"))
        return bool(app.events)

    for client in ("web", "webk", "weba", "webz"):
        assert await framed_by(f"{client}.telegram.org")
    assert not await framed_by("telegram.org.invalid")


@pytest.mark.long
async def test_a_newcomer_by_a_link_is_asked_for_write_access_and_can_share(club, browser):
    group, _ = await club.match()
    app = await App.on(browser)
    signed = club.tg.init_data(club.tg.user("Eva"), "seat-3", group)
    await app.launch(club.settings.live_table_url, signed)
    await app.table.wait_for_function("() => window.Telegram")
    assert await app.call("[telegram.startParam, telegram.mayWrite()]") == ["seat-3", False]
    for times, status in enumerate(("cancelled", "allowed"), 1):
        await app.call("void (window.both = [1, 2].map(telegram.requestWriteAccess))")
        await app.tell("write_access_requested", {"status": status})
        assert await app.call("Promise.all([...both, telegram.mayWrite()])") == [times == 2] * 3
        assert len(app.sent("web_app_request_write_access")) == times
    assert await app.call("telegram.requestWriteAccess()")

    await app.call("telegram.openTelegramLink('https://t.me/share/url?url=a%20b')")
    with pytest.raises(Error, match="not a link of Telegram's"):
        await app.call("telegram.openTelegramLink('https://other.invalid/')")
    assert await eventually(lambda: app.sent("web_app_open_tg_link")) == [
        {"path_full": "/share/url?url=a%20b"}
    ]
    assert len(app.sent("web_app_request_write_access")) == 2


@pytest.mark.long
async def test_an_old_app_is_sent_only_what_it_knows(club, browser):
    app = await App.on(browser)
    signed = club.tg.init_data(club.tg.user("Eva"))
    await app.launch(club.settings.live_table_url, signed, version="6.2")
    await app.table.locator("body[data-state]").wait_for()
    assert await app.call("telegram.requestWriteAccess()") is False
    assert {name.removeprefix("web_app_") for name, _ in app.events} == {
        *("ready", "expand", "request_theme", "request_viewport"),
        *("setup_back_button", "set_background_color"),
    }


@pytest.mark.long
async def test_outside_telegram_the_page_says_where_to_open_it(phones):
    stranger = await phones.open(None)
    assert "Open the table with its button" in await stranger.page.inner_text("body")
    assert stranger.frame is None
