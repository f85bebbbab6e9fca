"""The stand-in for Telegram, as tests and the demo use it."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from bot.demo.api.handler import ApiHandler
from bot.demo.api.methods import Methods
from bot.demo.api.rate_limits import RateLimits
from bot.demo.calls import Call
from bot.demo.content.keyboards import Button
from bot.demo.errors import Impossible
from bot.demo.faults import Chaos, Fault, refusal
from bot.demo.model.accounts import BotAccount
from bot.demo.model.chats import Chat
from bot.demo.model.groups import Group
from bot.demo.model.mini_apps import Launch, MiniApps
from bot.demo.model.state import TelegramState
from bot.demo.model.updates import Update
from bot.demo.model.users import User
from bot.demo.server import HOST, LoopbackServer
from bot.demo.waiting import PATIENCE

T = TypeVar("T")
Where = Callable[[Call], bool]

TOKEN = "8000000001:stand-in_token_that_opens_nothing_00"


class StandIn:
    """A Bot API server on loopback, and the people and groups behind it.

    `now` dates messages and runs the rate limits and every expiry. Long polls, webhook retries
    (the first after `webhook_wait`) and each `within` count real seconds.
    """

    def __init__(
        self,
        *,
        now: Callable[[], float] = time.time,
        limits: bool = True,
        log: bool = True,
        privacy: bool = True,
        port: int = 0,
        token: str = TOKEN,
        username: str = "RhumDemoBot",
        webhook_wait: float = 0.05,
    ) -> None:
        self.token = token
        self.username = username
        self.bot_id = int(token.partition(":")[0])
        self.state = TelegramState(now, BotAccount(self.bot_id, username, privacy))
        self._mini_apps = MiniApps(self.state, token)
        self.limits = RateLimits(now, limits)
        self._methods = Methods(self.state, self.limits, webhook_wait)
        self._handler = ApiHandler(self.state, self._methods, token, log)
        self._server = LoopbackServer(self._handler.handle, port)

    async def __aenter__(self) -> Self:
        await self._server.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._server.stop()
        await self._methods.close()

    @property
    def url(self) -> str:
        """Stands for https://api.telegram.org."""
        return f"http://{HOST}:{self._server.port}"

    @property
    def base_url(self) -> str:
        """What python-telegram-bot calls the base URL."""
        return f"{self.url}/bot"

    # People and groups

    def user(
        self,
        name: str,
        *,
        language: str | None = "en",
        username: str | None = None,
        last_name: str | None = None,
        started: bool = False,
    ) -> User:
        """`started` is someone who pressed START long ago: the bot gets no update about it."""
        user = User(self.state, name, language, username, last_name)
        user.chat.started = started
        return user

    def group(
        self,
        title: str,
        members: Iterable[User] = (),
        admins: Iterable[User] = (),
        *,
        supergroup: bool = False,
        forum: bool = False,
        add_bot: bool = True,
    ) -> Group:
        group = Group(
            self.state,
            title,
            members,
            admins,
            supergroup=supergroup,
            forum=forum,
            on_upgrade=self.state.add_chat,
        )
        self.state.add_chat(group)
        if add_bot:
            group.add_bot()
        return group

    def init_data(
        self, user: User, start_param: str | None = None, chat: Chat | None = None
    ) -> str:
        """For a Mini App that this person opens now: with `start_param`, by a link in `chat`."""
        return self._mini_apps.init_data(user, start_param, chat)

    def launch(
        self, user: User, way: Button | str | None = None, chat: Chat | None = None
    ) -> Launch:
        """Open a Mini App by a button or a `startapp` link in `chat`, or else by the menu button.

        A link needs `state.main_app`. The bot hears nothing of a launch.
        """
        return self._mini_apps.launch(user, way, chat)

    # Watching the bot

    @property
    def calls(self) -> list[Call]:
        """Every call in order of arrival, unless the log is off. It may be cleared."""
        return self._handler.calls

    @property
    def counts(self) -> Counter[str]:
        """Calls by method, counted even when the log is off."""
        return self._handler.counts

    @property
    def refused(self) -> list[Call]:
        """The calls that broke a rule of Telegram's, leaving out injected faults."""
        return [call for call in self.calls if call.status >= 400 and not call.injected]

    def calls_to(self, chat: Chat, method: str | None = None) -> list[Call]:
        return [c for c in self.calls if c.chat_id == chat.id and method in (None, c.method)]

    @property
    def polling(self) -> bool:
        return self.state.updates.polling

    @property
    def idle(self) -> bool:
        """Every update is confirmed or expired, and no call but a long poll is in flight."""
        return not self._handler.in_flight and self.state.updates.all_confirmed

    async def settled(self, quiet: float = 0.0, within: float | None = PATIENCE) -> None:
        """Wait until idle, and until no new call has come for `quiet` real seconds."""
        async with asyncio.timeout(within and within + quiet + 1):
            while True:
                await self.state.notifier.until(lambda: self.idle, within, self._unsettled)
                seen = self._handler.activity
                await asyncio.sleep(quiet)
                if self.idle and seen == self._handler.activity:
                    return

    def _unsettled(self) -> str:
        pending = self.state.updates.pending()
        return f"{self._handler.in_flight} calls in flight; unconfirmed: {pending[:5]}"

    async def wait_for(self, check: Callable[[], T | None], within: float | None = PATIENCE) -> T:
        """Return the first true value of `check`, tried after each call and change in any chat."""
        return await self.state.notifier.until(
            check, within, lambda: f"still not so; the last calls: {self.calls[-5:]}"
        )

    # Trouble. With no method named, a fault hits any call but getUpdates.

    def fail(
        self,
        method: str | None = None,
        chat: Chat | None = None,
        *,
        status: int = 500,
        description: str | None = None,
        retry_after: int | None = None,
        times: int | None = 1,
        after: bool = False,
        where: Where | None = None,
    ) -> Fault:
        """Refuse the next matching calls. `retry_after` makes it a 429."""
        error = refusal(status, description, retry_after)
        return self._inject(Fault(method, _id(chat), where, times, error, after=after))

    def hang(
        self,
        method: str | None = None,
        chat: Chat | None = None,
        *,
        times: int | None = 1,
        after: bool = False,
        where: Where | None = None,
    ) -> Fault:
        """Give no answer until the fault is cleared. With `after`, the call takes effect first."""
        return self._inject(Fault(method, _id(chat), where, times, stall=None, after=after))

    def drop(
        self,
        method: str | None = None,
        chat: Chat | None = None,
        *,
        times: int | None = 1,
        after: bool = True,
        where: Where | None = None,
    ) -> Fault:
        """Cut the connection: after the call took effect, unless `after` is false."""
        return self._inject(Fault(method, _id(chat), where, times, cut=True, after=after))

    def intercept(self, status: int, method: str | None = None, times: int | None = None) -> Fault:
        """Answer with an HTML page, as a proxy or a filter on the way would."""
        return self._inject(Fault(method, times=times, page=status))

    def _inject(self, fault: Fault) -> Fault:
        if fault.method and self._methods.name(fault.method) != fault.method:
            raise Impossible(f"the stand-in has no method {fault.method}")
        self._handler.faults.append(fault)
        return fault

    def chaos(self, chaos: Chaos) -> None:
        self.state.updates.chaos = chaos

    def calm(self) -> None:
        """End the chaos and clear every fault."""
        self.state.updates.chaos = None
        while self._handler.faults:
            self._handler.faults.pop().clear()

    def repeat(self, update: Update | None = None) -> None:
        """Deliver an update again under its old id: a `tap.update`, or by default the newest."""
        update = update or self.state.updates.last
        if update is None or not update.id:
            raise Impossible("no such update was sent")
        self.state.updates.repeat(update)

    def revoke_token(self) -> None:
        """From now on every call gets 401."""
        self._handler.token = ""

    async def go_offline(self) -> None:
        """Cut all connections and refuse new ones. People can still act, and updates queue up."""
        await self._server.stop(keep_port=True)

    async def come_back(self) -> None:
        await self._server.start()


def _id(chat: Chat | None) -> int | None:
    return chat.id if chat else None
