"""What the bot serves when it has a port: the webhook, /healthz and /metrics."""

from urllib.parse import unquote, urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat import metrics
from bot.chat.application import Status
from bot.chat.inbound.webhook import MAX_BODY


class WebServer:
    """It stays up while the process waits, takes over, or loses its database."""

    def __init__(self, status: Status, webhook_url: str) -> None:
        self._status = status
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
        app, state = self._status.app, str(self._status.otherwise)
        if app and not (await app.service.database_works() and app.scheduler.health.reading):
            state = "no database"
        elif app and not app.connection.working:
            state = "no updates"
        elif app:
            state = "ok" if app.scheduler.health.sending else "not sending"
        return web.Response(text=state + "\n", status=200 if state in ("ok", "standby") else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        metrics.ACTIVE.set(self._status.app is not None)
        body = generate_latest(metrics.REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _webhook(self, request: web.Request) -> web.Response:
        if (app := self._status.app) is None:
            raise web.HTTPServiceUnavailable
        return await app.webhook.handle(request)
