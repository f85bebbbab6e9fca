"""The webhook: keeping it registered, and answering Telegram's requests to it."""

import hmac

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, Conflict, TelegramError

from bot.chat.api.client import read_json
from bot.chat.api.errors import SettingsRejected
from bot.chat.api.updates import ALLOWED, read_update
from bot.chat.inbound.connection import Connection
from bot.chat.inbound.update_queue import UpdateQueue
from bot.service.clock import Clock

CHECK_SECONDS = 30
MAX_BODY = 1024 * 1024


class Webhook:
    def __init__(
        self, bot: Bot, queue: UpdateQueue, connection: Connection, clock: Clock, secret: str
    ) -> None:
        self._bot, self._queue, self._connection = bot, queue, connection
        self._clock, self._secret = clock, secret

    async def keep_registered(self, url: str) -> None:
        registered = False
        while True:
            try:
                if registered:
                    info = await self._bot.get_webhook_info()
                    if info.url != url:
                        raise Conflict("the webhook was changed")
                else:
                    registered = await self._bot.set_webhook(
                        url, allowed_updates=ALLOWED, secret_token=self._secret
                    )
            except BadRequest as error:
                raise SettingsRejected(f"Telegram rejected WEBHOOK_URL: {error.message}") from None
            except TelegramError as error:
                registered = registered and not isinstance(error, Conflict)
                await self._connection.failed(error)
                continue
            self._connection.succeeded()
            await self._clock.sleep(CHECK_SECONDS)

    async def handle(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPForbidden
        if (size := request.content_length or 0) > MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY, size)
        try:
            update = read_update(read_json(await request.read()))
        except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest from None
        if not await self._queue.accept([update]):
            raise web.HTTPServiceUnavailable
        return web.Response()
