"""Four people on the live table's socket, at the page's own pace and as cheaply as can be."""

import asyncio
from collections import defaultdict
from random import Random
from time import perf_counter
from typing import NamedTuple

import msgspec

from tests.support.sockets import Frames, beat_for, next_choice

TURN_SECONDS, MOVES_A_TURN = 30, 3


class Habits(NamedTuple):
    """What a page's scripts send, beside its moves."""

    on_turn: float  # seconds between heartbeats
    waiting: float
    quiet: float  # seconds without a message, after which one asks for an answer
    beats_at_every_frame: bool  # or else only as a turn begins and ends
    tells_of_touches: bool
    asks_from: int  # how many picked cards it asks about


TODAY, AT_THE_RELEASE = Habits(2.5, 15, 10, False, True, 2), Habits(1.25, 6, 5, True, False, 1)


class Traffic:
    """What all the pages have sent, and the sizes of what they were sent."""

    def __init__(self):
        self.sent = []  # when, by which page, and what
        self.sizes = defaultdict(list)  # by the message's type


class Page:
    def __init__(self, socket, habits, traffic):
        self.socket, self.frame, self.framed_at = socket, None, 0
        self.replies, self.framed = asyncio.Queue(), asyncio.Event()
        self.habits, self._traffic, self._beaten_at = habits, traffic, 0
        self._touched = None

    async def read(self):
        frames = Frames()
        async for message in self.socket:
            got, self._heard_at = frames.whole(msgspec.json.decode(message.data)), perf_counter()
            self._traffic.sizes[got["type"]].append(len(message.data.encode()))
            if got["type"] == "table":
                old, self.frame, self.framed_at = self.frame, got["frame"], perf_counter()
                self.framed.set()
                new_role = not old or old["role"] != self.frame["role"]
                if new_role or self.habits.beats_at_every_frame:
                    await self._beat()
            elif got["type"] == "reply":
                self.replies.put_nowait(got)
        raise ConnectionError(f"the bot closed a socket: {self.socket.close_code}")

    @property
    def awaited(self):
        return self.frame["role"] in ("playing", "cutting")

    async def keep_beating(self, rng):
        on_turn, waiting, *_ = self.habits
        await self.framed.wait()
        self._beaten_at -= rng.uniform(0, waiting)
        while True:
            wait = self._beaten_at + (on_turn if self.awaited else waiting) - perf_counter()
            await (asyncio.sleep(min(wait, on_turn)) if wait > 0 else self._beat())

    async def _beat(self):
        self._beaten_at = perf_counter()
        quiet = perf_counter() - self._heard_at > self.habits.quiet
        beat = beat_for(self.frame) | {"answer": quiet}
        if not self.habits.tells_of_touches:
            del beat["touched"]
        await self.send(beat)

    async def touch(self):
        """The first of a turn is told at once."""
        first, self._touched = self._touched != self.frame["turn"], self.frame["turn"]
        if first and self.habits.tells_of_touches:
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
    for count in range(page.habits.asks_from, 4) if frame["drawn"] else ():  # picking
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
