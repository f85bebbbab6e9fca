"""The machine's own WebKitGTK, over WebDriver, with as much of Playwright's API as the tests use.

Playwright itself drives only its own build of WebKit, which it would have to download.
"""

import asyncio
import json
import os
import re
import shutil
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.support.browser import lacking
from tests.support.hosts import eventually
from tests.support.process import PATIENCE, free_port

PROGRAMS = ("WebKitWebDriver", "xvfb-run", "xauth")
_SCREEN = (1280, 900)
# The browser's toolbar would keep its window wider than a phone.
_NARROW = "* { min-width: 0; margin: 0; padding: 0; border: 0 }"
_OFFLINE = {"proxyType": "manual", "noProxy": ["127.0.0.1"]} | dict.fromkeys(
    ("httpProxy", "sslProxy"), "127.0.0.1:9"
)
_BARE = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "NO_AT_BRIDGE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",  # half the work of an emulated GPU
}
_ALL = """(selector, text) =>
  [...document.querySelectorAll(selector)].filter((node) => RegExp(text).test(node.textContent))"""


class Page:
    def __init__(self, http, session):
        self._http, self._session = http, session

    async def command(self, name, method="POST", **body):
        return await _request(self._http, f"/session/{self._session}/{name}", method, body)

    async def evaluate(self, script, *args):
        """An expression, or a function of the arguments. A promise is waited for."""
        script = f"""const found = ({script.rstrip().removesuffix(";")});
            const result = typeof found === "function" ? found(...arguments) : found;
            return Promise.resolve(result).then((value) => JSON.stringify(value ?? null));"""
        return json.loads(await self.command("execute/sync", script=script, args=args))

    async def wait_for_function(self, script):
        await eventually(lambda: self.evaluate(script))

    def locator(self, selector, has_text=""):
        return Locator(self, selector).filter(has_text)

    async def set_viewport_size(self, size):
        measure = "[innerWidth, innerHeight, outerHeight - innerHeight]"
        width, height, (*_, toolbar) = size["width"], size["height"], await self.evaluate(measure)
        # With no window manager, the focus goes to what is under the pointer, mid-screen.
        corner = {"x": (_SCREEN[0] - width) // 2, "y": (_SCREEN[1] - height) // 2}
        await self.command("window/rect", **corner, width=width, height=height + toolbar)
        await self.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")

    async def mouse(self, *actions):
        await self.command("actions", actions=[{"type": "pointer", "id": "m", "actions": actions}])

    @property
    def keyboard(self):
        return self

    async def press(self, key):
        value = {"Shift": "\ue008"}[key]
        strokes = [{"type": kind, "value": value} for kind in ("keyDown", "keyUp")]
        await self.command("actions", actions=[{"type": "key", "id": "k", "actions": strokes}])


class Locator:
    """Looks for its element afresh each time, since the page replaces them as it draws."""

    def __init__(self, page, selector, text="", index=0):
        self._page, self._selector, self._text, self._index = page, selector, text, index

    def filter(self, has_text):
        text = has_text.pattern if isinstance(has_text, re.Pattern) else re.escape(has_text)
        return Locator(self._page, self._selector, text)

    def nth(self, index):
        return Locator(self._page, self._selector, self._text, index)

    first = property(lambda self: self.nth(0))
    last = property(lambda self: self.nth(-1))

    async def evaluate_all(self, script):
        script = f"(...query) => ({script})(({_ALL})(...query))"
        return await self._page.evaluate(script, self._selector, self._text)

    async def count(self):
        return await self.evaluate_all("(nodes) => nodes.length")

    async def evaluate(self, script):
        """Once the element is on show."""
        script = f"""async (nodes) => {{
            const node = nodes.at({self._index});
            return node?.checkVisibility() && [await ({script})(node)];
        }}"""
        try:
            return (await eventually(lambda: self.evaluate_all(script)))[0]
        except TimeoutError:
            raise AssertionError(f"no {self._selector} {self._text} on show") from None

    async def wait_for(self, timeout=None):  # noqa: ASYNC109
        await self.evaluate("() => true")

    async def get_attribute(self, name):
        return await self.evaluate(f"(node) => node.getAttribute('{name}')")

    async def bounding_box(self):
        """Once no animation is carrying it."""
        return await self.evaluate("""async (node) => {
            const motions = document.getAnimations().filter((m) => m.effect.target.contains(node));
            await Promise.allSettled(motions.map((motion) => motion.finished));
            return node.getBoundingClientRect().toJSON();
        }""")


async def _request(http, path, method, body):
    async with http.request(method, path, json=body if method == "POST" else None) as response:
        value = (await response.json())["value"]
    assert response.ok, value
    return value


@asynccontextmanager
async def _driver(folder, port, still):
    """On a screen of its own, with its files in the folder, and with no desktop's services."""
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        lacking(f"needs WebKitGTK and Xvfb, and PATH lacks {', '.join(missing)}")
    (settings := folder / ".config" / "gtk-3.0").mkdir(parents=True)
    (settings / "gtk.css").write_text(_NARROW)
    (settings / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(not still)}")
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    screen = "-screen 0 {}x{}x24".format(*_SCREEN)
    process = await asyncio.create_subprocess_exec(
        *("xvfb-run", "-a", "-s", screen, "WebKitWebDriver", f"--port={port}"),
        env=env | _BARE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )
    said = asyncio.create_task(process.communicate())  # ends with the last of its processes
    try:
        yield
    finally:
        for number in (signal.SIGTERM, signal.SIGKILL):  # the first lets Xvfb remove its lock
            with suppress(ProcessLookupError):
                os.killpg(process.pid, number)
            await asyncio.wait([said], timeout=10)
        print(said.result()[0].decode())  # pytest shows it on a failure


@asynccontextmanager
async def open_webkit(folder, still, page=Page):
    port, limit = free_port(), aiohttp.ClientTimeout(PATIENCE)
    async with (
        _driver(folder, port, still),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", timeout=limit) as http,
    ):

        async def listening():
            with suppress(aiohttp.ClientConnectionError):
                return await _request(http, "/status", "GET", None)

        await eventually(listening)
        wanted = {"capabilities": {"alwaysMatch": {"proxy": _OFFLINE}}}
        yield page(http, (await _request(http, "/session", "POST", wanted))["sessionId"])
