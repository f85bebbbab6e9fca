"""One WebSocket, with the limits on what it may cost."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from bot.chat.limits import Limits
from bot.web.live_table.messages import Refusal, Refused, ToPage

MOST_BYTES = 8192  # in a message from the page
RATE, BURST = 15, 60  # messages a second, and at once
MOST_UNSENT = 128 * 1024  # bytes to the page, beyond what the system holds
CLOSE_WITHIN = 5  # seconds
PING_EVERY = 30


class Channel:
    """A socket on which sending never waits: a slow reader is dropped, and holds up nobody."""

    def __init__(self, request: web.Request, limits: Limits) -> None:
        self._request, self._limits = request, limits
        # Compression would keep some 300 KB for each socket.
        self._socket = web.WebSocketResponse(
            timeout=1, heartbeat=PING_EVERY, compress=False, max_msg_size=MOST_BYTES
        )
        self._closing: asyncio.Task[None] | None = None

    async def open(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        if transport := self._request.transport:
            # aiohttp waits only above this mark, and a slow reader is dropped before it.
            transport.set_write_buffer_limits(high=2 * MOST_UNSENT)
        return self._socket

    async def send(self, message: ToPage) -> None:
        if self._closing or not (transport := self._request.transport):
            return
        if transport.get_write_buffer_size() > MOST_UNSENT:
            self._limits.hit("slow_reader")
            transport.abort()
            self.close(WSCloseCode.TRY_AGAIN_LATER)
            return
        with suppress(ConnectionError):  # `read` then ends
            await self._socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)

    async def refuse(self, why: Refusal, text: str = "", link: str = "") -> None:
        await self.send(Refused(why, text, link))
        self.close(WSCloseCode.POLICY_VIOLATION)

    def close(self, code: WSCloseCode) -> asyncio.Task[None]:
        """The first call's code counts. The task ends when the socket has closed."""
        self._closing = self._closing or asyncio.create_task(self._close(code))
        return self._closing

    async def _close(self, code: WSCloseCode) -> None:
        try:
            async with asyncio.timeout(CLOSE_WITHIN):
                await self._socket.close(code=code)
        except TimeoutError:
            self._limits.hit("slow_reader")
            if transport := self._request.transport:
                transport.abort()

    async def read(self) -> AsyncGenerator[str, None]:
        allowance, last = float(BURST), time.monotonic()
        async for message in self._socket:
            now = time.monotonic()
            allowance, last = min(BURST, allowance + (now - last) * RATE) - 1, now
            if allowance < 0:
                self.close(WSCloseCode.POLICY_VIOLATION)
            elif message.type is not WSMsgType.TEXT:
                self.close(WSCloseCode.UNSUPPORTED_DATA)
            if self._closing:
                return
            yield message.data
