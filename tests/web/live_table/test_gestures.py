"""The page's gestures: each does what was meant, and no more."""

import asyncio
from random import Random

import pytest

from bot.rhum import read_cards
from bot.table.state import Draft
from bot.web.live_table.requests import reply_to
from tests.support.clumsy import GESTURES, Clumsy, Finger, Mouse, carry, double_tap, tap
from tests.support.games import position
from tests.support.moments import OURS, THEIRS

HAND = "5S 6S 7S 9H 9C KD 4D 10C JK"
MOMENTS = {
    "drawn": {},
    "before the draw": {"drawn": False},
    "taking": {"drawn": False},
    "opening": {"ours": (), "needs": 150},
    "waiting": {},
}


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


async def test_a_card_dropped_on_the_wild_that_stands_for_it_is_told_why_not(club):
    _, anna = await club.holding("7C 9H KD", ours=["6C JK 8C"])
    socket = await club.sockets.open(anna)
    reply = await socket.request("ask", cards=read_cards("7C"), target=1)
    assert "never swapped" in reply["text"][-1]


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
    await live.tap(live.place("pile"))  # only to read it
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
    for action, order in (
        ("sort", "5S 9H 6D 4C JK"),
        ("unsort", "JK 5S 9H 6D 4C"),
        ("sort", "4C 5S 6D 9H JK"),
    ):
        await live.press(action)
        await live.at_rest()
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
    await live.page.wait_for_function(
        "() => document.getAnimations().every((motion) => motion.playState === 'paused')"
    )
    under_a_finger = await live.page.locator("#hand .card").evaluate_all("""(cards) =>
        cards.map((card) => {
            const placed = new DOMMatrix(getComputedStyle(card).transform);
            const { x, y } = placed.transformPoint({ x: -33, y: -40 });
            const hand = card.parentNode.getBoundingClientRect();
            const under = document.elementFromPoint(hand.x + x + 50, hand.y + y + 70);
            return Number(under.closest(".card").dataset.card);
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


@pytest.mark.parametrize("pointer", [Finger, Mouse])
@pytest.mark.parametrize("moment", MOMENTS)
async def test_clumsy_gestures_make_no_final_move(club, phones, unhurried, moment, pointer):
    how = {"ours": OURS, "theirs": THEIRS, "pile": "KC 5D 9D"} | MOMENTS[moment]
    group, anna = await club.holding(HAND, **how)
    if moment == "waiting":
        await club.send(anna, anna.chat, "discard 9C")
    size = (390, 740) if pointer is Finger else (1200, 760)
    live, rng = await phones.open(anna, size=size, still=False), Random(moment)
    if moment == "taking":
        await live.press("begin_take")
        await live.until(lambda frame: frame["taking"])
    before, clumsy = (await club.table(group)).hand, Clumsy(pointer(live), rng)
    for gesture in rng.sample(GESTURES * 2, 2 * len(GESTURES)):
        await gesture(clumsy)
        await live.page.locator(".held, #flights .card").first.wait_for(state="detached")
        await live.until(bool)
        assert (await club.table(group)).hand == before, gesture.__name__
        assert sorted(await live.hand()) == sorted(live.frame["cards"]), gesture.__name__
        if await live.page.locator("dialog[open]").count():
            await live.page.keyboard.press("Escape")
    if moment == "drawn":  # and a plain gesture still does
        await live.card("KD").press("Escape")
        hand = pointer(live)
        await carry(hand, await live.aim(live.card("KD")), await live.aim(live.place("pile")))
        await hand.up()
        await live.until(lambda frame: frame["role"] == "waiting")


@pytest.mark.parametrize("pointer", [Finger, Mouse])
async def test_clumsy_gestures_do_not_cut_the_pack(club, phones, pointer):
    group, users = await club.match(4)
    table = await club.table(group)
    await club.rig(group, phase="cut", hand=None, cut=None)
    live = await phones.open(users[table.match.cutter])
    hand, middle = pointer(live), await live.point_of(live.page.locator("#pack"))
    await carry(hand, middle, (middle[0] + 40, middle[1]), (middle[0], 20))
    await hand.up()
    await carry(hand, middle, (middle[0] + 40, middle[1]))
    await hand.lose()
    await live.until(bool)
    assert (await club.table(group)).phase == "cut"
    await tap(hand, await live.aim(live.page.locator("#pack"), across=0.25))
    await live.until(lambda frame: frame["cut"])
    assert live.frame["cut"]["depth"] == 26


async def test_a_slipped_tap_picks_and_two_thumbs_both_count(club, phones):
    _, anna = await club.holding(HAND, drawn=False)
    live = await phones.open(anna)
    finger = Finger(live)
    await tap(finger, await live.aim(live.card("5S")), slip=(12, 0))
    await tap(finger, await live.aim(live.card("6S")), slip=(0, -10))
    await finger.down(await live.aim(live.card("7S")))
    await finger.down(await live.aim(live.card("JK")), 1)
    await finger.up(0)
    await finger.up(1)
    assert await live.picked() == read_cards("5S 6S 7S JK")
    # A palm on the stock is no draw.
    await finger.down(await live.aim(live.card("KD")))
    await finger.intrude(await live.aim(live.place("stock")))
    await finger.up()
    await live.until(bool)
    assert not live.frame["drawn"]


async def test_cards_gather_on_the_table_until_they_make_a_meld(club, phones):
    group, anna = await club.holding(HAND, ours=OURS)
    live = await phones.open(anna)
    own = await live.page.locator("[data-ours]").bounding_box()
    pile = await live.point_of(live.place("pile"))
    finger, stays = Finger(live), await live.point_of(live.card("KD"))
    for count, card in enumerate(("7S", "5S")):
        await carry(finger, await live.aim(live.card(card)), (pile[0], own["y"] + 2))
        await finger.up()
        await live.page.locator("#hand [aria-pressed=true]:not(.held)").nth(count).wait_for()
    assert await live.point_of(live.card("KD")) == stays
    await live.drag(live.card("6S"), live.place("new"))
    await live.until(lambda frame: len(frame["melds"]) == 4)
    assert [str(move) for (move,) in (await club.table(group)).draft.steps] == ["meld 5S 6S 7S"]


@pytest.mark.parametrize(
    ("picks", "action", "steps"),
    [("5S 6S 7S", "meld", 1), ("5S", "clear", 0), ("JK", "discard", 0)],
)
async def test_a_double_tap_counts_once(club, phones, picks, action, steps):
    group, anna = await club.holding(HAND)
    live = await phones.open(anna)
    await live.drag(live.card("KD"), live.card("5S"))
    await live.until(lambda frame: frame["order"] != "suit")
    order, quick = live.frame["order"], False
    while not quick:
        await club.rig(group, hand=(hand := position(HAND)), draft=Draft())
        await live.page.reload()
        await live.pick(picks)
        quick = await double_tap(Finger(live), await live.aim(live.action(action), across=0.05))
    await live.until(bool)
    table = await club.table(group)
    assert (table.hand, len(table.draft.steps), live.frame["order"]) == (hand, steps, order)
    assert await live.page.locator("dialog[open]").count() == (action == "discard")


async def test_cards_keep_their_places(club, phones):
    _, anna = await club.holding("5S 5S 9H KD 4C JK", ours=["6S 7S 8S"])
    live = await phones.open(anna)

    async def arrange(card, before, order):
        await live.drag(live.card(card), live.card(before))
        await live.page.locator(".held").wait_for(state="detached")
        assert await live.hand() == read_cards(order)

    await arrange("5S", "4C", "5S 9H KD 5S 4C JK")
    await live.drag(live.card("5S"), live.place(1))  # the left one of the two
    await live.until(lambda frame: len(frame["cards"]) == 5)
    assert await live.hand() == read_cards("9H KD 5S 4C JK")
    await arrange("JK", "KD", "9H JK KD 5S 4C")
    await live.press("undo")
    await live.until(lambda frame: len(frame["cards"]) == 6)
    assert await live.hand() == read_cards("5S 9H JK KD 5S 4C")
    await live.page.context.set_offline(True)
    await live.page.get_by_text("No connection").wait_for()
    await arrange("4C", "9H", "5S 4C 9H JK KD 5S")
    await live.page.context.set_offline(False)
    await live.until(lambda frame: frame["order"] == list(read_cards("5S 4C 9H JK KD 5S")))
    assert await live.hand() == read_cards("5S 4C 9H JK KD 5S")


async def test_nothing_moves_under_a_drag_from_the_lower_row(club, phones):
    _, users = await club.match(4)
    live = await phones.open(club.on_turn(users))
    cards = live.page.locator("#hand .card")
    others = "(cards) => cards.slice(0, -1).map((card) => card.style.transform)"
    before, size = await cards.evaluate_all(others), (await cards.last.bounding_box())["width"]
    await live.hold(cards.last, cards.nth(2))
    assert await cards.evaluate_all(others) == before
    await live.finger("touchMove", await live.point_of(live.place("pile")))
    await live.until(bool)
    assert (await cards.last.bounding_box())["width"] < size * 0.8
    assert (await cards.first.bounding_box())["x"] >= 28  # clear of an iPhone's back gesture


async def test_a_drag_that_began_in_one_turn_discards_nothing_in_the_next(club, phones):
    group, anna = await club.holding(HAND)
    live = await phones.open(anna)
    await live.hold(live.card("KD"), live.place("pile"))
    await club.rig(group, draft=Draft())
    table = await club.table(group)
    await live.until(lambda frame: frame["turn"] == table.turn)
    await live.finger("touchEnd")
    await live.page.locator(".held").wait_for(state="detached")
    assert (await club.table(group)).hand == table.hand


async def test_a_refusal_stands_by_the_finger_and_goes_at_the_next_touch(club, phones):
    _, anna = await club.holding(HAND, ours=OURS)
    live = await phones.open(anna)
    _, y = await live.hold(live.card("KD"), live.place(2))
    await live.finger("touchEnd")
    box = await live.page.locator("#toast:not(:empty)").bounding_box()
    assert 0 < y - box["y"] - box["height"] < 50
    await live.pick("9H")
    assert await live.page.locator("#toast").text_content() == ""


async def test_several_melds_are_told_apart_before_they_are_laid(club, phones):
    _, anna = await club.holding("5S 6S 7S 9H 9C 9D KD")
    live = await phones.open(anna)
    await live.pick("5S 6S 7S 9H 9C 9D")
    await live.action("split").wait_for()
    parts = [await live.card(card).get_attribute("data-part") for card in ("5S", "7S", "9H", "9C")]
    assert parts[0] == parts[1] != parts[2] == parts[3]
    assert await live.page.locator("#prompt .chip").count() == 6
