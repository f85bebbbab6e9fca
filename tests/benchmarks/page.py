"""The live table's page, on a slow phone."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.report import Row
from tests.support.live_page import open_phones
from tests.support.moments import forty_cards, mid_hand
from tests.support.sockets import club_with_live_table

# From each event to the end of the first frame drawn after it, if a card has moved by then.
_STOPWATCH = """() => {
  window.times = { pointerdown: [], pointermove: [], pointerup: [] };
  const cards = [...document.querySelectorAll("#hand .card")];
  const looks = () => String(cards.map((card) => card.style.transform + card.className));
  let before = looks(); // the page hears each event first
  for (const type in times) {
    addEventListener(type, ({ timeStamp }) => {
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          if (looks() !== before) times[type].push(performance.now() - timeStamp);
          before = looks();
        };
        port2.postMessage(0);
      });
    }, true);
  }
}"""


async def _touches(live):
    await live.page.evaluate(_STOPWATCH)
    await live.slow_down(4)
    cards = live.page.locator("#hand .card")
    for n in range(30):
        point = await live.point_of(cards.nth(n % 15))
        for gesture in ([], [], [(point[0], point[1] - up) for up in (20, 40, 0)]):
            await live.finger("touchStart", point)
            for on_the_way in gesture:
                await asyncio.sleep(0.06)
                await live.finger("touchMove", on_the_way)
            await asyncio.sleep(0.08)
            await live.finger("touchEnd")
            await asyncio.sleep(0.25)
    return {kind: sorted(times) for kind, times in (await live.page.evaluate("times")).items()}


async def page():
    rows = []
    with TemporaryDirectory() as folder:
        async with (
            club_with_live_table(Path(folder)) as club,
            open_phones(club.tg, club.settings.public_url) as phones,
        ):
            group, (anna, *_) = await club.match(4)
            for hand in (mid_hand(), forty_cards()):
                await club.rig(group, hand=hand)
                live = await phones.open(anna, still=False)
                sizes = await live.page.evaluate(
                    "performance.getEntries().map((entry) => entry.encodedBodySize ?? 0)"
                )
                times = await _touches(live)
                await live.page.close()
                late = {kind: each[len(each) * 95 // 100] for kind, each in times.items()}
                label = f"From a touch to the card answering, {len(hand.held[0])} cards held"
                detail = f"in a drag {late['pointermove']:.0f}, on lifting {late['pointerup']:.0f}"
                rows.append(Row(label, late["pointerdown"], "ms", 50, 16.7, detail))
    return [Row("The page with its cards, gzipped", sum(sizes) / 1000, "KB", 100, 50), *rows]
