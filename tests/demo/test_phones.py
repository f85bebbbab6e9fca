"""The demo page draws a chat at the sizes, and with the faults, of an Android phone."""

import io
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from PIL import Image
from playwright.async_api import expect
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup

from bot.cli.demo import page_words
from bot.demo import Demo
from tests.support.bot_api import keys, make_bot, picture
from tests.support.browser import find_chromium, open_page, pane, phone, turn_to

LABEL_ROOM = "b => b.clientWidth - 2 * parseFloat(getComputedStyle(b).paddingLeft)"


@asynccontextmanager
async def phones(query=""):
    """Yields the page, a bot, and the id of Anna's chat."""
    find_chromium()
    async with (
        Demo(page_words(), limits=False) as demo,
        make_bot(demo.telegram) as bot,
        open_page(demo.page_url + query) as page,
    ):
        await pane(page, "Anna").wait_for()
        yield page, bot, demo.people[0].id


async def size(locator):
    box = await locator.bounding_box()
    return round(box["width"]), round(box["height"])


async def bottom(locator):
    box = await locator.bounding_box()
    return round(box["y"] + box["height"])


async def colours(locator):
    shot = Image.open(io.BytesIO(await locator.screenshot())).convert("RGB")
    return {colour for _, colour in shot.getcolors(shot.width * shot.height)}


@pytest.mark.parametrize(
    ("width", "in_view", "full", "tall", "labels"),
    [(360, 593, 296, 252, [50, 38]), (390, 657, 326, 273, [56, 43])],
)
async def test_sizes(width, in_view, full, tall, labels):
    async with phones(f"?width={width}") as (page, bot, chat):
        anna = pane(page, "Anna")
        await bot.send_photo(chat, picture(100, 100), reply_markup=keys("abcde", "fghijk"))
        await bot.send_photo(chat, picture(100, 101))
        photos = anna.locator("[data-photo]")
        await expect(photos).to_have_count(2)
        assert [(await size(photo))[0] for photo in await photos.all()] == [full, tall]
        rows = await anna.locator(".keyboard > div").all()
        assert [await size(row) for row in rows] == [(full, 48)] * 2
        assert [await row.locator("button").first.evaluate(LABEL_ROOM) for row in rows] == labels
        for window in ((1900, 1200), (1000, 500), (390, 844)):
            await page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
            for chat in (("Anna", True), ("Anna", False), ("Bruno", False)):
                shown = await turn_to(page, *chat)
                assert await size(shown.locator(".scroll")) == (width, in_view)


async def test_the_look_is_chosen_on_the_page_and_kept_in_its_address():
    async with phones("?width=12&theme=plaid") as (page, _, _):
        screen, case = pane(page, "Anna").locator(".scroll"), phone(page, "Anna").locator(".phone")
        fitted = await size(screen)
        assert fitted[0] == 390
        await expect(case).to_have_css("background-color", "rgb(255, 255, 255)")
        await page.get_by_label("Phone size").select_option("390")
        await page.get_by_label("Theme").select_option("Dark")
        assert page.url.endswith("?width=390&theme=dark")
        await page.reload()
        assert await size(screen) == (390, 657)
        await expect(case).to_have_css("color", "rgb(255, 255, 255)")
        await page.get_by_label("Phone size").select_option("Fit the window")
        assert await size(screen) == fitted


async def test_filled_suits_keep_their_own_colours_and_hollow_ones_take_the_texts():
    async with phones("?theme=dark") as (page, bot, chat):
        anna, suits = pane(page, "Anna"), ["♠", "♣\ufe0e", "♥\ufe0e", "♦\ufe0f", *"♤♧♡♢"]
        for suit in suits:
            await bot.send_message(chat, suit)
        row = [Key(suit, callback_data="x") for suit in suits]
        await bot.send_message(chat, "Pick", reply_markup=InlineKeyboardMarkup([row]))
        await expect(anna.locator("[data-button]")).to_have_count(8)
        for index, suit in enumerate(suits):
            text = anna.locator('[data-from="bot"] [data-text]').nth(index)
            for place in (text, anna.locator(f'[data-button="{suit}"]')):
                seen = await colours(place)
                assert any(min(colour) > 150 for colour in seen) == (suit in "♤♧♡♢"), suit
                assert any(r > 180 and g < 90 for r, g, _ in seen) == (suit[0] in "♥♦"), suit


async def test_the_chat_stays_at_its_bottom_unless_the_reader_has_left_it():
    async with phones("?width=390") as (page, bot, chat):
        anna = pane(page, "Anna")
        view, last = anna.locator(".scroll"), anna.locator("[data-message]").last

        async def shows(words):
            await expect(last).to_contain_text(words)
            assert await bottom(view) - await bottom(last) == 8

        await bot.send_message(chat, "old\n" * 60)
        sent = await bot.send_message(chat, "new")
        await shows("new")
        await sent.edit_text("grown\n" * 40, reply_markup=keys("ab", "cd"))
        await shows("grown")
        await sent.edit_text("shrunk")
        await shows("shrunk")
        await bot.send_photo(chat, picture(), "photo")
        await shows("photo")

        old = anna.locator('[data-from="bot"]').first
        await view.evaluate("view => view.scrollTop = -500")
        before = await bottom(old)
        await bot.send_message(chat, "later")
        await expect(last).to_contain_text("later")
        assert await bottom(old) == before


async def test_times_are_worded_for_the_reader_and_the_relative_one_ticks():
    async with phones() as (page, bot, chat):
        anna, noon = pane(page, "Anna"), datetime(2027, 3, 17, 12, 45, 10)  # local time
        unix = int(noon.timestamp())
        await page.clock.set_fixed_time(datetime.fromtimestamp(unix - 120, UTC))
        times = (
            f'<tg-time unix="{unix}" format="{f}">then</tg-time>'
            for f in ("r", "t", "wDT", "d", "")
        )
        await bot.send_message(chat, " ".join(f"<b>{time}</b>" for time in times), "HTML")
        await expect(anna.locator("b time").first).to_have_text("in 2 minutes")
        await page.clock.set_fixed_time(datetime.fromtimestamp(unix - 30, UTC))
        await expect(anna.locator("time").first).to_have_text("in 30 seconds")
        await page.locator("[data-language]").select_option("it")
        await expect(anna.locator("time")).to_have_text(
            ["tra 30 secondi", "12:45", "mercoledì, 17 marzo 2027, 12:45:10", "17/03/27", "then"]
        )


async def test_quotes_are_folded_and_spoilers_hidden_until_tapped():
    async with phones() as (page, bot, chat):
        anna = pane(page, "Anna")
        quoted = "<blockquote expandable>1\n2\n3\n4\n5</blockquote>\nafter"
        await bot.send_message(chat, quoted, "HTML")
        await bot.send_message(chat, "<tg-spoiler>K♥ 🃏 <b>or</b> /hand</tg-spoiler>", "HTML")
        quote, secret = anna.locator("blockquote"), anna.locator("[data-text]").last
        for lines in (3, 5, 3):
            assert await quote.evaluate("quote => quote.clientHeight") == lines * 19
            await quote.click()
        assert await bottom(anna.locator("[data-text]:has(blockquote)")) - await bottom(quote) < 25

        def vivid(seen):
            return any(max(colour) - min(colour) > 60 or max(colour) < 60 for colour in seen)

        assert not vivid(await colours(secret))
        box = await secret.bounding_box()
        await secret.click(position={"x": box["width"] - 5, "y": 8})  # on the hidden command
        await expect(secret.locator("a")).to_be_visible()
        assert vivid(await colours(secret))
        await expect(anna.locator('[data-from="Anna"]')).to_have_count(1)


async def test_an_empty_private_chat_shows_the_description():
    async with phones() as (page, bot, _):
        bruno = await turn_to(page, "Bruno")
        await expect(bruno.locator(".about")).to_be_hidden()
        await bot.set_my_description("I deal <cards>.")
        await bot.set_my_description("Do le carte.", "it")
        await expect(bruno.get_by_text("I deal <cards>.")).to_be_visible()
        await page.locator("[data-language]").select_option("it")
        await expect(bruno.get_by_text("Do le carte.")).to_be_visible()
        await bruno.locator("[data-start]").click()
        for chat in (("Bruno", False), ("Anna", False), ("Anna", True)):
            await expect((await turn_to(page, *chat)).locator(".about")).to_be_hidden()
