"""All the live table's sockets: signing in, and telling each what concerns it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import aclosing
from urllib.parse import parse_qsl

import msgspec
from aiohttp import WSCloseCode, web
from cachetools import TTLCache

from bot.chat import metrics
from bot.chat.application import Application
from bot.chat.limits import Limits
from bot.service.live_table import LiveTable
from bot.service.service import StorageError
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.web.live_table import messages
from bot.web.live_table.assets import page_version
from bot.web.live_table.channel import Channel
from bot.web.live_table.frames import PublicParts
from bot.web.live_table.requests import reply_to
from bot.web.live_table.session import Session
from bot.web.live_table.sign_in import SignIn
from bot.web.live_table.subscriptions import Subscriptions

SIGN_IN_WITHIN = 5  # seconds
MOST_SIGNING_IN = 500
SOCKETS_EACH = 4
REACTION_EVERY = 2  # seconds
log = logging.getLogger(__name__)


class Sockets:
    """The open sockets. This object lives for as long as its process is the active one."""

    def __init__(self, app: Application, token: str, limits: Limits) -> None:
        self._audiences, self._clock = app.audiences, app.service.clock
        self._sign_in = SignIn(token, self._clock.date)
        self._tables, self._self_tests = LiveTable(app.service), app.self_tests
        self._tables.watch(self._changed)
        self._limits = limits
        self._channels: set[Channel] = set()
        self._signing_in: list[Channel] = []  # the oldest first
        self._sessions: dict[int, list[Session]] = {}  # by Telegram id
        self._subscriptions: Subscriptions[Session] = Subscriptions()
        self._public_parts = PublicParts()
        self._reacted: TTLCache[Key, bool] = TTLCache(8000, REACTION_EVERY, self._clock.now)
        metrics.SOCKETS.set_function(lambda: len(self._channels))

    def close(self) -> None:
        for channel in self._channels:
            channel.close(WSCloseCode.SERVICE_RESTART)

    async def handle(self, request: web.Request, admit: Callable[[], bool]) -> web.StreamResponse:
        """Serves one socket. Once it has signed in, `admit` says whether there is room for it."""
        channel = Channel(request, self._limits)
        response = await channel.open()
        self._channels.add(channel)
        writing = asyncio.create_task(channel.write())
        try:
            async with aclosing(channel.read()) as incoming:
                await self._serve(channel, incoming, request.query.get("version"), admit)
        except* (msgspec.DecodeError, RecursionError):
            channel.close(WSCloseCode.INVALID_TEXT)
        except* Refused:
            pass  # the session has told the page why
        except* (StorageError, TimeoutError):
            channel.close(WSCloseCode.TRY_AGAIN_LATER)
        except* Exception:
            log.exception("a socket of the live table failed")
            channel.close(WSCloseCode.INTERNAL_ERROR)
        finally:
            channel.close(WSCloseCode.OK)
            self._channels.discard(channel)
            await writing
        return response

    async def _first_message(self, channel: Channel, incoming: AsyncIterator[str]) -> str | None:
        if len(self._signing_in) >= MOST_SIGNING_IN:
            self._limits.hit("strangers")
            self._signing_in.pop(0).close(WSCloseCode.TRY_AGAIN_LATER)
        self._signing_in.append(channel)
        try:
            async with asyncio.timeout(SIGN_IN_WITHIN):
                return await anext(incoming, None)
        except TimeoutError:
            self._limits.hit("sign_in")
            raise
        finally:
            if channel in self._signing_in:
                self._signing_in.remove(channel)

    async def _serve(
        self,
        channel: Channel,
        incoming: AsyncIterator[str],
        version: str | None,
        admit: Callable[[], bool],
    ) -> None:
        if (text := await self._first_message(channel, incoming)) is None:
            return
        if version != page_version():
            # A page that names no version cannot reload itself. It tells strangers to open it anew.
            channel.refuse("outdated" if version else "stranger")
            return
        hello = messages.read_hello(text)
        visitor = self._sign_in.visitor(hello.init_data)
        link = dict(parse_qsl(hello.init_data)).get("start_param", "")
        chat_id = visitor.chat_id if visitor else None
        tested = self._self_tests.page_opened(link or hello.table, chat_id)
        if tested or visitor is None:
            channel.refuse("tested" if tested else "stranger")
            return
        if not admit():
            channel.close(WSCloseCode.TRY_AGAIN_LATER)
            return
        shared = (self._tables, self._audiences, self._subscriptions, self._public_parts)
        session = Session(channel, *shared, visitor)
        own = self._sessions.setdefault(visitor.chat_id, [])
        own.append(session)
        try:
            await session.begin(hello.table, link)
            self._tables.opened(session.key, hello.table, hash(hello.init_data))
            for old in own[:-SOCKETS_EACH]:
                old.channel.refuse("elsewhere")
            async with asyncio.TaskGroup() as tasks:
                following = tasks.create_task(session.follow())
                async for text in incoming:
                    await self._on_message(session, messages.read_message(text))
                following.cancel()
        finally:
            session.end()
            own.remove(session)
            if not own:
                del self._sessions[visitor.chat_id]
                self._tables.closed(session.key)

    async def _on_message(self, session: Session, message: messages.FromPage) -> None:
        if not isinstance(message, messages.Beat):
            reply = await reply_to(session, message, self._react)
            await session.catch_up()  # the frame goes first, so the page sees the effect
            session.channel.send(reply)
        elif message.turn is None:
            session.leave()
        elif message.table == session.table:
            shown = (message.turn, message.over, message.touched)
            try:
                await self._tables.beat(session.person, session.table, session, *shown)
            except Refused:
                session.changed(None)
            if message.answer:
                session.channel.send(messages.Pulse(self._tables.now()))

    def _changed(self, table_id: str | None, concerned: Iterable[Key]) -> None:
        for session in self._subscriptions.to(concerned):
            session.changed(table_id)

    def _react(self, session: Session, reaction: int) -> None:
        if session.key in self._reacted:
            raise Refused(Say.ONE_REACTION)
        self._reacted[session.key] = True
        for other in self._subscriptions.to(session.tablemates):
            if other.table == session.table and (other is session or not other.person.muted):
                other.channel.send(messages.Reaction(session.seat, reaction))
