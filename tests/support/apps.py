"""Telegram's apps, as far as the live table can tell them apart: each has its own bridge."""

import json
from urllib.parse import urlencode

from tests.support.live_page import THEMES

# What each native app calls with an event. The web clients post a message to their frame.
RECEIVERS = {
    "android": "Telegram.WebView.receiveEvent",
    "ios": "TelegramGameProxy.receiveEvent",
    "tdesktop": "TelegramGameProxy.receiveEvent",
    "web": None,
}
_NATIVE = "window.TelegramWebviewProxy = { postEvent: (name, text) => heard(name, text) };"
_WEB = """<body style="margin: 0"><iframe style="width: 100vw; height: 100vh; border: 0"></iframe>
<script>
  addEventListener("message", ({ data }) => {
    const { eventType, eventData } = JSON.parse(data);
    heard(eventType, JSON.stringify(eventData));
  });
</script>"""


class App:
    """A phone with Telegram on it. `events` holds what the page has sent, as (name, data)."""

    def __init__(self, page, platform):
        self.page, self.platform, self.events = page, platform, []
        self.table = page.main_frame

    @classmethod
    async def on(cls, browser, platform="android"):
        page = await browser.new_page(viewport={"width": 390, "height": 740}, has_touch=True)
        page.set_default_timeout(20_000)
        app = cls(page, platform)
        await page.expose_function(
            "heard", lambda name, text: app.events.append((name, json.loads(text)))
        )
        if RECEIVERS[platform]:
            await page.add_init_script(_NATIVE)
        return app

    async def launch(self, url, init_data, *, version="9.1"):
        """A web client takes over whatever document is open, and so has its origin."""
        launch = {
            "tgWebAppData": init_data,
            "tgWebAppVersion": version,
            "tgWebAppPlatform": self.platform,
            "tgWebAppThemeParams": json.dumps(THEMES["light"]),
        }
        address = f"{url}#{urlencode(launch)}"
        if RECEIVERS[self.platform]:
            await self.page.goto(address, wait_until="commit")
            return
        await self.page.set_content(_WEB)
        await self.page.locator("iframe").evaluate("(frame, to) => (frame.src = to)", address)
        self.table = self.page.frames[1]

    async def shows(self, state="live"):
        await self.table.locator(f"body[data-state={state}]:not(:has(#startup))").wait_for()

    async def tell(self, name, data=None):
        if receiver := RECEIVERS[self.platform]:
            await self.page.evaluate(f"{receiver}({json.dumps(name)}, {json.dumps(data)})")
        else:
            message = json.dumps({"eventType": name, "eventData": data})
            await self.page.evaluate("(message) => frames[0].postMessage(message, '*')", message)
        await self.table.evaluate("new Promise(requestAnimationFrame)")

    async def call(self, expression):
        """Evaluates it with the page's own telegram.js as `telegram`."""
        module = "(await import(`./${startup.version}/main.js`)).modules['telegram.js']"
        return await self.table.evaluate(
            f"async () => {{ const telegram = {module}; return {expression}; }}"
        )

    def sent(self, name):
        return [data for event, data in self.events if event == name]
