"""The live table's page: opening it on a slow network, and touching it on a slow phone."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.harness.network import Network
from tests.benchmarks.report import Row, percentile
from tests.support.club import open_club
from tests.support.live_page import open_phones
from tests.support.moments import forty_cards, mid_hand
from tests.support.sockets import club_with_live_table, live_table_settings

ROUND_TRIP, BITS_A_SECOND = 0.15, 1_600_000
OPENINGS = 5
# From the start of the navigation to the end of the first frame that shows the hand uncovered.
_HOLDING = """window.holding = new Promise((resolve) => {
  const look = () => {
    if (!document.querySelector("#hand .card") || document.querySelector("#startup")) return;
    observer.disconnect();
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() / 1000);
      port2.postMessage(0);
    });
  };
  const observer = new MutationObserver(look);
  observer.observe(document, { childList: true, subtree: true });
})"""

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
          const [taken, now] = [performance.now() - timeStamp, looks()];
          if (now !== before) times[type].push(taken);
          before = now;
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
    return await live.page.evaluate("times")


async def _touching():
    with TemporaryDirectory() as folder:
        async with (
            club_with_live_table(Path(folder)) as club,
            open_phones(club.tg, club.settings.public_url) as phones,
        ):
            group, (anna, *_) = await club.match(4)
            await club.rig(group, hand=forty_cards())
            times = await _touches(await phones.open(anna, still=False))
    names = {"pointerdown": "A touch", "pointermove": "A step of a drag", "pointerup": "A lift"}
    return [
        Row(
            f"{name}, 40 cards held, 95th percentile",
            *(percentile(times[kind], 95), "ms", 50, 16.7),
            f"median {percentile(times[kind], 50):.0f} ms, of {len(times[kind])}",
        )
        for kind, name in names.items()
    ]


async def _open_twice(phones, user, network):
    """On a new phone, and then with its cache. Gives the seconds and the bytes of each."""
    phone, taken = await phones.new(still=False), []
    await phone.add_init_script(_HOLDING)
    await phone.new_page()
    await asyncio.sleep(1)  # Chromium draws a new window's own toolbars, which no WebView has
    for _ in range(2):
        before = network.down.carried
        live = await phones.open_on(phone, user)
        taken.append((await live.page.evaluate("holding"), network.down.carried - before))
        await live.pick((await live.hand())[:1])
        await live.page.close()
    await phone.close()
    return taken


async def _opening():
    port = live_table_settings()["port"]
    with TemporaryDirectory() as folder:
        async with (
            Network(port, ROUND_TRIP, BITS_A_SECOND).open() as network,
            open_club(Path(folder), port=port, public_url=network.url) as club,
            open_phones(club.tg, network.url) as phones,
        ):
            group, (anna, *_) = await club.match(4)
            await club.rig(group, hand=mid_hand())
            runs = [await _open_twice(phones, anna, network) for _ in range(OPENINGS)]
            network.handshakes = 2
            secure = await _open_twice(phones, anna, network)
    rows = []
    for n, (when, must, aim) in enumerate([("the first time", 1200, 800), ("again", 700, 400)]):
        seconds, size = percentile([run[n] for run in runs], 50)
        detail = (
            f"{size / 1000:.0f} KB; {secure[n][0] * 1000:.0f} ms with TCP's and TLS's handshakes"
        )
        label = f"From opening the page to holding cards, {when}"
        rows.append(Row(label, seconds * 1000, "ms", must, aim, detail))
    return rows


async def page():
    return [*await _opening(), *await _touching()]
