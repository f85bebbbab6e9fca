"""A loopback HTTP port that can go dead and come back."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable

from aiohttp import web

HOST = "127.0.0.1"


class LoopbackServer:
    def __init__(
        self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], port: int
    ) -> None:
        self.port = port
        self._handler = handler
        self._socket: socket.socket | None = None
        self._running: tuple[web.Server, asyncio.Server] | None = None

    async def start(self) -> None:
        if self._running is None:
            # Cancelling on disconnect ends the long poll of a bot that was killed.
            http = web.Server(self._handler, handler_cancellation=True, access_log=None)
            sock, self._socket = self._socket or self._bind(), None
            server = await asyncio.get_running_loop().create_server(http, sock=sock, backlog=2048)
            self._running = http, server

    async def stop(self, *, keep_port: bool = False) -> None:
        """Cut every connection. A kept port refuses callers, and no other program gets it."""
        if self._socket and not keep_port:
            self._socket.close()
            self._socket = None
        if self._running is None:
            return
        (http, server), self._running = self._running, None
        server.close()
        if keep_port:
            self._socket = self._bind()
        await asyncio.sleep(0.002)  # connections accepted just now must be cut too
        for connection in http.connections:
            if connection.transport:
                connection.transport.abort()
        await asyncio.sleep(0)
        await http.shutdown(1)

    def _bind(self) -> socket.socket:
        sock = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # on Windows this would let two servers share the port
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            sock.bind((HOST, self.port))
        except OSError:
            sock.close()
            raise
        self.port = sock.getsockname()[1]
        return sock
