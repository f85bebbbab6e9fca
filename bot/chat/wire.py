"""POSTs to one server, on aiohttp's connector and parser.

Those do the connecting, TLS, proxies, pooling and reading. A session on top of them would build
the same headers again for every call, with a task to write them, at twice the cost.
"""

import asyncio
import ssl
from urllib.request import getproxies, proxy_bypass

import certifi
from aiohttp import ClientConnectionError, ClientRequest, ClientTimeout, TCPConnector
from yarl import URL

MOST_CONNECTIONS = 512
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
    proxy = getproxies().get(server.scheme)
    return URL(proxy) if proxy else None


class Wire:
    def __init__(self, server: str) -> None:
        url = URL(server)
        self._connector = TCPConnector(limit=MOST_CONNECTIONS, ssl=_trust(url))
        # Never sent: it tells the connector where to go, and supplies the headers.
        self._model = ClientRequest("GET", url, proxy=_proxy(url), loop=asyncio.get_running_loop())
        self._heads: dict[tuple[str, str], bytes] = {}

    async def close(self) -> None:
        await self._connector.close()

    async def post(self, url: str, kind: str, body: bytes, seconds: float) -> tuple[int, bytes]:
        """The status and the body of the answer. Only a connection that got one is used again."""
        async with asyncio.timeout(seconds):
            connection = await self._connector.connect(self._model, [], _NO_TIMEOUT)
            try:
                reader, transport = connection.protocol, connection.transport
                if reader is None or transport is None:
                    raise ClientConnectionError
                reader.set_response_params(read_until_eof=True)
                transport.write(b"%b%d\r\n\r\n%b" % (self._head(url, kind), len(body), body))
                answer, content = await reader.read()
                while answer.code < 200:  # a word to say that the answer is coming
                    answer, content = await reader.read()
                payload = await content.read()
            except BaseException:
                connection.close()
                raise
        connection.release()
        return answer.code, payload

    def _head(self, url: str, kind: str) -> bytes:
        """Up to the length. Made once connected, which is when a proxy's password is added."""
        if (head := self._heads.get((url, kind))) is None:
            model, place = self._model, URL(url).with_user(None)
            target = str(place) if model.proxy and not model.is_ssl() else place.raw_path_qs
            headers = {**model.headers, "Content-Type": kind, "Content-Length": ""}
            lines = (f"POST {target} HTTP/1.1", *map(": ".join, headers.items()))
            head = self._heads[url, kind] = "\r\n".join(lines).encode()
        return head
