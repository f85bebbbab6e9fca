"""The live table in Chromium, under a finger."""

import asyncio
import json
from contextlib import asynccontextmanager
from urllib.parse import urlencode, urlsplit

from bot.rhum import read_cards
from tests.support.browser import open_browser

THEMES = {
    "light": {"bg_color": "#ffffff", "text_color": "#000000"},
    "dark": {"bg_color": "#212d3b", "text_color": "#ffffff"},
}
# The middle of the corner that shows, once no card of the hand is moving over it.
_CORNER = """async (card) => {
  const motions = () => card.parentNode.getAnimations({ subtree: true });
  while (motions().length) await Promise.allSettled(motions().map((motion) => motion.finished));
  const placed = new DOMMatrix(getComputedStyle(card).transform);
  const { x, y } = placed.transformPoint({ x: -33, y: -40 });
  const hand = card.parentNode.getBoundingClientRect();
  return [hand.x + x + 50, hand.y + y + 70];
}"""
_INTO_VIEW = """(node) => node.scrollIntoView({ block: "nearest", inline: "nearest" })"""
# Every lift but a tap on a card. A mouse's drop names what lies under it, which may be a card.
NOTE_LIFTS = """
addEventListener("pointerdown", (press) => {
  [window.press, window.lastPress] = [press, press.timeStamp];
}, true);
addEventListener("pointerup", (lift) => {
  window.lastLift = lift.timeStamp;
  const moved = Math.hypot(lift.x - window.press?.x, lift.y - window.press?.y) > 16;
  if (moved || !lift.target.closest?.(".card:not(.held)")) window.lift = lift;
}, true)"""
# A second tap so soon and so near would count as the rest of a double tap.
_UNHURRIED = """([x, y]) => new Promise((resolve) => {
  const near = window.lift && Math.hypot(lift.x - x, lift.y - y) < 45;
  setTimeout(resolve, near ? lift.timeStamp + 420 - performance.now() : 0);
})"""


async def _is_card(thing):
    return "card" in (await thing.get_attribute("class") or "").split()


class LivePage:
    def __init__(self, page, touch):
        self.page, self._touch, self.frame = page, touch, None
        self._unanswered = set()
        page.on("websocket", self._listen)

    def _listen(self, socket):
        self._unanswered.clear()
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, text):
        if "id" in (message := json.loads(text)):
            self._unanswered.add(message["id"])

    def _received(self, text):
        message = json.loads(text)
        self.frame = message.get("frame", self.frame)
        self._unanswered.discard(message.get("id"))

    def card(self, name, picked=None):
        state = "" if picked is None else f'[aria-pressed="{str(picked).lower()}"]'
        number = read_cards(name)[0] if isinstance(name, str) else name
        return self.page.locator(f'#hand [data-card="{number}"]{state}').first

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]')

    def action(self, name):
        return self.page.locator(f'[data-action="{name}"]')

    async def reload(self):
        await self.page.reload()

    async def hand(self):
        script = "(cards) => cards.map((card) => Number(card.dataset.card))"
        return tuple(await self.page.locator("#hand .card").evaluate_all(script))

    async def point_of(self, thing, across=0.5):
        await thing.wait_for()
        await thing.evaluate(_INTO_VIEW)
        if await _is_card(thing):
            return await thing.evaluate(_CORNER)
        box = await thing.bounding_box()
        return box["x"] + box["width"] * across, box["y"] + box["height"] / 2

    async def finger(self, kind, point=None):
        points = [{"x": point[0], "y": point[1]}] if point else []
        await self.input("dispatchTouchEvent", type=kind, touchPoints=points)

    async def input(self, method, **event):
        await self._touch.send(f"Input.{method}", event)

    async def picked(self):
        script = "(cards) => cards.map((card) => Number(card.dataset.card))"
        return tuple(await self.page.locator("#hand [aria-pressed=true]").evaluate_all(script))

    async def text_size(self, px):
        """As the phone's own setting does."""
        await self._touch.send("Page.enable")
        await self._touch.send("Page.setFontSizes", {"fontSizes": {"standard": px}})

    async def aim(self, thing, across=0.5):
        """Its point, once a person would no longer be double tapping there."""
        await self.page.evaluate(_UNHURRIED, await self.point_of(thing, across))
        return await self.point_of(thing, across)

    async def tap(self, thing):
        if isinstance(thing, str):
            thing = self.page.locator(thing).first
        point = await self.aim(thing)
        await (self.page.touchscreen.tap(*point) if await _is_card(thing) else thing.tap())

    async def pick(self, cards):
        for card in read_cards(cards) if isinstance(cards, str) else cards:
            before = await self.page.locator("#hand [aria-pressed=true]").count()
            await self.tap(self.card(card, picked=False))
            await self.page.locator("#hand [aria-pressed=true]").nth(before).wait_for()

    async def slide(self, start, end):
        for step in (0.3, 0.7, 1):
            await self.finger(
                "touchMove", [a + (b - a) * step for a, b in zip(start, end, strict=True)]
            )

    async def hold(self, thing, over, across=0.5):
        """Drags it there, and does not let go."""
        await self.finger("touchStart", start := await self.aim(thing))
        # The melds may scroll as a card is picked up, so a player aims only then.
        await self.finger("touchMove", (start[0], start[1] - 20))
        await self.until(bool)
        await self.slide(start, end := await self.point_of(over, across))
        return end

    async def drag(self, thing, to, across=0.5):
        await self.hold(thing, to, across)
        await self.finger("touchEnd")

    async def press(self, name):
        await self.tap(self.action(name).first)

    async def choose(self, label):
        await self.tap(self.page.locator("dialog .row").filter(has_text=label).first)

    async def until(self, condition):
        """Until the page has drawn a frame that meets it, and has its replies."""
        async with asyncio.timeout(20):
            while self._unanswered or not (self.frame and condition(self.frame)):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    @asynccontextmanager
    async def frozen(self):
        """As on a locked phone: no script runs, and the socket stays open."""
        await self._touch.send("Debugger.enable")
        await self._touch.send("Debugger.pause")
        await asyncio.sleep(0.4)  # it stops at its next tick
        yield
        await self._touch.send("Debugger.disable")

    async def slow_down(self, times):
        await self._touch.send("Emulation.setCPUThrottlingRate", {"rate": times})

    async def at_rest(self):
        """Until the playback and every animation have ended."""
        await self.page.locator("#game:not([data-playing])").wait_for()
        await self.page.evaluate(
            "Promise.allSettled(document.getAnimations().map((motion) => motion.finished))"
        )


class Phones:
    def __init__(self, browser, tg, public_url):
        self._browser, self._tg, self._url = browser, tg, public_url
        self.errors = []

    async def open(
        self, user, table="", *, size=(390, 740), theme="light", still=True, link=None, **how
    ):
        context = await self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=size[0] < 900,
            reduced_motion="reduce" if still else "no-preference",
            **how,
        )
        page = await context.new_page()
        page.set_default_timeout(20_000)
        await page.add_init_script(NOTE_LIFTS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._logged)
        page.on("request", self._requested)
        launch = {
            "tgWebAppData": self._tg.init_data(user, link) if user else "",
            "tgWebAppThemeParams": json.dumps(THEMES[theme]),
        }
        live = LivePage(page, await context.new_cdp_session(page))
        await page.goto(f"{self._url}/table/?t={table}#{urlencode(launch)}")
        await page.locator("body:is([data-state=live], [data-state=refused])").wait_for()
        return live

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def _requested(self, request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            self.errors.append(f"it asked for {request.url}")


@asynccontextmanager
async def open_phones(tg, public_url):
    """A script's error, or anything that the page's policy forbids, fails the test."""
    async with open_browser() as browser:
        yield (phones := Phones(browser, tg, public_url))
    assert not phones.errors, phones.errors
