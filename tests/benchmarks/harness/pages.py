"""Four people on the live table's socket, at the page's own pace and as cheaply as can be."""

import asyncio
from collections import defaultdict
from random import Random
from time import perf_counter
from typing import NamedTuple

import msgspec

from tests.support.sockets import Frames, beat_for, next_choice

TURN_SECONDS, MOVES_A_TURN = 30, 3
QUIET = 5  # seconds, as in the page's scripts


class Heartbeats(NamedTuple):
    """As a page's scripts send them."""

    on_turn: float  # seconds apart
    waiting: float
    after_every_frame: bool  # or else only as a turn begins and ends
    tells_of_touches: bool


TODAY, AT_THE_RELEASE = Heartbeats(2.5, 15, False, True), Heartbeats(1.25, 6, True, False)


class Traffic:
    """What all the pages have sent, and the sizes of what they were sent."""

    def __init__(self):
        self.sent = []  # when, by which page, and what
        self.sizes = defaultdict(list)  # by the message's type


class Page:
    def __init__(self, socket, heartbeats, traffic):
        self.socket, self.frame, self.framed_at = socket, None, 0
        self.replies, self.framed = asyncio.Queue(), asyncio.Event()
        self._heartbeats, self._traffic, self._beaten_at = heartbeats, traffic, 0

    async def read(self):
        frames = Frames()
        async for message in self.socket:
            got, self._heard_at = frames.whole(msgspec.json.decode(message.data)), perf_counter()
            self._traffic.sizes[got["type"]].append(len(message.data.encode()))
            if got["type"] == "table":
                old, self.frame, self.framed_at = self.frame, got["frame"], perf_counter()
                self.framed.set()
                new_role = not old or old["role"] != self.frame["role"]
                if new_role or self._heartbeats.after_every_frame:
                    await self._beat()
            elif got["type"] == "reply":
                self.replies.put_nowait(got)
        raise ConnectionError(f"the bot closed a socket: {self.socket.close_code}")

    @property
    def awaited(self):
        return self.frame["role"] in ("playing", "cutting")

    async def keep_beating(self, rng):
        on_turn, waiting, *_ = self._heartbeats
        await self.framed.wait()
        self._beaten_at -= rng.uniform(0, waiting)
        while True:
            wait = self._beaten_at + (on_turn if self.awaited else waiting) - perf_counter()
            await (asyncio.sleep(min(wait, on_turn)) if wait > 0 else self._beat())

    async def _beat(self):
        self._beaten_at = perf_counter()
        beat = beat_for(self.frame) | {"answer": perf_counter() - self._heard_at > QUIET}
        if not self._heartbeats.tells_of_touches:
            del beat["touched"]
        await self.send(beat)

    async def touch(self):
        if self._heartbeats.tells_of_touches:
            await self._beat()

    async def send(self, message):
        text = msgspec.json.encode(message).decode()
        self._traffic.sent.append((perf_counter(), self, text))
        await self.socket.send_str(text)

    async def request(self, kind, **fields):
        await self.send({"type": kind, "id": 0, "table": self.frame["table"]} | fields)
        return await self.replies.get()

    async def frame_after(self, moment):
        while self.framed_at < moment:
            self.framed.clear()
            await self.framed.wait()
        return self.framed_at


async def play(pages, seed, times):
    """Adds to `times` when each public move was sent, and how long all four took to see it."""
    rng = Random(seed)
    gap = TURN_SECONDS / MOVES_A_TURN
    due = perf_counter() + rng.uniform(0, gap)
    while True:
        # By a timetable: tables that one pause has held up must not go on in step.
        await asyncio.sleep(due - perf_counter())
        due += rng.uniform(0.5, 1.5) * gap
        page = next((page for page in pages if page.awaited), pages[0])
        frame = page.frame
        await page.touch()
        if frame["commands"]:
            name, value = (frame["commands"][0][field] for field in ("name", "value"))
            await page.request("do", name=name, value=value, turn=frame["turn"])
        elif frame["choices"]:
            await _move(page, pages, rng, times)


async def _move(page, pages, rng, times):
    frame = page.frame
    for count in range(1, 4) if frame["drawn"] else ():  # picking
        await page.request("ask", cards=frame["cards"][:count])
    while True:
        choice, moment = next_choice(page.frame, rng), perf_counter()
        move = {name: page.frame[name] for name in ("turn", "revision")}
        reply = await page.request("move", offer=choice["offer"], cards=choice["cards"], **move)
        assert not reply.get("refused"), reply
        if choice["kind"] != "begin_take":
            break
    if choice["kind"] != "lay_all" or not page.awaited or page.frame["turn"] != frame["turn"]:
        seen = [await other.frame_after(moment) for other in pages]
        times.append((moment, max(seen) - moment))
