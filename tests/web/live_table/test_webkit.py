"""The live table in WebKit."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from bot.rhum import replay
from tests.support.moments import moments
from tests.support.page_moves import begin, one_move
from tests.support.webkit_page import open_webkit_page
from tests.web.live_table.test_moments import faults_of

pytestmark = pytest.mark.long

NOTE_SIGHTS = """() => {
  window.seen = new Set();
  const note = () => {
    seen.add(game.dataset.role).add(game.dataset.stage).add(game.dataset.scene);
    if (hand.querySelector(".held")) seen.add("drag");
    if (flights.firstChild) seen.add("flight");
  };
  new MutationObserver(note).observe(game, { attributes: true, subtree: true });
  bar.addEventListener("click", () => seen.add("tap"));
}"""


@pytest.fixture
async def webkit(club, tmp_path):
    async with open_webkit_page(club, tmp_path) as live:
        yield live


async def play_out(club, group, live):
    rng, watched = Random(1), None
    while (table := await club.table(group)).playing:
        # A move skips the playback, so each deal and each close is first watched to its end.
        if table.phase != watched:
            watched = table.phase
            await live.until(lambda frame, turn=table.turn: frame["turn"] == turn)
            await live.at_rest()
        await one_move(live, table, rng)
        await club.settle()
    return table


async def test_a_whole_match(club, tmp_path, unhurried):
    group, (anna,) = await begin(club, 1, 2)
    match = replace((await club.table(group)).match, dealer=1)  # so that Anna cuts
    async with open_webkit_page(club, tmp_path, still=False) as live, asyncio.timeout(600):
        await live.open(anna)
        await live.page.evaluate(NOTE_SIGHTS)
        await club.rig(group, match=match, first_dealer=1, phase="cut", hand=None, cut=None)
        table = await play_out(club, group, live)
        await live.page.locator("#winners", has_text=str(max(table.match.totals))).wait_for()
        await live.at_rest()
        seen = set(await live.page.evaluate("[...seen]"))
        assert seen >= {"cutting", "deal", "tap", "drag", "flight", "close", "sheet", "win"}
        await live.press("result")
        await live.page.locator("#sheet .player").nth(len(table.seats) - 1).wait_for()
    assert replay((await club.send(anna, group, "/export")).document.data).match == table.match


async def test_every_moment_can_be_read_at_an_iphones_text_size(club, webkit):
    faults = {}
    async for name, live in moments(club, webkit.open):
        await live.page.evaluate("""() => {
            document.documentElement.style.fontSize = "17px";
            dispatchEvent(new Event("resize"));
        }""")
        faults[name] = await faults_of(live, (390, 720))
    assert {moment: found for moment, found in faults.items() if found} == {}


async def test_the_focus_is_ringed_for_keys_alone(club, webkit):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    live, ring = await webkit.open(anna), "(node) => getComputedStyle(node).outlineStyle"
    await live.tap("#menu")
    assert await live.page.locator("dialog :focus").evaluate(ring) == "none"
    await live.page.keyboard.press("Shift")
    assert await live.page.locator("dialog :focus").evaluate(ring) == "solid"


@pytest.mark.parametrize(
    ("script", "told"),
    [("setTimeout(() => null.card)", "TypeError"), ("startup.again()", "start-up guard")],
)
async def test_a_fault_of_the_page_fails_the_test(club, tmp_path, script, told):
    _, anna = await club.holding("5S 6S 7S KD 9H")

    async def play():
        async with open_webkit_page(club, tmp_path) as live:
            await live.open(anna)
            await live.page.evaluate(script)
            await live.until(bool)

    with pytest.raises(AssertionError, match=told):
        await play()
