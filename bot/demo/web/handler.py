"""The demo page's server: its files, a stream of what the chats show, and people's actions."""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Callable, Mapping
from importlib import resources
from urllib.parse import quote

import msgspec
from aiohttp import web

from bot.demo.content.files import PNG
from bot.demo.content.keyboards import Button, WebApp
from bot.demo.errors import Impossible, Json
from bot.demo.model.groups import Group
from bot.demo.model.mini_apps import Launch
from bot.demo.model.taps import ANSWER_WITHIN, Answer
from bot.demo.model.users import User
from bot.demo.standin import StandIn
from bot.demo.web.snapshot import snapshot

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-src http://127.0.0.1:*; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
FRAME = 0.02  # seconds over which changes merge into one redraw
# Has someone dealt in against computers. Returns the button that opens their table, if any.
QuickHand = Callable[[User], Awaitable[Button | None]]


class Say(msgspec.Struct, tag="say"):
    person: str
    in_group: bool
    text: str


class Press(msgspec.Struct, tag="tap"):
    person: str
    in_group: bool
    message: int
    data: str


class Language(msgspec.Struct, tag="language"):
    person: str
    language: str


class Open(msgspec.Struct, tag="open"):
    """Opens a Mini App: by a `startapp` link, or else by a button with this address."""

    person: str
    in_group: bool
    url: str
    by_link: bool


class AllowWriting(msgspec.Struct, tag="allow"):
    person: str


class Play(msgspec.Struct, tag="play"):
    person: str


Action = Say | Press | Language | Open | AllowWriting | Play
_ACTIONS = msgspec.json.Decoder(Action)


class PageHandler:
    def __init__(
        self,
        telegram: StandIn,
        group: Group,
        people: list[User],
        language: str,
        words: Mapping[str, Json],
        quick_hand: QuickHand | None = None,
    ) -> None:
        self._quick_hand = quick_hand
        self._telegram, self._state = telegram, telegram.state
        self._group = group
        self._people = {person.name: person for person in people}
        self._language, self._languages = language, set(words)
        page = resources.files("bot.demo") / "page"
        self._assets = {f"/{file.name}": file.read_bytes() for file in page.iterdir()}
        self._assets["/words.json"] = msgspec.json.encode(words)

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        # Any site open in the same browser can reach loopback, under its own name or ours.
        own = f"http://{request.host}"
        if not _LOCAL_HOST.fullmatch(request.host) or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text="This page is for its own machine only.")
        path = "/index.html" if request.path == "/" else request.path
        if request.method == "POST" and path == "/act":
            return await self._act(request)
        if request.method != "GET":
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        if path == "/events":
            return await self._stream(request)
        if path in self._assets:
            kind = _TYPES.get(path.rpartition(".")[2], "text/plain")
            body = self._assets[path]
            return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)
        return self._file(path.removeprefix("/files/"))

    def _file(self, file_id: str) -> web.Response:
        file = self._state.files.get(file_id)
        if file is None:
            raise web.HTTPNotFound
        if file.kind == "photo":
            kind = "image/png" if file.data.startswith(PNG) else "image/jpeg"
            return web.Response(body=file.data, content_type=kind, headers=_HEADERS)
        save = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
        return web.Response(body=file.data, headers=_HEADERS | save)

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        with contextlib.suppress(ConnectionError):
            await response.prepare(request)
            await response.write(b"retry: 1000\n\n")
            sent = b""
            while True:
                people, quick = list(self._people.values()), self._quick_hand is not None
                shown = snapshot(self._state, self._group, people, self._language, quick)
                frame = msgspec.json.encode(shown)
                if frame == sent:
                    await self._state.notifier.wait()
                    await asyncio.sleep(FRAME)
                else:
                    await response.write(b"data: %s\n\n" % frame)
                    sent = frame
        return response

    async def _act(self, request: web.BaseRequest) -> web.Response:
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        try:
            answer = await self._perform(_ACTIONS.decode(await request.read()))
        except (msgspec.DecodeError, UnicodeError, Impossible) as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer.") from None
        return web.Response(body=msgspec.json.encode(answer), content_type="application/json")

    async def _perform(self, action: Action) -> Answer | Launch:
        person = self._people.get(action.person)
        if person is None:
            raise Impossible("Nobody here has that name.")
        if isinstance(action, Play):
            button = self._quick_hand and await self._quick_hand(person)
            return self._telegram.launch(person, button) if button else Answer()
        if isinstance(action, AllowWriting):
            person.allow_writing()
            return Answer()
        if isinstance(action, Language):
            if action.language not in self._languages:
                raise Impossible("The demo has no such language.")
            person.language = action.language
            self._state.notifier.notify()
            return Answer()
        chat = self._group if action.in_group else person.chat
        if isinstance(action, Open):
            way = action.url if action.by_link else Button("", web_app=WebApp(action.url))
            return self._telegram.launch(person, way, chat)
        if isinstance(action, Say):
            person.say(chat, action.text)
            return Answer()
        message = chat.get(action.message)
        if message is None:
            raise Impossible("That message is gone.")
        # The data comes from the button on screen, which may be a moment out of date.
        return await person.forge(message, action.data).answered(ANSWER_WITHIN)
