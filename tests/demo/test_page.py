"""The demo page, with a small scripted bot behind it."""

import asyncio
import contextlib
import time
from importlib import resources

import aiohttp
import pytest
from playwright.async_api import expect
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup

from bot.cli.demo import page_words
from bot.demo import Demo
from tests.support.bot_api import keys, make_bot, picture
from tests.support.browser import find_chromium, open_page, pane, turn_to

CARDS = [["3♠", "5♠", "6♠", "7♠", "K♠"], ["7♥", "10♥²", "J♥", "3♦", "🃏"]]
LOBBY = keys(["Join", "Deal", "A label too long to fit"])


def hand(picked=None):
    cards = [
        [Key(card, callback_data=card, style="primary" if card == picked else None) for card in row]
        for row in CARDS
    ]
    return InlineKeyboardMarkup([*cards, [Key("Discard", callback_data="x", style="danger")]])


async def react(bot, update):
    if query := update.callback_query:
        if query.data == "Join":
            await query.answer(url=f"https://t.me/{bot.username}?start=seat")
        elif query.data == "Deal":
            await query.answer("It takes three players.", show_alert=True)
        else:
            await query.edit_message_reply_markup(hand(query.data))
            await query.answer(f"{query.data} {query.from_user.language_code}")
    elif message := update.message:
        if message.new_chat_members:
            words = "🃏 <b>Rhum <i>&lt;b&gt;o_O</i></b>\nSee /export"
            await message.chat.send_message(words, parse_mode="HTML", reply_markup=LOBBY)
        elif message.text == "/start seat":
            soon = f'<tg-time unix="{int(time.time()) + 300}" format="r">soon</tg-time>'
            await message.chat.send_photo(
                picture(720, 400), f"Your turn ends {soon}", parse_mode="HTML", reply_markup=hand()
            )
        elif message.text.startswith("/export"):
            await message.chat.send_document(b"{}", filename="match.json")


@contextlib.asynccontextmanager
async def scripted_bot(tg):
    async def poll():
        offset = 0
        while True:
            for update in await bot.get_updates(offset, timeout=30):
                offset = update.update_id + 1
                await react(bot, update)

    async with make_bot(tg) as bot, asyncio.TaskGroup() as tasks:
        await bot.set_my_commands([("export", "Save the match")])
        await bot.set_my_commands([("export", "Salva la partita")], language_code="it")
        polling = tasks.create_task(poll())
        yield
        polling.cancel()


async def test_people_play_through_the_page(tmp_path):
    find_chromium()
    async with (
        Demo(page_words()) as demo,
        scripted_bot(demo.telegram),
        open_page(demo.page_url) as page,
    ):
        group, bruno = await turn_to(page, "Bruno", group=True), pane(page, "Bruno")
        await expect(group.locator("[data-text] b i")).to_have_text("<b>o_O")
        sizes = await group.locator("[data-button]").evaluate_all(
            "all => all.map(button => button.offsetWidth)"
        )
        assert max(sizes) - min(sizes) <= 1
        assert (await group.bounding_box())["width"] == 390

        # Bruno has not started the bot, so Join sends him through the link.
        await group.locator("[data-input]").fill("<img src=x> half typed")
        await group.locator('[data-button="Join"]').click()
        await bruno.locator('[data-start="seat"]').click()
        await expect(bruno.locator("[data-photo]")).to_have_js_property("naturalWidth", 720)
        await expect(bruno.locator("time")).to_have_text("in 5 minutes")
        await expect(bruno.locator('[data-from="Bruno"] [data-text]')).to_have_text("/start")

        await page.locator("[data-language]").select_option("it")
        await expect(bruno.locator("[data-menu]")).to_contain_text("Salva la partita")
        card = await bruno.locator('[data-button="7♠"]').element_handle()
        await card.click()
        await expect(bruno.locator("[data-toast]")).to_have_text("7♠ it")
        await expect(bruno.locator('[data-style="primary"]')).to_have_text("7♠")
        assert await card.evaluate("button => button.isConnected")

        await turn_to(page, "Bruno", group=True)
        await group.locator('[data-text] [data-command="/export"]').click()
        async with page.expect_download() as saving:
            await group.locator("[data-document]").click()
        download = await saving.value
        assert download.suggested_filename == "match.json"
        assert (await download.path()).read_bytes() == b"{}"

        await group.locator("[data-input]").press("Enter")
        said = group.locator('[data-from="Bruno"] [data-text]')
        await expect(said).to_have_text(["/export@RhumDemoBot", "<img src=x> half typed"])
        await (await turn_to(page, "Anna")).locator("[data-menu-button]").click()
        await page.screenshot(path=tmp_path / "wide.png")
        await pane(page, "Anna").locator("[data-menu] [data-command]").click()
        await expect(pane(page, "Anna").locator("[data-document]")).to_be_visible()

        await page.set_viewport_size({"width": 360, "height": 700})
        await turn_to(page, "Bruno", group=True)
        await group.locator('[data-button="Deal"]').click()
        await expect(group.locator("[data-alert]")).to_have_text("It takes three players.")
        await page.screenshot(path=tmp_path / "alert.png")
        await group.locator("[data-alert-ok]").click()
        await turn_to(page, "Bruno")
        await expect(bruno.locator('[data-button="Discard"]')).to_be_in_viewport(ratio=1)
        await page.screenshot(path=tmp_path / "narrow.png")
        assert demo.telegram.refused == []


async def test_the_page_refuses_other_sites_and_bad_actions():
    async with (
        Demo(page_words(), language="it") as demo,
        aiohttp.ClientSession(demo.page_url) as http,
    ):

        async def act(headers=None, **changes):
            action = {"type": "say", "person": "Anna", "in_group": True, "text": "ciao"} | changes
            async with http.post("/act", json=action, headers=headers) as response:
                return response.status

        assert await act({"Host": "other.invalid"}) == 403
        assert await act({"Origin": "http://other.invalid"}) == 403
        assert await act({"Content-Type": "text/plain"}) == 415
        assert await act(person="Nobody") == await act(text=" ") == await act(type="fly") == 400
        assert await act(type="language", language="xx") == 400
        assert await act(type="open", url="https://t.me/RhumDemoBot?startapp", by_link=True) == 400
        assert await act(type="tap", message=99, data="a") == 400
        assert await act({"Origin": demo.page_url.rstrip("/")}) == 200
        assert [message.text for message in demo.group.messages[1:]] == ["ciao"]
        assert demo.group.title == "Carte del venerdì"
        assert [person.chat.started for person in demo.people] == [True, False, False, False]


async def test_every_file_of_the_page_is_served():
    files = {
        file.name: file.read_bytes() for file in (resources.files("bot.demo") / "page").iterdir()
    }
    async with Demo(page_words()) as demo, aiohttp.ClientSession(demo.page_url) as http:
        for path, content in {"": files["index.html"], **files}.items():
            async with http.get(f"/{path}") as response:
                assert (response.status, await response.read()) == (200, content)
                assert response.content_type != "text/plain"


async def test_a_taken_port_raises_oserror():
    async with Demo(page_words()) as first:
        with pytest.raises(OSError, match=r"(?i)address"):
            async with Demo(page_words(), port=int(first.page_url.rstrip("/").rpartition(":")[2])):
                pass


def test_a_missing_chromium_skips_except_in_ci(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    with pytest.raises(pytest.skip.Exception, match="needs Chromium"):
        find_chromium()
    monkeypatch.setenv("CI", "1")
    with pytest.raises(pytest.fail.Exception, match="must not skip"):
        find_chromium()
