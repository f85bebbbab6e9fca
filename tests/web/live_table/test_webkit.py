"""The live table in WebKit."""

import asyncio
from random import Random

import pytest

from bot.rhum import replay
from tests.support.moments import moments
from tests.support.page_moves import begin, one_move
from tests.support.webkit_page import open_webkit_page
from tests.web.live_table.test_moments import SIZES, faults_of

pytestmark = pytest.mark.long

NOTE_SIGHTS = """() => {
  window.seen = new Set();
  const note = () => {
    seen.add(game.dataset.stage).add(game.dataset.scene);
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


async def test_a_whole_match(club, webkit, unhurried):
    (group, (anna,)), rng, watched = await begin(club, 1, 2), Random(1), set()
    live = await webkit.open(anna)
    await live.page.evaluate(NOTE_SIGHTS)
    async with asyncio.timeout(400):
        while (table := await club.table(group)).playing:
            # A move skips the playback, so each kind of it is first watched to its end.
            if (moment := (table.phase, min(table.turn, 8), bool(table.unready))) not in watched:
                watched.add(moment)
                await live.until(lambda frame: frame["turn"] == table.turn)
                await live.at_rest()
            await one_move(live, table, rng)
            await club.settle()
    await live.page.locator("#winners", has_text=str(max(table.match.totals))).wait_for()
    await live.at_rest()
    print(await live.page.evaluate("[...seen]"), len(table.match.hands), table.match.totals, watched)
    await live.press("result")
    await live.page.locator("#sheet .player").nth(len(table.seats) - 1).wait_for()
    assert replay((await club.send(anna, group, "/export")).document.data).match == table.match
