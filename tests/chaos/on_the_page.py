"""A player on the live table's socket, who notes every move and every frame."""

import asyncio
import time
from contextlib import suppress

import aiohttp

from bot.demo import Answer, Tap
from bot.screens.chat.callback_data import CutTap, OfferTap
from bot.screens.wording.phrases import hollow
from bot.screens.wording.text import FACES, as_plain
from tests.chaos.evidence import Seen, Tapped
from tests.support.sockets import beat_for, next_choice, open_sockets

SILENCE = 6  # seconds, after which the page too gives a socket up
# Any other list of numbers is taken for cards. The draw for the dealer has a shuffle of its own.
_NO_CARDS = ("means", "hands", "recent", "gains", "dealer_draw")


def _words_in(value, key=""):
    if isinstance(value, dict):
        for name, item in value.items():
            if name != "melds" or "index" not in value:  # a move has its melds' numbers there
                yield from _words_in(item, name)
    elif isinstance(value, list) and any(isinstance(item, str) for item in value):
        yield as_plain(value)  # whole, since a card after "=" is only what a wild stands for
    elif isinstance(value, list) and key not in _NO_CARDS:
        for item in value:
            yield from [FACES[item]] if isinstance(item, int) else _words_in(item)
    elif isinstance(value, str):
        yield value
    elif key == "shown" and value:
        yield FACES[value]


def as_seen(user, message):
    """A message of the socket's, as the check for leaks reads a chat's."""
    frame = message.get("frame", {})
    title = f"{'📋 ' if frame['sheet'] else ''}frame of hand {frame['hand']}" if frame else ""
    return Seen(time.time(), user.id, f"{title}\n{' | '.join(_words_in(message))}")


class OnThePage:
    def __init__(self, party, user, tg, address, rng, think):
        self._party, self._user, self._tg, self._address = party, user, tg, address
        self._rng, self._think = rng, think

    async def play(self):
        """The page is closed while the party sleeps, and now and then for no reason."""
        while True:
            await self._party.awake.wait()
            with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                async with open_sockets(self._tg, self._address()) as sockets:
                    async with asyncio.timeout(SILENCE):
                        socket = await sockets.open(self._user, on_message=self._saw)
                    await self._play_on(socket)
            await asyncio.sleep(0.2)

    def _saw(self, message):
        self._party.frames.append(as_seen(self._user, message))
        if (frame := message.get("frame")) and frame["phase"] == "over":
            self._party.results_on_page.add((self._user.id, frame["table"]))

    async def _play_on(self, socket):
        while socket.frame and not socket.closed and self._party.awake.is_set():
            frame = socket.frame
            socket.received.clear()
            await socket.send(beat_for(frame))
            await asyncio.sleep(0.1 + self._rng.uniform(0, self._think))
            if self._rng.random() < 0.005:
                return
            if frame["role"] in ("cutting", "playing"):
                await self._move(socket, frame)
            elif any(command["name"] == "next_hand" for command in frame["commands"]):
                async with asyncio.timeout(SILENCE):
                    await socket.request("do", name="next_hand", turn=frame["turn"])
            else:
                await socket.until(lambda: socket.received, SILENCE)
                with suppress(TimeoutError):
                    await socket.until(lambda frame=frame: socket.frame is not frame, 1)

    async def _move(self, socket, frame):
        table, turn, revision = frame["table"], frame["turn"], frame["revision"]
        if frame["role"] == "cutting":
            label, data = "✂️ 52", CutTap(table, turn, 52)
            request = {"kind": "do", "name": "cut", "turn": turn, "value": 52}
        else:
            choice = next_choice(frame, self._rng)
            label, offer = hollow(as_plain(choice["label"])), choice["offer"]
            data = OfferTap(table, turn, revision, offer)
            request = {"kind": "move", "turn": turn, "revision": revision, "offer": offer}
            request["cards"] = choice["cards"]
        for _ in range(1 + (self._rng.random() < 0.03)):
            tap = Tap("", self._user, None, time.time())
            self._party.taps.append(Tapped(label, data, tap, tuple(request.get("cards", ()))))
            async with asyncio.timeout(SILENCE):
                if reply := await socket.request(table=table, **request):
                    tap.answer = Answer(as_plain(reply.get("text", "")))
