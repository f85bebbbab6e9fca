"""The Bot API client: `telegram.Bot`, with its requests made by an aiohttp session."""

import json
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import msgspec
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.settings import BadSetting

TIMEOUT, UPLOAD_TIMEOUT = 10.0, 30.0
MOST_CONNECTIONS = 512


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str) -> None:
        self._server = URL(api_url)
        self._session: aiohttp.ClientSession | None = None
        # Every call passes here, so this is where a process that was replaced falls silent.
        self.may_send: Callable[[], bool] = lambda: True

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(
            proxy=_proxy_for(self._server),
            json_serialize_bytes=msgspec.json.encode,
            connector=aiohttp.TCPConnector(limit=MOST_CONNECTIONS, ssl=_trusted_roots()),
        )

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
        form, fields = None, None
        if request_data and request_data.contains_files:
            form, seconds = _form(request_data), UPLOAD_TIMEOUT
        else:
            fields = request_data.parameters if request_data else {}
        timeout = aiohttp.ClientTimeout(seconds)
        try:
            async with self._session.request(
                method, url, data=form, json=fields, timeout=timeout, allow_redirects=False
            ) as response:
                status, payload = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            # The kind alone: the text can hold the URL, and the URL holds the token.
            raise NetworkError(type(error).__name__) from None
        # An edit is echoed whole, keyboard and all, and only an upload's echo has any news.
        if form is None and "/editMessage" in url and payload.startswith(b'{"ok":true,'):
            payload = b'{"ok":true,"result":true}'
        return status, payload

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            response = read_json(payload)
        except ValueError:
            response = None
        if not isinstance(response, dict) or not (
            "result" in response or "description" in response
        ):
            raise NetworkError("the server's answer is not the Bot API's")
        if isinstance(result := response.setdefault("result", None), dict):
            result.pop("reply_markup", None)  # our own keyboard, which is not worth building again
        return response


def make_bot(token: str, api_url: str) -> tuple[Bot, AiohttpRequest]:
    request = AiohttpRequest(api_url)
    return Bot(token, f"{api_url}/bot", request=request, get_updates_request=request), request


def read_json(payload: bytes) -> Any:
    try:
        return msgspec.json.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # Half an emoji in a name is not valid Unicode, and must not stop everyone's updates.
        lenient = json.loads(payload.decode(errors="replace"))
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _form(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters)
    for name, (filename, content, kind) in request_data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form


def _trusted_roots() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with none
    return context


def _proxy_for(server: URL) -> URL | None:
    """Not aiohttp's `trust_env`, which would ignore a proxy that it cannot use, and go direct."""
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
