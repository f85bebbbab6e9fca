"""What the bot serves when it has a port: the webhook, /healthz and /metrics."""

import hmac
from urllib.parse import unquote, urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat import metrics
from bot.chat.app import Duty
from bot.chat.incoming import read_update
from bot.chat.transport import read_json

MAX_BODY = 1024 * 1024


class Front:
    """It stays up while the process waits, takes over, or loses its database."""

    def __init__(self, duty: Duty, webhook_url: str, secret: str) -> None:
        self._duty, self._secret = duty, secret.encode()
        routes = web.Application(client_max_size=MAX_BODY)
        routes.router.add_get("/healthz", self._health)
        routes.router.add_get("/metrics", self._metrics)
        if webhook_url:
            routes.router.add_post(unquote(urlsplit(webhook_url).path) or "/", self._webhook)
        self._runner = web.AppRunner(routes, access_log=None, shutdown_timeout=1)

    async def open(self, host: str, port: int) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, host, port).start()

    async def close(self) -> None:
        await self._runner.cleanup()

    async def _health(self, _: web.Request) -> web.Response:
        app, state = self._duty.app, str(self._duty.otherwise)
        if app and not await app.service.database_works():
            state = "no database"
        elif app:
            state = "ok" if app.link.working else "no updates"
        return web.Response(text=state + "\n", status=200 if state in ("ok", "standby") else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        metrics.ACTIVE.set(self._duty.app is not None)
        body = generate_latest(metrics.REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _webhook(self, request: web.Request) -> web.Response:
        if (app := self._duty.app) is None:
            raise web.HTTPServiceUnavailable
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret):
            raise web.HTTPForbidden
        if (size := request.content_length or 0) > MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY, size)
        try:
            update = read_update(read_json(await request.read()))
        except (ValueError, RecursionError, ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest from None
        if not await app.intake.accept([update]):
            raise web.HTTPServiceUnavailable
        return web.Response()
