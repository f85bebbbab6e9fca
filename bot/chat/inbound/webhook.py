"""The webhook: keeping it registered, and answering Telegram's requests to it."""

import hmac

from aiohttp import web

from bot.chat.api.client import Bot, WebhookInfo, read_json
from bot.chat.api.connection import Connection
from bot.chat.api.errors import BadRequest, Conflict, SettingsRejected, TelegramError
from bot.chat.api.updates import ALLOWED, read_update
from bot.chat.inbound.update_queue import UpdateQueue
from bot.service.clock import Clock

CHECK_SECONDS = 10
MAX_BODY = 1024 * 1024


class Webhook:
    def __init__(
        self, bot: Bot, queue: UpdateQueue, connection: Connection, clock: Clock, secret: str
    ) -> None:
        self._bot, self._queue, self._connection = bot, queue, connection
        self._clock, self._secret = clock, secret
        self._last_error: object = None
        self._delivered = False  # since the last check

    async def keep_registered(self, url: str) -> None:
        registered = False
        while True:
            try:
                if registered:
                    self._check(await self._bot.get_webhook_info(), url)
                else:
                    registered = await self._bot.set_webhook(
                        url, allowed_updates=ALLOWED, secret_token=self._secret
                    )
                    self._connection.succeeded()
            except TelegramError as error:
                # A name that does not resolve may be only just registered, or its servers down.
                if isinstance(error, BadRequest) and "resolve" in error.message.lower():
                    self._connection.undelivered(error.message)
                elif isinstance(error, BadRequest) and not registered:
                    raise SettingsRejected(
                        f"Telegram rejected WEBHOOK_URL: {error.message}"
                    ) from None
                else:
                    registered = registered and not isinstance(error, Conflict)
                    await self._connection.failed(error)
                    continue
            await self._clock.sleep(CHECK_SECONDS)

    def _check(self, info: WebhookInfo, url: str) -> None:
        """Check that updates get through. Registering succeeds even with a dead port or path."""
        if info.url != url:
            raise Conflict("the webhook was changed")
        # Telegram keeps its last error for ever, so only one that is new counts.
        error, delivered = (info.last_error_date, info.last_error_message), self._delivered
        failing = error != self._last_error or not self._connection.working
        self._last_error, self._delivered = error, False
        if info.pending_update_count and info.last_error_message and failing and not delivered:
            self._connection.undelivered(info.last_error_message)
        else:
            self._connection.succeeded()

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
        self._delivered = True
        if not await self._queue.accept([update]):
            raise web.HTTPServiceUnavailable
        return web.Response()
