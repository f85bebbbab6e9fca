"""At each moment of a match, on each screen: all can be read, and axe finds nothing serious."""

from functools import partial

import pytest

from bot.table import lesson
from bot.table.actions import Typed
from bot.table.typed.parser import read_typed
from tests.support.axe import serious_faults
from tests.support.moments import moments
from tests.support.process import ROOT

LEGIBILITY = (ROOT / "tests" / "support" / "legibility.js").read_text("utf-8")
SMALL = (320, 520)
SIZES = [SMALL, (390, 720), (740, 340), (1200, 760)]


async def faults_of(live, size):
    await live.page.set_viewport_size({"width": size[0], "height": size[1]})
    for _ in range(3):  # the felt is fitted a frame after its room changes
        await live.page.evaluate("new Promise(requestAnimationFrame)")
    found = await live.page.evaluate(LEGIBILITY)
    assert found["texts"] > 1
    return found["faults"]


@pytest.mark.parametrize(
    ("language", "large", "text", "sizes"),
    [
        ("it", False, 16, [SMALL]),
        ("en", False, 16, SIZES),
        ("it", True, 16, SIZES),
        ("it", False, 32, SIZES),
    ],
)
async def test_no_text_is_cut_or_covered_and_every_rank_can_be_read(
    club, phones, language, large, text, sizes
):
    async def open_page(user):
        person = await club.service.profiles.find(user.id)
        await club.service.profiles.set(person, language=language, large=large)
        live = await phones.open(user, size=sizes[0])
        await live.text_size(text)
        return live

    faults = {}
    async for name, live in moments(club, open_page):
        for size in (*sizes, sizes[0]):
            faults[name, size] = await faults_of(live, size)
    assert {moment: found for moment, found in faults.items() if found} == {}


async def test_the_guided_hands_end_and_a_table_of_three_can_be_read(club, phones):
    _, (anna, *_) = await club.match(["Anna", "Bartolomeo Colleoni Rossi", "Wwwwwwwwwwwwwwwwwwww"])
    await club.forge(anna, anna.chat.last, "set:language:it:null")
    live = await phones.open(anna)
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)
    await club.send(anna, anna.chat, "/start lesson")
    for _ in range(20):
        if not (table := await club.table(anna.chat)).playing:
            break
        text = str(lesson.next_moves(table)[0])
        await club.service.tables.act(table.id, Typed(table.people[0], read_typed(text, "en")))
        await club.settle()
    live = await phones.open(anna, table.id)
    await live.page.locator("#sheet .player").first.wait_for()
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)


async def test_the_measure_finds_each_kind_of_fault(club, phones):
    _, anna = await club.holding("5S 6S 7S KD 9H", ours=["8H 9H 10H"])
    live = await phones.open(anna)
    await live.page.evaluate("""() => {
        const style = (selector) => document.querySelector(selector).style;
        Object.assign(style(".plate b"), { width: "20px", overflow: "hidden", whiteSpace: "pre" });
        style("#prompt").transform = "translateX(230px)";
        style("#centre").setProperty("--card", "26px");
        style("#hand .card:nth-child(2)").transform = style("#hand .card").transform;
    }""")
    faults = (await live.page.evaluate(LEGIBILITY))["faults"]
    assert {fault.partition(":")[0] for fault in faults} >= {"cut", "overlap", "small", "covered"}


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_axe_finds_nothing_serious(club, phones, theme):
    async for name, live in moments(club, partial(phones.open, theme=theme)):
        assert await serious_faults(live.page) == [], name
