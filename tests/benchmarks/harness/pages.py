"""Four people on the live table's socket, at the page's own pace and as cheaply as can be."""

import asyncio
from random import Random
from time import perf_counter

import msgspec

from tests.support.sockets import beat_for, next_choice

TURN_SECONDS, MOVES_A_TURN = 30, 3
BEAT_ON_TURN, BEAT_WAITING, QUIET = 1.25, 6, 5  # seconds, as in the page's scripts


class Page:
    def __init__(self, socket):
        self.socket, self.frame, self.framed_at = socket, None, 0
        self.replies, self.framed = asyncio.Queue(), asyncio.Event()

    async def read(self):
        async for message in self.socket:
            got, self._heard_at = msgspec.json.decode(message.data), perf_counter()
            if got["type"] == "table":
                self.frame, self.framed_at = got["frame"], perf_counter()
                self.framed.set()
                await self._beat()
            elif got["type"] == "reply":
                self.replies.put_nowait(got)
        raise ConnectionError(f"the bot closed a socket: {self.socket.close_code}")

    @property
    def awaited(self):
        return self.frame["role"] in ("playing", "cutting")

    async def keep_beating(self, rng):
        await self.framed.wait()
        await asyncio.sleep(rng.uniform(0, BEAT_ON_TURN))
        last = perf_counter() - rng.uniform(0, BEAT_WAITING)
        while True:
            if self.awaited or perf_counter() - last > BEAT_WAITING - BEAT_ON_TURN:
                last = perf_counter()
                await self._beat()
            await asyncio.sleep(BEAT_ON_TURN)

    async def _beat(self):
        await self.send(beat_for(self.frame) | {"answer": perf_counter() - self._heard_at > QUIET})

    async def send(self, message):
        await self.socket.send_str(msgspec.json.encode(message).decode())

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
