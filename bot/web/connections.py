"""The web server's connections. Until it signs in, each has a deadline and may have to give way."""

import asyncio
import errno
from typing import Any, cast

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.chat.limits import Limits

REQUEST_WITHIN = 10  # seconds for a request's headers, again for the rest, and between requests
MOST_STRANGERS = 1000
MOST_RESERVED = 1024  # files for the database, Telegram and the review's process
BACKLOG = 1024
_OUT_OF_FILES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class Connections:
    def __init__(self, limits: Limits, files: int) -> None:
        self._limits = limits
        self._room = files - min(files // 4, MOST_RESERVED)
        self._most_players = self._room * 7 // 8  # so that the webhook and /healthz still get in
        # asyncio accepts a few batches before it reports the first, and the reserve must hold them.
        self._batch = max(1, min(files // 64, 64))
        self._strangers: dict[asyncio.Transport, asyncio.TimerHandle] = {}  # the oldest first
        self._idle: set[asyncio.Transport] = set()  # strangers between two requests
        self._players: set[asyncio.Transport] = set()

    async def listen(self, http: web.Server, host: str, port: int) -> asyncio.Server:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._on_loop_error)
        server = await loop.create_server(
            lambda: _Watched(http(), self), host, port, backlog=self._batch
        )
        # asyncio's `backlog` is both its batch and the system's queue. Lengthen only the queue.
        for listener in server.sockets:
            with listener.dup() as same:
                same.listen(BACKLOG)
        return server

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Handle running out of files, for which asyncio would log a traceback per connection."""
        if "socket" in context and getattr(context.get("exception"), "errno", 0) in _OUT_OF_FILES:
            self._limits.hit("open_files")
            if self._strangers:
                self._drop(next(iter(self._strangers)))
        else:
            loop.default_exception_handler(context)

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        transport = request.transport
        self._renew(transport)
        try:
            return await handler(request)
        finally:
            self._renew(transport, idle=request.content.is_eof())

    def admit(self, request: web.Request) -> bool:
        """Let a player's socket stay while its request lasts. False if there is no room."""
        if len(self._players) >= self._most_players:
            self._limits.hit("open_files")
        elif (transport := request.transport) in self._strangers:
            self.forget(transport)
            self._players.add(transport)
            return True
        return False

    def opened(self, transport: asyncio.Transport) -> None:
        if len(self._strangers) >= min(MOST_STRANGERS, self._room - len(self._players)):
            self._limits.hit("strangers")
            self._drop(next(iter(self._strangers)))
        self._set_deadline(transport)

    def heard(self, transport: asyncio.Transport) -> None:
        self._idle.discard(transport)

    def forget(self, transport: asyncio.Transport) -> None:
        if deadline := self._strangers.pop(transport, None):
            deadline.cancel()
        self._idle.discard(transport)
        self._players.discard(transport)

    def _renew(self, transport: asyncio.Transport | None, idle: bool = False) -> None:
        if transport in self._strangers or transport in self._players:
            self.forget(transport)
            self._set_deadline(transport)
            if idle:
                self._idle.add(transport)

    def _set_deadline(self, transport: asyncio.Transport) -> None:
        loop = asyncio.get_running_loop()
        self._strangers[transport] = loop.call_later(REQUEST_WITHIN, self._expire, transport)

    def _expire(self, transport: asyncio.Transport) -> None:
        # Every proxy keeps idle connections, so closing one counts as no limit hit.
        if transport not in self._idle or transport.get_write_buffer_size():
            self._limits.hit("slow_request")
        self._drop(transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()  # close() would wait for the client to read


class _Watched(asyncio.Protocol):
    """Wraps aiohttp's protocol, which tells of no connection until it has a whole request."""

    def __init__(self, http: asyncio.Protocol, connections: Connections) -> None:
        self._http, self._connections = http, connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)
        self._connections.opened(self._transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._http.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._connections.heard(self._transport)
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
