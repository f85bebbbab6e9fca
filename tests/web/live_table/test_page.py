"""The page in Chromium, at a phone's size and under a finger."""

import re

import pytest

from bot.i18n.translator import translator_for
from bot.rhum import read_cards
from bot.screens.live_table.words import words
from tests.support.games import position
from tests.support.process import ROOT


async def test_a_turn_by_keyboard_alone_is_told_to_a_screen_reader(club, phones):
    group, anna = await club.holding("5S 6S 7S KD 9H", drawn=False, pile="AC")
    live = await phones.open(anna, size=(1200, 760))
    page = live.page

    async def press(name):
        for _ in range(25):
            await page.keyboard.press("Tab")
            focus = page.locator(":focus")
            if await focus.count() and name in await focus.aria_snapshot():
                return await page.keyboard.press("Space")
        raise AssertionError(f"Tab never reaches {name}")

    await press("Stock")
    await live.until(lambda frame: frame["drawn"])
    await page.locator("#hand .card").first.focus()
    for card in await live.hand():
        if card in read_cards("5S 6S 7S"):
            await page.keyboard.press("Space")
        await page.keyboard.press("ArrowRight")
    await press("New meld")
    await page.get_by_label("Anna & Carla: 5 of spades, 6 of spades, 7 of spades").wait_for()
    await live.card("KD").focus()
    await page.keyboard.press("Shift+Home")
    assert (await live.hand())[:1] == read_cards("KD")
    await page.keyboard.press("Enter")
    await press("Discard king of diamonds")
    await live.until(lambda frame: frame["role"] == "waiting")
    said = await page.locator("#spoken").text_content()
    assert "discarded king of diamonds\nBruno to play" in said
    assert (await club.table(group)).hand.board.to_play == 1


async def test_a_table_that_is_waiting_is_one_tap_away(club, phones):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    await club.send(anna, anna.chat, "/start lesson")
    live = await phones.open(anna, (await club.table(anna.chat)).id)
    await live.page.get_by_role("button", name="Friday cards Your turn").tap()
    await live.until(lambda frame: frame["place"] == "Friday cards")
    assert await live.hand() == read_cards("5S 6S 7S 9H KD")
    await live.page.reload()
    await live.page.locator("#standing").get_by_text("Friday cards").wait_for()


@pytest.mark.long
async def test_the_guided_hand_leads_to_a_practice_match(club, phones):
    anna = await club.person("Anna")
    await club.send(anna, anna.chat, "/start lesson")
    live = await phones.open(anna)

    async def step(guidance, cards, action):
        await live.page.locator("#prompt").get_by_text(guidance).wait_for()
        await live.pick(cards)
        await live.press(action)

    await step("Draw two", "", "draw")
    await live.page.locator("#prompt").get_by_text("are a run").wait_for()
    await live.drag(live.card("JH"), live.place("pile"))
    await live.page.locator("#toast").get_by_text("🎓").wait_for()
    await step("are a run", "5S 6S 7S", "meld")
    await step("are a set", "KH KD JK", "meld")
    await step("red three", "3H 3D 3C", "meld")
    await step("ends with a discard", "JH", "discard")
    await step("Take pile", "", "begin_take")
    await step("makes a set", "", "ready_take")
    await step("you can add", "8S", "add")
    await step("Lay all", "", "lay_all")
    await step("last card", "JH", "discard")
    await step("That is Rhum", "", "again")
    await live.press("deal")
    await live.until(lambda frame: frame["place"] == "Practice" and frame["phase"] != "lobby")


async def test_names_stay_text_and_the_page_speaks_its_players_language(club, phones):
    name = "<img src=x id=evil>{n}$&"
    _, (anna, *_) = await club.match(["Anna", name, "Carla"], title="<script>a()</script>")
    await club.forge(anna, anna.chat.last, "set:language:it:null")
    live = await phones.open(anna)
    assert await live.page.locator(".plate b").first.text_content() == name
    assert "<script>a()</script>" in await live.page.locator("#standing").text_content()
    assert await live.page.locator("#evil, main script").count() == 0
    assert await live.page.get_by_role("group", name="Le tue carte").count() == 1
    await club.forge(anna, anna.chat.last, "set:language:en:null")
    await live.page.reload()
    await live.page.get_by_role("group", name="Your cards").wait_for()


def test_the_page_uses_each_of_its_words_and_no_other():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "bot/web/page").rglob("*.js"))
    assert set(re.findall(r'say\("(\w+)"', source)) == set(words(translator_for("en")).texts)


async def test_a_pick_ends_a_vote_to_skip_and_cards_left_picked_do_not(club, phones):
    group, (anna, bruno, *_) = await club.match(4, clock=0)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    live, rival = await phones.open(anna), await club.sockets.open(bruno)
    await live.pick("5S 6S")
    await club.wait(121)
    await rival.beat()
    await rival.do("skip")
    await live.until(lambda frame: frame["ballots"])
    await live.until(bool)  # the page asks again about its picks
    assert (await club.table(group)).ballots
    await live.pick("7S")
    await live.until(lambda frame: not frame["ballots"])
