"""Long polling. The library's own poller confirms an update before it is handled."""

import asyncio
import logging
import time
import warnings
from contextlib import suppress
from typing import Any

from bot.chat.api.client import TIMEOUT, Bot
from bot.chat.api.connection import Connection
from bot.chat.api.errors import (
    Conflict,
    EndPointNotFound,
    InvalidToken,
    TelegramError,
)
from bot.chat.api.updates import ALLOWED, Malformed, Update, read_update
from bot.chat.inbound.update_queue import UpdateQueue

POLL_SECONDS = 25
PAUSE = 1  # second, where asking again at once would be a busy loop
log = logging.getLogger(__name__)

warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")


async def get_updates(bot: Bot, offset: int | None, seconds: int) -> list[dict[str, Any]]:
    """Updates as raw JSON: `Bot.get_updates` fails a whole batch for one that it cannot read."""
    asked = {"offset": offset, "timeout": seconds, "allowed_updates": ALLOWED}
    try:
        return list(await bot.do_api_request("getUpdates", asked, read_timeout=seconds + TIMEOUT))
    except EndPointNotFound:
        # The library raises this for any 401 or 404. The method exists, so the token is wrong.
        raise InvalidToken from None


class Poller:
    def __init__(self, bot: Bot, queue: UpdateQueue, connection: Connection) -> None:
        self._bot, self._queue, self._connection = bot, queue, connection
        self._offset: int | None = None
        self._batch: list[int] = []

    async def run(self) -> None:
        unhooked = False
        while True:
            try:
                if not unhooked:
                    unhooked = await self._bot.delete_webhook()  # pending updates are kept
                # After a failure, find out at once whether Telegram is back.
                wait = 0 if self._connection.failures else POLL_SECONDS
                began = time.monotonic()
                updates = self._read(await get_updates(self._bot, self._offset, wait))
            except TelegramError as error:
                # A Conflict may mean that a second copy of the bot has set a webhook.
                unhooked = unhooked and not isinstance(error, Conflict)
                await self._connection.failed(error)
                continue
            self._connection.succeeded()
            if await self._queue.accept(updates):
                # No offset after an empty poll: after a quiet week, update ids start anywhere.
                self._offset = max(self._batch) + 1 if self._batch else None
            else:
                await asyncio.sleep(PAUSE)  # the next poll gets the same updates again
            if wait and not self._batch:
                await asyncio.sleep(began + PAUSE - time.monotonic())

    def _read(self, bodies: list[dict[str, Any]]) -> list[Update]:
        """Parse updates one by one, so that an unreadable one stops no other."""
        self._batch, updates = [body["update_id"] for body in bodies], []
        for body in bodies:
            try:
                updates.append(read_update(body))
            except Malformed as error:
                log.warning("update %d cannot be read (%s)", body["update_id"], error)
        return updates

    async def confirm(self) -> None:
        """Confirm the last batch at a stop, so that the next process does not get it again."""
        if self._batch and all(map(self._queue.handled, self._batch)):
            self._offset = max(self._batch) + 1  # the stop may have come in mid-batch
        if self._offset is not None:
            asked = {"offset": self._offset, "limit": 1, "timeout": 0}
            with suppress(TelegramError):
                await self._bot.do_api_request("getUpdates", asked, read_timeout=1)
