"""The page in Chromium, at a phone's size and under a finger."""

import asyncio
import re

import pytest

from bot.i18n.translator import translator_for
from bot.rhum import read_cards
from bot.screens.live_table.words import words
from bot.web.live_table.requests import reply_to
from tests.support.games import position
from tests.support.process import ROOT


async def test_picked_cards_light_their_places_and_a_drop_chooses_the_end(club, phones):
    group, anna = await club.holding("JK JK 9H KD 4C", ours=["5S 6S 7S", "QH QS QC"])
    live = await phones.open(anna)

    async def lit():
        script = "(places) => places.map((place) => place.dataset.place)"
        return sorted(await live.page.locator(".lit").evaluate_all(script))

    await live.pick("9H")
    assert await lit() == ["pile"]
    await live.press("clear")
    await live.pick("JK")
    assert await lit() == ["1", "2", "pile"]
    await live.drag(live.card("JK", picked=True), live.place(1), across=0.1)
    await live.until(lambda frame: len(frame["cards"]) == 4)
    await live.drag(live.card("JK"), live.place(1), across=0.9)
    await live.until(lambda frame: len(frame["cards"]) == 3)
    steps = (await club.table(group)).draft.steps
    assert [str(move) for (move,) in steps] == ["add 1 low JK", "add 1 JK"]


async def test_a_bad_drop_goes_back_with_the_reason(club, phones):
    _, anna = await club.holding("9H KD 4C", ours=["5S 6S 7S"])
    live = await phones.open(anna)
    home = await live.point_of(live.card("KD"))
    await live.drag(live.card("KD"), live.place(1))
    await live.page.get_by_text("That meld has no place for").wait_for()
    await live.page.locator(".held").wait_for(state="detached")
    assert await live.point_of(live.card("KD")) == home


async def test_a_discard_can_be_taken_back_until_the_finger_lifts_or_the_answer(club, phones):
    group, anna = await club.holding("9H KD JK")
    live, before = await phones.open(anna), (await club.table(group)).hand
    home = await live.point_of(live.card("KD"))
    await live.slide(await live.hold(live.card("KD"), live.place("pile")), home)
    await live.finger("touchEnd")
    await live.hold(live.card("KD"), live.place("pile"))
    await live.finger("touchCancel")
    await live.drag(live.card("JK"), live.place("pile"))
    await live.page.get_by_role("heading", name="Discard it all the same?").wait_for()
    await live.choose("Cancel")
    await live.pick("9H")
    await live.place("pile").tap()  # only to read it
    await live.choose("Close")
    assert (await club.table(group)).hand == before
    await live.drag(live.card("JK"), live.place("pile"))
    await live.choose("Discard")
    await live.until(lambda frame: frame["role"] == "waiting")
    assert (await club.table(group)).hand.board.pile[-1:] == read_cards("JK")


async def test_a_waiting_player_arranges_and_sorts_and_cannot_play(club, phones):
    group, anna = await club.holding("5S 9H 6D KD 4C JK")
    await club.send(anna, anna.chat, "discard KD")
    live = await phones.open(anna)
    await live.drag(live.card("JK"), live.card("5S"))
    await live.until(lambda frame: frame["order"] != "suit")
    await live.page.reload()
    await live.card("JK").wait_for()
    assert await live.hand() == read_cards("JK 5S 9H 6D 4C")
    await live.drag(live.card("9H"), live.place("pile"))
    await live.page.get_by_text("It is not your turn").wait_for()
    assert await live.hand() == read_cards("JK 5S 9H 6D 4C")
    for order in ("5S 9H 6D 4C JK", "4C 5S 6D 9H JK"):
        await live.press("sort")
        assert await live.hand() == read_cards(order)
    assert (await club.table(group)).hand.board.to_play == 1


async def test_a_rivals_move_does_not_knock_a_card_out_of_a_drag(club, phones):
    group, anna = await club.holding("5S 9H 6D KD JK")
    await club.send(anna, anna.chat, "discard KD")
    live, bruno = await phones.open(anna), club.on_turn(group.members)
    await live.hold(live.card("JK"), live.card("5S"))
    await club.send(bruno, bruno.chat, "draw")
    await live.until(lambda frame: frame["drawn"])
    await live.finger("touchEnd")
    await live.until(lambda frame: frame["order"] == list(read_cards("JK 5S 9H 6D")))


async def test_a_card_that_is_landing_in_the_hand_takes_no_tap_from_its_neighbours(club, phones):
    _, users = await club.match(4)
    live = await phones.open(club.on_turn(users), still=False)
    await live.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, how) {
            const motion = animate.call(this, frames, how);
            motion.pause();
            motion.currentTime = how.delay + how.duration - 1;
            return motion;
        };
    }""")
    await live.press("draw")
    await live.until(lambda frame: frame["drawn"])
    under_a_finger = await live.page.locator("#hand .card").evaluate_all("""(cards) =>
        cards.map((card) => {
            const placed = new DOMMatrix(getComputedStyle(card).transform);
            const { x, y } = placed.transformPoint({ x: -28, y: -40 });
            return Number(document.elementFromPoint(x + 50, y + 70).closest(".card").dataset.card);
        })""")
    assert tuple(under_a_finger) == await live.hand()


async def test_a_card_picked_while_a_move_is_on_its_way_stays_picked(club, phones, monkeypatch):
    _, anna = await club.holding("8S 9H KD", ours=["5S 6S 7S"])
    live, arrived = await phones.open(anna), asyncio.Event()

    async def delayed(*request):
        await arrived.wait()
        return await reply_to(*request)

    await live.pick("8S")
    monkeypatch.setattr("bot.web.live_table.sockets.reply_to", delayed)
    await live.press("add")
    await live.pick("KD")
    arrived.set()
    await live.until(lambda frame: len(frame["cards"]) == 2)
    assert await live.card("KD").get_attribute("aria-pressed") == "true"


@pytest.mark.parametrize("still", [False, True])
async def test_a_rivals_cards_glide_from_their_seat_unless_motion_is_reduced(club, phones, still):
    group, (anna, bruno, *_) = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    live = await phones.open(bruno, still=still)
    await live.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.starts = [];
        Element.prototype.animate = function (frames, how) {
            if (this.dataset.card && !this.closest("#hand")) {
                const { e, f } = new DOMMatrix(frames[0].transform);
                starts.push([Number(this.dataset.card), e + 50, f + 70]);
            }
            return animate.call(this, frames, how);
        };
    }""")
    await club.send(anna, anna.chat, "meld 5S 6S 7S, discard KD")
    await live.until(lambda frame: frame["role"] == "playing")
    seat = await live.point_of(live.page.locator('[data-seat="0"]'))
    starts = await live.page.evaluate("starts")
    from_her = [card for card, *start in starts if start == pytest.approx(seat, abs=2)]
    assert from_her == ([] if still else list(read_cards("5S 6S 7S KD")))


async def test_a_turn_by_keyboard_alone_is_told_to_a_screen_reader(club, phones):
    group, anna = await club.holding("5S 6S 7S KD 9H", drawn=False, pile="AC")
    live = await phones.open(anna, size=(1200, 760))
    page = live.page

    async def press(name):
        for _ in range(25):
            await page.keyboard.press("Tab")
            focus = page.locator(":focus")
            if await focus.count() and name in await focus.aria_snapshot():
                await page.wait_for_timeout(360)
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
    assert await live.page.locator(".seat b").first.text_content() == name
    assert "<script>a()</script>" in await live.page.locator("#standing").text_content()
    assert await live.page.locator("#evil, main script").count() == 0
    assert await live.page.get_by_role("group", name="Le tue carte").count() == 1
    await club.forge(anna, anna.chat.last, "set:language:en:null")
    await live.page.reload()
    await live.page.get_by_role("group", name="Your cards").wait_for()


def test_the_page_uses_each_of_its_words_and_no_other():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "bot/web/page").rglob("*.js"))
    assert set(re.findall(r'say\("(\w+)"', source)) == set(words(translator_for("en")).texts)
