"""The demo's page as a host of Mini Apps, with a blank one that sends whatever the test says."""

import json
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from aiohttp import web
from playwright.async_api import expect
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup, MenuButtonWebApp, WebAppInfo

from bot.cli.demo import page_words
from bot.demo import Demo
from bot.demo.server import HOST, LoopbackServer
from tests.support.bot_api import make_bot
from tests.support.browser import open_page, pane, phone, turn_to

pytestmark = pytest.mark.long
BLANK = """<script>
  heard = [];
  addEventListener("message", ({ data }) => heard.push(JSON.parse(data)));
  send = (eventType, eventData) =>
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  send("web_app_ready", "");
</script>"""


@asynccontextmanager
async def group_with_a_link(main_app=True, query=""):
    async def blank(_):
        return web.Response(text=BLANK, content_type="text/html")

    server = LoopbackServer(blank, 0)
    await server.start()
    try:
        async with Demo(page_words(), limits=False) as demo, make_bot(demo.telegram) as bot:
            address = f"http://{HOST}:{server.port}/"
            demo.telegram.state.main_app = address if main_app else None
            link = Key("Sit", url="https://t.me/RhumDemoBot?startapp=t1")
            await bot.send_message(
                demo.group.id, "Cards?", reply_markup=InlineKeyboardMarkup([[link]])
            )
            async with open_page(demo.page_url + query) as page:
                yield demo, bot, page, address
    finally:
        await server.stop()


async def app_of(page, name):
    element = await phone(page, name).locator("[data-ready] iframe").element_handle()
    return await element.content_frame()


async def sit(page, name):
    await page.locator(f'[data-tab="{name}"]').click()
    await pane(page, name, group=True).locator('[data-button="Sit"]').click()
    return await app_of(page, name)


def signed(app):
    return dict(parse_qsl(dict(parse_qsl(urlsplit(app.url).fragment))["tgWebAppData"]))


async def next_heard(app, name):
    script = "(name) => heard.findLast((event) => event.eventType === name)?.eventData"
    data = await (await app.wait_for_function(script, arg=name, polling=20)).json_value()
    await app.evaluate("heard.length = 0")
    return data


async def test_a_newcomer_opens_the_app_over_the_group_and_is_asked_for_write_access():
    async with group_with_a_link() as (demo, bot, page, _):
        app, bruno = await sit(page, "Bruno"), demo.people[1]
        assert (signed(app)["start_param"], signed(app)["chat_type"]) == ("t1", "group")
        assert json.loads(signed(app)["user"]) == bruno.wire()
        for answer, status in (("Cancel", "cancelled"), ("Allow", "allowed"), (None, "allowed")):
            await app.evaluate("send('web_app_request_write_access', '')")
            if answer:
                await page.get_by_role("dialog").get_by_role("button", name=answer).click()
            assert await next_heard(app, "write_access_requested") == {"status": status}
            assert bruno.chat.started == (status == "allowed")

        await bot.send_message(bruno.id, "Your turn")
        for name, visible in (("Carla", False), ("Bruno", True)):
            await page.locator(f'[data-tab="{name}"]').click()
            assert await next_heard(app, "visibility_changed") == {"is_visible": visible}
            await expect(page.locator('[data-tab="Bruno"][data-unread]')).to_have_count(
                int(not visible)
            )
        await app.evaluate("send('web_app_close', '')")
        await expect(page.locator("iframe")).to_have_count(0)
        await expect(pane(page, "Bruno", group=True)).to_be_visible()


async def test_with_no_main_app_the_link_leads_to_the_private_chat():
    async with group_with_a_link(main_app=False) as (_, _, page, _):
        await (await turn_to(page, "Bruno", group=True)).locator('[data-button="Sit"]').click()
        await expect(pane(page, "Bruno").locator("[data-start]")).to_be_visible()


async def test_a_share_link_reaches_a_friend_or_becomes_a_draft_in_the_group():
    share = {"path_full": "/share/url?url=https://t.me/RhumDemoBot?startapp=t2&text=<b>Come"}
    async with group_with_a_link(query="?phones=all") as (demo, _, page, _):
        app = await sit(page, "Bruno")
        await app.evaluate("(link) => send('web_app_open_tg_link', link)", share)
        await page.get_by_role("dialog").get_by_role("button", name="Carla").click()
        await phone(page, "Carla").get_by_text("Bruno: <b>Come").click()
        carlas = signed(await app_of(page, "Carla"))
        assert (carlas["start_param"], json.loads(carlas["user"])["first_name"]) == ("t2", "Carla")

        await app.evaluate("(link) => send('web_app_open_tg_link', link)", share)
        await page.get_by_role("dialog").get_by_role("button", name="Friday cards").click()
        await page.keyboard.press("Enter")
        said = await demo.telegram.wait_for(lambda: demo.group.messages[2:])
        assert [(one.sender.name, one.text) for one in said] == [
            ("Bruno", "https://t.me/RhumDemoBot?startapp=t2 <b>Come")
        ]


async def test_the_menu_button_opens_its_app_and_a_slash_still_lists_the_commands():
    async with group_with_a_link() as (_, bot, page, address):
        await bot.set_my_commands([("help", "What I can do")])
        await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(address)))
        anna = pane(page, "Anna")
        await anna.get_by_role("button", name="Play").wait_for()
        await expect(anna.locator("[data-menu-button]")).to_be_hidden()
        await anna.locator("[data-input]").fill("/")
        await expect(anna.get_by_text("What I can do")).to_be_visible()
        await anna.get_by_role("button", name="Play").click()
        assert json.loads(signed(await app_of(page, "Anna"))["user"])["allows_write_to_pm"]
