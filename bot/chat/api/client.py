"""The Bot API client: `telegram.Bot`, with its requests made by an aiohttp session."""

import os
import secrets
import ssl
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from urllib.parse import quote

import aiohttp
import certifi
import msgspec
from aiohttp_socks import (
    ProxyConnectionError,
    ProxyConnector,
    ProxyError,
    ProxyTimeoutError,
    ProxyType,
)
from telegram import Bot, WebhookInfo, __version__
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.chat.api.answers import checked, read_json

__all__ = [
    "LIBRARY",
    "TIMEOUT",
    "AiohttpRequest",
    "Bot",
    "WebhookInfo",
    "make_bot",
    "read_json",
    "trusted_roots",
]

LIBRARY = f"python-telegram-bot {__version__}"
TIMEOUT, UPLOAD_TIMEOUT = 10.0, 30.0
MOST_CONNECTIONS = 512
SOCKS_PORT = 1080
_JSON = "application/json"
_SOCKS_ERRORS = (ProxyError, ProxyConnectionError, ProxyTimeoutError)


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: URL | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None
        # Every call passes here, so this is where a process that was replaced falls silent.
        self.may_send: Callable[[], bool] = lambda: True

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        self._session = self._session or _session_through(self._proxy)

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None or not self.may_send():
            raise NetworkError("this process is not the active one")
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        fields = request_data.parameters if request_data else {}
        if files := request_data.multipart_data if request_data else None:
            body, seconds = _form(fields, files), UPLOAD_TIMEOUT
        else:
            body = aiohttp.BytesPayload(msgspec.json.encode(fields), content_type=_JSON)
        timeout = aiohttp.ClientTimeout(seconds)
        try:
            async with self._session.request(
                method, url, data=body, timeout=timeout, allow_redirects=False
            ) as response:
                status, payload = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError, EOFError, *_SOCKS_ERRORS) as error:
            raise NetworkError(_cause(error)) from None
        # Skip parsing an edit's echo: it holds the whole keyboard, and only an upload's is used.
        if not files and "/editMessage" in url and payload.startswith(b'{"ok":true,'):
            payload = b'{"ok":true,"result":true}'
        return status, checked(url.rpartition("/")[2], status, payload)

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        response: dict[str, Any] = read_json(payload)
        return response


def make_bot(token: str, api_url: str, proxy: URL | None = None) -> tuple[Bot, AiohttpRequest]:
    request = AiohttpRequest(proxy)
    return Bot(token, f"{api_url}/bot", request=request, get_updates_request=request), request


def _cause(error: Exception) -> str:
    """An error in words. Never aiohttp's own text, which can hold the URL and so the token."""
    if isinstance(tls := error.__cause__, ssl.SSLCertVerificationError):
        return f"Certificate not trusted: {tls.verify_message}"
    if isinstance(tls, ssl.SSLError):
        return f"TLS failed: {tls.reason}"
    match error:
        case aiohttp.ClientConnectorError():
            proxy = "the proxy " if isinstance(error, aiohttp.ClientProxyConnectionError) else ""
            # asyncio's own text is "Connect call failed".
            why = os.strerror(number) if (number := error.errno or 0) > 0 else error.strerror
            return f"{proxy}{error.host}:{error.port}: {why}"
        case aiohttp.ClientHttpProxyError():
            return f"the proxy refused, with status {error.status}"
        case ProxyError() | ProxyConnectionError() | ProxyTimeoutError():
            return f"the SOCKS proxy: {error}"
    return type(error).__name__


def _form(fields: dict[str, Any], files: dict[str, Any]) -> aiohttp.BytesPayload:
    """A multipart form, in one piece. aiohttp's own writes to the socket thrice for each field."""
    boundary = secrets.token_hex()
    opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
    parts: list[bytes] = []
    for name, value in fields.items():
        content = value.encode() if isinstance(value, str) else msgspec.json.encode(value)
        parts += (f'{opening}"{name}"\r\n'.encode(), content)
    for name, (filename, content, kind) in files.items():
        head = f'{opening}"{name}"; filename="{quote(filename, "")}"\r\nContent-Type: {kind}\r\n'
        parts += (head.encode(), content)
    body = b"\r\n".join((*parts, f"--{boundary}--\r\n".encode()))
    return aiohttp.BytesPayload(body, content_type=f"multipart/form-data; boundary={boundary}")


@cache
def trusted_roots() -> ssl.SSLContext:
    """Read once, since reading the certificates holds up the event loop."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with none
    return context


def _session_through(proxy: URL | None) -> aiohttp.ClientSession:
    how: dict[str, Any] = {"limit": MOST_CONNECTIONS, "ssl": trusted_roots()}
    session = partial(aiohttp.ClientSession, cookie_jar=aiohttp.DummyCookieJar())
    if proxy is None or not proxy.scheme.startswith("socks"):
        return session(proxy=proxy, connector=aiohttp.TCPConnector(**how))
    connector = ProxyConnector(
        host=proxy.host or "",
        port=proxy.port or SOCKS_PORT,
        proxy_type=ProxyType.SOCKS5 if "5" in proxy.scheme else ProxyType.SOCKS4,
        username=proxy.user,
        password=proxy.password,
        # The proxy looks the name up if it can: where Telegram is blocked, so is its name.
        rdns=proxy.scheme not in ("socks", "socks4"),
        **how,
    )
    return session(connector=connector)
