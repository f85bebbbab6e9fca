"""The library's HTTP, on aiohttp with JSON bodies."""

import json
import secrets
import ssl
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import msgspec
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

TIMEOUT, UPLOAD_TIMEOUT = 10.0, 30.0
_JSON = {"Content-Type": "application/json"}
_BOUNDARY = secrets.token_hex(16)  # so that no name or record can hold it


class Transport(BaseRequest):
    def __init__(self, api_url: str) -> None:
        self._api = urlsplit(api_url)
        self._session: aiohttp.ClientSession | None = None
        # Every call passes here, so this is where a process that was replaced falls silent.
        self.may_send: Callable[[], bool] = lambda: True

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        if self._session:
            return
        trust: ssl.SSLContext | bool = True
        if self._api.scheme == "https":
            trust = ssl.create_default_context()
            trust.load_verify_locations(certifi.where())  # Python on macOS comes with none
        host = self._api.hostname or ""
        direct = host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(host)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=512, ssl=trust),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=None if direct else getproxies().get(self._api.scheme),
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
        uploading = request_data is not None and request_data.contains_files
        if request_data and uploading:
            (body, headers), seconds = _form(request_data), UPLOAD_TIMEOUT
        else:
            body = msgspec.json.encode(request_data.parameters if request_data else {})
            headers = _JSON
        timeout = aiohttp.ClientTimeout(total=seconds)
        try:
            async with self._session.post(url, data=body, headers=headers, timeout=timeout) as got:
                payload = await got.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # The kind alone: the text can hold the URL, and the URL holds the token.
            raise NetworkError(type(error).__name__) from None
        # An edit is echoed whole, keyboard and all, and only an upload's echo has any news.
        if not uploading and "/editMessage" in url and payload.startswith(b'{"ok":true,'):
            payload = b'{"ok":true,"result":true}'
        return got.status, payload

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
        response.setdefault("result", None)
        return response


def read_json(payload: bytes) -> Any:
    try:
        return msgspec.json.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # Half an emoji in a name is not valid Unicode, and must not stop everyone's updates.
        lenient = json.loads(payload.decode(errors="replace"))
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _form(request_data: RequestData) -> tuple[bytes, dict[str, str]]:
    """A multipart body in one piece: aiohttp's own makes several writes for each field."""

    def part(name: str, content: bytes, more: str = "") -> bytes:
        head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n'
        return head.encode() + content + b"\r\n"

    parts = [part(name, value.encode()) for name, value in request_data.json_parameters.items()]
    for name, (filename, content, kind) in request_data.multipart_data.items():
        assert isinstance(content, bytes)
        parts.append(part(name, content, f'; filename="{quote(filename)}"\r\nContent-Type: {kind}'))
    parts.append(f"--{_BOUNDARY}--\r\n".encode())
    return b"".join(parts), {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


def make_bot(token: str, api_url: str) -> tuple[Bot, Transport]:
    transport = Transport(api_url)
    bot = Bot(token, f"{api_url}/bot", request=transport, get_updates_request=transport)
    return bot, transport
