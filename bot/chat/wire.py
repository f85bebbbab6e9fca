"""POSTs to one server, on aiohttp's connector and parser.

Those do the connecting, TLS, proxies and reading. A session on top of them would build
the same headers again for every call, with a task to write them, at twice the cost.
"""

import asyncio
import ssl
from collections import deque
from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import certifi
from aiohttp import ClientConnectionError, ClientError, ClientRequest, ClientTimeout, TCPConnector
from aiohttp.connector import Connection
from yarl import URL

from bot.settings import BadSetting

MOST_CONNECTIONS = 512
KEPT_IDLE = 15  # seconds; later, a router may have forgotten the connection
_NO_TIMEOUT = ClientTimeout()  # `post` keeps the time


def _trust(server: URL) -> ssl.SSLContext | bool:
    if server.scheme != "https":
        return True
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with none
    return context


def _proxy(server: URL) -> URL | None:
    host = server.host or ""
    if host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(host):
        return None
    if not (given := getproxies().get(server.scheme)):
        return None
    with suppress(ValueError):
        proxy = URL(given if "://" in given else f"http://{given}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    raise BadSetting(f"{server.scheme.upper()}_PROXY must look like http://host:3128")


class Wire:
    def __init__(self, server: str) -> None:
        url, self._loop = URL(server), asyncio.get_running_loop()
        # Never sent: it tells the connector where to go, and supplies the headers.
        self._model = ClientRequest("GET", url, proxy=_proxy(url), loop=self._loop)
        self._connector = TCPConnector(limit=MOST_CONNECTIONS, ssl=_trust(url))
        self._heads: dict[tuple[str, str], bytes] = {}
        # The last one used comes first, so that those opened for a burst fall idle and go.
        self._idle: deque[tuple[Connection, float]] = deque()
        self._connecting = 0

    async def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()
        await self._connector.close()

    async def post(self, url: str, kind: str, body: bytes, seconds: float) -> tuple[int, bytes]:
        """The status and the body of the answer. Only a connection that got one is used again."""
        now = self._loop.time()
        connection = self._still_open(now) or await self._connect(now + seconds)
        reader, transport = connection.protocol, connection.transport
        if reader is None or transport is None:
            connection.close()
            raise ClientConnectionError
        alarm = self._loop.call_at(now + seconds, transport.abort)
        try:
            transport.write(b"%b%d\r\n\r\n%b" % (self._head(url, kind), len(body), body))
            answer, content = await reader.read()
            while answer.code < 200:  # a word to say that the answer is coming
                answer, content = await reader.read()
            payload = content.read_nowait() if content.is_eof() else await content.read()
        except BaseException as error:
            connection.close()
            if isinstance(error, ClientError) and self._loop.time() >= alarm.when():
                raise TimeoutError from None
            raise
        finally:
            alarm.cancel()
        if self._connecting:
            connection.release()  # another call may be waiting for the connector to have room
        else:
            self._idle.append((connection, self._loop.time()))
        return answer.code, payload

    def _still_open(self, now: float) -> Connection | None:
        while self._idle and now - self._idle[0][1] > KEPT_IDLE:
            self._idle.popleft()[0].close()
        while self._idle:
            connection, _ = self._idle.pop()
            reader = connection.protocol
            if reader is not None and reader.is_connected() and not reader.should_close:
                return connection
            connection.close()
        return None

    async def _connect(self, deadline: float) -> Connection:
        self._connecting += 1
        try:
            async with asyncio.timeout_at(deadline):
                connection = await self._connector.connect(self._model, [], _NO_TIMEOUT)
        finally:
            self._connecting -= 1
        if connection.protocol is not None:
            connection.protocol.set_response_params(read_until_eof=True)
        return connection

    def _head(self, url: str, kind: str) -> bytes:
        """Up to the length. Made once connected, which is when a proxy's password is added."""
        if (head := self._heads.get((url, kind))) is None:
            model, place = self._model, URL(url).with_user(None)
            target = str(place) if model.proxy and not model.is_ssl() else place.raw_path_qs
            headers = {**model.headers, "Content-Type": kind, "Content-Length": ""}
            lines = (f"POST {target} HTTP/1.1", *map(": ".join, headers.items()))
            head = self._heads[url, kind] = "\r\n".join(lines).encode()
        return head
