"""The library's HTTP, on aiohttp with JSON bodies."""

import json
import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import aiohttp
import msgspec
from aiohttp.http import HttpProcessingError
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.chat.wire import Wire

TIMEOUT, UPLOAD_TIMEOUT = 10.0, 30.0
_BOUNDARY = secrets.token_hex(16)  # so that no name or record can hold it
_JSON, _FORM = "application/json", f"multipart/form-data; boundary={_BOUNDARY}"


class Transport(BaseRequest):
    def __init__(self, api_url: str) -> None:
        self._api_url = api_url
        self._wire: Wire | None = None
        # Every call passes here, so this is where a process that was replaced falls silent.
        self.may_send: Callable[[], bool] = lambda: True

    @property
    def read_timeout(self) -> float:
        return TIMEOUT

    async def initialize(self) -> None:
        self._wire = self._wire or Wire(self._api_url)

    async def shutdown(self) -> None:
        if self._wire:
            await self._wire.close()
            self._wire = None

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
        if self._wire is None or not self.may_send():
            raise NetworkError("this process is not the active one")
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT
        uploading = request_data is not None and request_data.contains_files
        if request_data and uploading:
            kind, body, seconds = _FORM, _form(request_data), UPLOAD_TIMEOUT
        else:
            kind, body = _JSON, msgspec.json.encode(request_data.parameters if request_data else {})
        try:
            status, payload = await self._wire.post(url, kind, body, seconds)
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, HttpProcessingError, OSError) as error:
            # The kind alone: the text can hold the URL, and the URL holds the token.
            raise NetworkError(type(error).__name__) from None
        # An edit is echoed whole, keyboard and all, and only an upload's echo has any news.
        if not uploading and "/editMessage" in url and payload.startswith(b'{"ok":true,'):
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
        response.setdefault("result", None)
        return response


def read_json(payload: bytes) -> Any:
    try:
        return msgspec.json.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # Half an emoji in a name is not valid Unicode, and must not stop everyone's updates.
        lenient = json.loads(payload.decode(errors="replace"))
        return json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))


def _form(request_data: RequestData) -> bytes:
    parts: list[bytes] = []

    def add(name: str, content: bytes, more: str = "") -> None:
        head = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{more}\r\n\r\n'
        parts.extend((head.encode(), content, b"\r\n"))

    for name, value in request_data.parameters.items():
        add(name, value.encode() if isinstance(value, str) else msgspec.json.encode(value))
    for name, (filename, content, kind) in request_data.multipart_data.items():
        assert isinstance(content, bytes)
        add(name, content, f'; filename="{quote(filename)}"\r\nContent-Type: {kind}')
    return b"".join((*parts, f"--{_BOUNDARY}--\r\n".encode()))


def make_bot(token: str, api_url: str) -> tuple[Bot, Transport]:
    transport = Transport(api_url)
    bot = Bot(token, f"{api_url}/bot", request=transport, get_updates_request=transport)
    return bot, transport
