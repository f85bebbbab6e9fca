"""The link to Telegram: long polling, or a webhook that is kept registered."""

import logging
import warnings
from contextlib import suppress
from typing import Any

from telegram import Bot
from telegram.error import (
    BadRequest,
    Conflict,
    EndPointNotFound,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.chat.incoming import Malformed, Update, read_update
from bot.chat.intake import Intake
from bot.chat.transport import TIMEOUT
from bot.chat.trouble import wait_after
from bot.service.service import Service

ALLOWED = ("message", "callback_query", "my_chat_member")
POLL_SECONDS, WEBHOOK_CHECK_SECONDS = 25, 30
log = logging.getLogger(__name__)


class Rejected(Exception):
    """Telegram will not work with these settings. The message says what to do."""


BAD_TOKEN = "Telegram rejected BOT_TOKEN: copy it again from @BotFather (/mybots, API Token)"


warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")


async def get_updates(bot: Bot, offset: int | None, seconds: int) -> list[dict[str, Any]]:
    """As JSON. With `Bot.get_updates`, one update that it cannot read would stop them all."""
    asked = {"offset": offset, "timeout": seconds, "allowed_updates": ALLOWED}
    try:
        return list(await bot.do_api_request("getUpdates", asked, read_timeout=seconds + TIMEOUT))
    except EndPointNotFound:
        # The library's guess for any 401 or 404. The method exists, so it is the token.
        raise InvalidToken from None


class Link:
    def __init__(self, bot: Bot, intake: Intake, service: Service) -> None:
        self._bot, self._intake, self._service = bot, intake, service
        self._offset: int | None = None
        self._batch: list[int] = []
        self._failures = 0
        self._complaint = ""

    @property
    def working(self) -> bool:
        # One dropped connection is no outage.
        return self._failures < 3

    async def poll(self) -> None:
        unhooked = False
        while True:
            try:
                if not unhooked:
                    unhooked = await self._bot.delete_webhook()  # which keeps pending updates
                # After a failure, find out at once whether the link is back.
                wait = 0 if self._failures else POLL_SECONDS
                updates = self._read(await get_updates(self._bot, self._offset, wait))
            except TelegramError as error:
                # The other copy may have set a webhook, which outlives it.
                unhooked = unhooked and not isinstance(error, Conflict)
                await self._failed(error)
                continue
            self._succeeded()
            if await self._intake.accept(updates):
                # None after a quiet poll, because after a quiet week the ids start anywhere.
                self._offset = max(self._batch) + 1 if self._batch else None

    def _read(self, bodies: list[dict[str, Any]]) -> list[Update]:
        """One by one, so that an update that cannot be read stops no other."""
        self._batch, updates = [body["update_id"] for body in bodies], []
        for body in bodies:
            try:
                updates.append(read_update(body))
            except Malformed as error:
                log.warning("update %d cannot be read (%s)", body["update_id"], error)
        return updates

    async def confirm(self) -> None:
        """On the way out, so that the next process does not see the last batch again."""
        if self._batch and all(map(self._service.journal.handled, self._batch)):
            self._offset = max(self._batch) + 1  # the stop may have come while it was in hand
        if self._offset is not None:
            with suppress(TelegramError):
                await self._bot.get_updates(self._offset, limit=1, timeout=0, read_timeout=1)

    async def keep_webhook(self, url: str, secret: str) -> None:
        registered = False
        while True:
            try:
                if registered:
                    info = await self._bot.get_webhook_info()
                    if info.url != url:
                        raise Conflict("the webhook was changed")
                else:
                    registered = await self._bot.set_webhook(
                        url, allowed_updates=ALLOWED, secret_token=secret
                    )
            except BadRequest as error:
                raise Rejected(f"Telegram rejected WEBHOOK_URL: {error.message}") from None
            except TelegramError as error:
                registered = registered and not isinstance(error, Conflict)
                await self._failed(error)
                continue
            self._succeeded()
            await self._service.clock.sleep(WEBHOOK_CHECK_SECONDS)

    def _succeeded(self) -> None:
        if self._complaint == _UNREACHABLE:
            log.info("Telegram can be reached again")
            self._complaint = ""
        self._failures = 0
        self._service.time.hold("telegram", False)

    async def _failed(self, error: TelegramError) -> None:
        if isinstance(error, InvalidToken):
            raise Rejected(BAD_TOKEN) from None
        self._service.time.hold("telegram", True)
        complaint = _SECOND_COPY if isinstance(error, Conflict) else _UNREACHABLE
        if complaint != self._complaint and not isinstance(error, RetryAfter):
            log.warning("%s (%s)", complaint, type(error).__name__)
            self._complaint = complaint
        wait = 5 if isinstance(error, Conflict) else wait_after(error, self._failures, longest=10)
        self._failures += 1
        await self._service.clock.sleep(wait)


_UNREACHABLE = "cannot reach Telegram; turn clocks stand still until it answers"
_SECOND_COPY = "another copy of the bot is running with this token: stop one of them"
