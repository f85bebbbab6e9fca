"""One WebSocket, with the limits on what it may cost."""

import asyncio
import time
from collections.abc import AsyncGenerator

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from bot.chat.limits import Limits
from bot.web.live_table.messages import Refusal, Refused, ToPage

MOST_BYTES = 8192  # in a message from the page
RATE, BURST = 15, 60  # messages a second, and at once
MOST_WAITING = 64  # messages to the page
SEND_WITHIN = 5  # seconds
PING_EVERY = 30


class Channel:
    """A socket on which sending never waits: a slow reader is dropped, and holds up nobody."""

    def __init__(self, request: web.Request, limits: Limits) -> None:
        self._request, self._limits = request, limits
        # Compression would keep some 300 KB for each socket.
        self._socket = web.WebSocketResponse(
            timeout=1, heartbeat=PING_EVERY, compress=False, max_msg_size=MOST_BYTES
        )
        # Not an asyncio.Queue, which takes 3 KB for each socket.
        self._waiting: list[bytes] = []
        self._wake = asyncio.Event()
        self._close_code: WSCloseCode | None = None

    @property
    def closing(self) -> bool:
        return self._close_code is not None

    async def open(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        return self._socket

    def send(self, message: ToPage) -> None:
        if len(self._waiting) >= MOST_WAITING:
            self._drop(slow=not self.closing)
        elif not self.closing:
            self._waiting.append(msgspec.json.encode(message))
            self._wake.set()

    def refuse(self, why: Refusal, text: str = "", link: str = "") -> None:
        self.send(Refused(why, text, link))
        self.close(WSCloseCode.POLICY_VIOLATION)

    def close(self, code: WSCloseCode) -> None:
        if not self.closing:
            self._close_code = code
            self._wake.set()

    def _drop(self, slow: bool) -> None:
        if slow:
            self._limits.hit("slow_reader")
        self.close(WSCloseCode.TRY_AGAIN_LATER)
        if transport := self._request.transport:
            transport.abort()

    async def write(self) -> None:
        """Sends the waiting messages, until the channel is closed."""
        try:
            while True:
                await self._wake.wait()
                async with asyncio.timeout(SEND_WITHIN):
                    while self._waiting:
                        await self._socket.send_frame(self._waiting.pop(0), WSMsgType.TEXT)
                    if self._close_code:
                        await self._socket.close(code=self._close_code)
                        return
                self._wake.clear()
        except (TimeoutError, ConnectionError) as error:
            self._drop(slow=isinstance(error, TimeoutError))

    async def read(self) -> AsyncGenerator[str, None]:
        allowance, last = float(BURST), time.monotonic()
        async for message in self._socket:
            now = time.monotonic()
            allowance, last = min(BURST, allowance + (now - last) * RATE) - 1, now
            if allowance < 0:
                self.close(WSCloseCode.POLICY_VIOLATION)
            elif message.type is not WSMsgType.TEXT:
                self.close(WSCloseCode.UNSUPPORTED_DATA)
            if self.closing:
                return
            yield message.data
