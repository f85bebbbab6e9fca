"""The page's files, and the policy under which a browser runs them.

All but index.html lie in a folder that is named by their content, so caches may keep them for good.
"""

import gzip
import html
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from aiohttp import web
from rjsmin import jsmin  # type: ignore[import-untyped]
from yarl import URL

from bot.i18n import ENGLISH, LANGUAGES
from bot.i18n.catalogue import source_of
from bot.i18n.translator import translator_for
from bot.screens.live_table.words import startup_words, words
from bot.web.live_table.joining import join_modules, join_sheets

PAGE = Path(__file__).parent.parent / "page"
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_WEB_CLIENTS = [f"https://{name}.telegram.org" for name in ("web", "webk", "weba", "webz")]
_NEVER_KEPT = {"Cache-Control": "no-store"}
_KEPT_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}


class Messenger(NamedTuple):
    """Who may frame the page."""

    frames: str = " ".join(_WEB_CLIENTS)


class _Asset(NamedTuple):
    kind: str
    plain: bytes
    zipped: bytes


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in PAGE.rglob("*") if path.suffix[1:] in (*_TYPES, "ts"))
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    return files | {f"words-{ENGLISH}.json": _words(ENGLISH)}


def _words(language: str) -> bytes:
    return msgspec.json.encode(words(translator_for(language)))


@cache
def page_version() -> str:
    """Changes with any file or word of the page, and through protocol.d.ts with its messages."""
    catalogues = [source_of(language) for language in LANGUAGES if language != ENGLISH]
    return sha256(msgspec.json.encode([_files(), catalogues])).hexdigest()[:12]


def _index(markup: str, script: str) -> str:
    said = {language: startup_words(language) for language in LANGUAGES}
    markup = markup.replace("$VERSION", page_version())
    markup = markup.replace("$WORDS", html.escape(msgspec.json.encode(said).decode()))
    return markup.replace('<script src="startup.js">', f"<script>{script}")


def _minified(script: str) -> str:
    # Comments and types are a third of the scripts. jsmin cannot read a template within a template.
    return str(jsmin(script))


def _asset(name: str, text: str) -> _Asset:
    return _Asset(_TYPES[name.rpartition(".")[2]], text.encode(), gzip.compress(text.encode()))


class Assets:
    def __init__(self, messenger: Messenger) -> None:
        # A browser hashes an inline script with plain line feeds, whatever the checkout has.
        files = {name: body.decode().replace("\r\n", "\n") for name, body in _files().items()}
        script = _minified(files["startup.js"])
        served = {name: files[name] for name in files if name.endswith((".json", ".svg"))}
        served["main.js"] = _minified(join_modules(files, "main.js"))
        served["main.css"] = join_sheets(files, "main.css")
        self._index = _asset("index.html", _index(files["index.html"], script))
        self._assets = {f"{page_version()}/{name}": _asset(name, served[name]) for name in served}
        self._unasked = {f"{page_version()}/words-{code}.json": code for code in LANGUAGES}
        inline = b64encode(sha256(script.encode()).digest()).decode()
        self._policy = (
            f"default-src 'none'; script-src 'self' 'sha256-{inline}'; style-src 'self'; "
            "img-src 'self'; connect-src 'self' $SOCKET; base-uri 'none'; form-action 'none'; "
            f"frame-ancestors {messenger.frames}"
        )

    async def handle(self, request: web.Request, address: str | None) -> web.Response:
        """`address` is the page's own, which a tunnel may change at any time."""
        name = request.match_info["name"]
        if language := self._unasked.pop(name, None):  # a catalogue is read only once it is used
            self._assets[name] = _asset(name, _words(language).decode())
        if (asset := self._assets.get(name) if name else self._index) is None:
            # During an upgrade, the next process may have it.
            raise web.HTTPNotFound(headers=_NEVER_KEPT)
        # Older iPhones do not count a WebSocket as 'self'.
        socket = str(URL(address).origin()).replace("http", "ws", 1) if address else ""
        headers = (_KEPT_FOR_GOOD if name else _NEVER_KEPT) | {
            "Content-Security-Policy": self._policy.replace("$SOCKET", socket),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
        }
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        return web.Response(
            body=asset.zipped if zipped else asset.plain,
            content_type=asset.kind,
            charset="utf-8",
            headers=headers | {"Content-Encoding": "gzip"} if zipped else headers,
        )
