"""The live table in WebKit, the engine of every iPhone. WebKitGTK's driver has only a mouse."""

import json
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from tests.support.hosts import eventually
from tests.support.live_page import NOTE_LIFTS, THEMES, LivePage
from tests.support.sockets import Frames
from tests.support.webdriver import Page, open_webkit

DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
# WebDriver can run nothing ahead of a page, so the page is made to connect again, overheard.
_WATCH = """() => {
  const log = (window.log = []);
  const fault = (text) => log.push(["fault", text]);
  addEventListener("error", ({ message, error }) => fault(`${message} ${error?.stack}`));
  addEventListener("unhandledrejection", ({ reason }) => fault(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => fault(`blocked ${blockedURI}`));
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      log.push(["opened", ""]);
      this.addEventListener("message", ({ data }) => log.push(["received", data]));
    }
    send(text) {
      log.push(["sent", text]);
      super.send(text);
    }
  };
  dispatchEvent(new Event("offline"));
}"""
_NEWS = """() => {
  const again = performance.getEntriesByType("navigation")[0].name.includes("&again=");
  const guard = again || startup.failed ? [["fault", "the start-up guard stepped in"]] : [];
  return [...(window.log?.splice(0) ?? []), ...guard];
}"""


def _move(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


class _Watched(Page):
    """Whatever is asked of the page also brings its news."""

    hear = None

    async def evaluate(self, script, *args):
        try:
            return await super().evaluate(script, *args)
        finally:
            for kind, text in await super().evaluate(_NEWS) if self.hear else ():
                self.hear(kind, text)


class WebKitPage(LivePage):
    def __init__(self, page, club):
        self.page, self.frame, self._unanswered, self._club = page, None, set(), club
        self._frames = Frames()

    async def open(self, user, size=(390, 720)):
        launch = {
            "tgWebAppData": self._club.tg.init_data(user),
            "tgWebAppThemeParams": json.dumps(THEMES["light"]),
        }
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})
        url = f"{self._club.settings.public_url}/table/?t=#{urlencode(launch)}"
        await self.page.command("url", url=url)
        await self._watch()
        return self

    async def reload(self):
        await self.page.evaluate("null")  # for the last of its news
        await self.page.command("refresh")
        await self._watch()

    async def _watch(self):
        self.frame, self.page.hear = None, self._hear
        await self.page.locator("body[data-state=live]").wait_for()
        await self.page.evaluate(f"() => {{ {NOTE_LIFTS} }}")
        await self.page.evaluate(_WATCH)
        await self.until(bool)

    def _hear(self, kind, text):
        assert kind != "fault", text
        if kind == "opened":
            self._unanswered.clear()
        else:
            (self._sent if kind == "sent" else self._received)(text)

    async def until(self, condition):
        async def reached():
            await self.page.evaluate("new Promise(requestAnimationFrame)")
            return not self._unanswered and self.frame and condition(self.frame)

        await eventually(reached)
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def finger(self, kind, point=None):
        change = {"touchStart": [DOWN], "touchMove": [], "touchEnd": [UP]}[kind]
        await self.page.mouse(*([_move(point)] if point else []), *change)

    async def tap(self, thing):
        if isinstance(thing, str):
            thing = self.page.locator(thing)
        await self.page.mouse(_move(await self.aim(thing)), DOWN, UP)


@asynccontextmanager
async def open_webkit_page(club, folder, still=True):
    """A script's error fails the test, as does a reload by the page's start-up guard."""
    async with open_webkit(folder, still, _Watched) as page:
        yield WebKitPage(page, club)
        await page.evaluate("null")  # for the last of its news
