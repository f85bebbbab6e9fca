"""A page's socket, without the page."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager

import aiohttp

from bot.rhum import read_cards
from bot.web.live_table.assets import page_version
from tests.support.club import open_club
from tests.support.process import free_port

PATIENCE = 20


class Frames:
    """Makes each message of one socket whole, as the page does."""

    _table = None

    def whole(self, message):
        if message["type"] == "changes":
            frame = self._table["frame"] | message["fields"]
            message = self._table | {"now": message["now"], "frame": frame}
        if message["type"] == "table":
            self._table = message
        return message


class Socket:
    def __init__(self, socket, on_message=lambda message: None):
        self._socket, self._ids, self._on_message = socket, itertools.count(1), on_message
        self.received, self.frame, self.tables = [], None, None
        self.on_show = None  # the id of a table, or "start"
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        frames = Frames()
        try:
            async for message in self._socket:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    break
                self.received.append(got := frames.whole(json.loads(message.data)))
                self._on_message(got)
                self.frame, self.tables = (
                    got.get("frame", self.frame),
                    got.get("tables", self.tables),
                )
                if got["type"] in ("table", "start"):
                    self.on_show = got["frame"]["table"] if "frame" in got else "start"
                self._news.set()
        finally:
            self._news.set()

    @property
    def closed(self):
        return self._reading.done()

    @property
    def refusal(self):
        return next((got["why"] for got in self.received if got["type"] == "refused"), None)

    def of_type(self, kind):
        return [got for got in self.received if got["type"] == kind]

    async def until(self, condition, within=PATIENCE):
        """None if the socket closes first."""
        async with asyncio.timeout(within):
            while not (found := condition()) and not self.closed:
                self._news.clear()
                await self._news.wait()
        return found or None

    async def ended(self):
        """The code with which it was closed."""
        await self.until(lambda: False)
        return self._socket.close_code

    async def send(self, message):
        await self._socket.send_str(message if isinstance(message, str) else json.dumps(message))

    async def request(self, kind, **fields):
        number, start = next(self._ids), len(self.received)
        await self.send({"type": kind, "id": number, "table": self.on_show} | fields)
        return await self.until(
            lambda: next((got for got in self.received[start:] if got.get("id") == number), None)
        )

    async def beat(self, **fields):
        pulses = len(self.of_type("pulse"))
        await self.send(beat_for(self.frame) | fields)
        await self.until(lambda: len(self.of_type("pulse")) > pulses)

    async def ask(self, cards, **fields):
        return await self.request("ask", cards=read_cards(cards), **fields)

    def move_of(self, choice):
        moment = {name: self.frame[name] for name in ("turn", "revision")}
        return moment | {"offer": choice["offer"], "cards": choice["cards"]}

    async def play(self, kind, cards=""):
        """The first choice of this kind: for these cards, or else of the frame's own."""
        choices = (await self.ask(cards) if cards else self.frame)["choices"]
        choice = next(choice for choice in choices if choice["kind"] == kind)
        return await self.request("move", **self.move_of(choice))

    async def do(self, name, value=None):
        offered = (*self.frame["commands"], *self.frame["menu"])
        value = next(c["value"] for c in offered if c["name"] == name) if value is None else value
        return await self.request("do", name=name, turn=self.frame["turn"], value=value)

    async def press(self, button):
        """One of the frame's buttons."""
        return await self.do(button["name"], button["value"])

    async def close(self):
        await self._socket.close()
        await self._reading


def beat_for(frame):
    """From a page whose player has just touched it."""
    shown = {"table": frame["table"], "turn": frame["turn"], "over": frame["phase"] == "over"}
    return {"type": "beat", "touched": True} | shown


def next_choice(frame, rng):
    """What a plain player does next, from the frame alone."""
    by_kind = {}
    for choice in frame["choices"]:
        by_kind.setdefault(choice["kind"], []).append(choice)
    liked = ("ready_take", "begin_take", "draw", "lay_all", "discard", "undo")
    return rng.choice(next(by_kind[kind] for kind in liked if kind in by_kind))


def socket_url(public_url):
    return f"{public_url}/table/socket?version={page_version()}"


class Sockets:
    """Opens them, and closes them all at the end."""

    def __init__(self, http, tg, public_url):
        self.http, self._tg, self.url = http, tg, socket_url(public_url)

    async def unsigned(self, **how):
        return Socket(await self.http.ws_connect(self.url), **how)

    async def open(self, user, table="", init_data=None, **how):
        socket = await self.unsigned(**how)
        init_data = self._tg.init_data(user) if init_data is None else init_data
        await socket.send({"type": "hello", "init_data": init_data, "table": table})
        await socket.until(lambda: socket.tables is not None)
        return socket

    async def follow(self, user, start_param):
        """As by a `startapp` link."""
        return await self.open(user, init_data=self._tg.init_data(user, start_param))


def live_table_settings():
    port = free_port()
    return {"port": port, "public_url": f"http://127.0.0.1:{port}"}


@asynccontextmanager
async def open_sockets(tg, public_url, **how):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, **how)) as http:
        yield Sockets(http, tg, public_url)


@asynccontextmanager
async def club_with_live_table(folder, **how):
    async with (
        open_club(folder, **live_table_settings(), **how) as club,
        open_sockets(club.tg, club.settings.public_url) as club.sockets,
    ):
        yield club
