"""The page's files, and the policy under which a browser runs them."""

import gzip
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web
from yarl import URL

from bot.i18n import LANGUAGES
from bot.i18n.translator import translator_for
from bot.screens.live_table.words import words

PAGE = Path(__file__).parent.parent / "page"
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
}


class Messenger(NamedTuple):
    """Where the page may find Telegram's script, and who may frame it."""

    script: str = "https://telegram.org/js/telegram-web-app.js"
    frames: str = "https://web.telegram.org"


class _Asset(NamedTuple):
    plain: bytes
    zipped: bytes
    tag: str


class Assets:
    def __init__(self, messenger: Messenger) -> None:
        paths = (path for path in PAGE.rglob("*") if path.suffix[1:] in _TYPES)
        found = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
        found["index.html"] = found["index.html"].replace(b"$SCRIPT", messenger.script.encode())
        codes = " ".join(LANGUAGES).encode()
        found["index.html"] = found["index.html"].replace(b"$LANGUAGES", codes)
        for language in LANGUAGES:
            found[f"words-{language}.json"] = msgspec.json.encode(words(translator_for(language)))
        self._assets = {
            name: _Asset(body, gzip.compress(body), sha256(body).hexdigest()[:20])
            for name, body in found.items()
        }
        self._policy = (
            f"default-src 'none'; script-src 'self' {messenger.script}; style-src 'self'; "
            "img-src 'self'; connect-src 'self' $SOCKET; base-uri 'none'; form-action 'none'; "
            f"frame-ancestors {messenger.frames}"
        )
        self._headers = {
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",  # cached, but checked at each opening
            "Vary": "Accept-Encoding",
        }

    async def handle(self, request: web.Request, address: str | None) -> web.Response:
        """`address` is the page's own, which a tunnel may change at any time."""
        name = request.match_info["name"] or "index.html"
        if (asset := self._assets.get(name)) is None:
            raise web.HTTPNotFound
        headers = self._headers | {"ETag": f'W/"{asset.tag}"'}
        # Older iPhones do not count a WebSocket as 'self'.
        socket = str(URL(address).origin()).replace("http", "ws", 1) if address else ""
        headers["Content-Security-Policy"] = self._policy.replace("$SOCKET", socket)
        if any(tag.value == asset.tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        return web.Response(
            body=asset.zipped if zipped else asset.plain,
            content_type=_TYPES[name.rpartition(".")[2]],
            charset="utf-8",
            headers=headers | {"Content-Encoding": "gzip"} if zipped else headers,
        )
