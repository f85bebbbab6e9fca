"""What the bot serves when it has a port: the webhook, the live table, /healthz and /metrics."""

from urllib.parse import unquote, urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat import metrics
from bot.chat.application import Status
from bot.chat.inbound.webhook import MAX_BODY
from bot.settings import Settings
from bot.web.mini_app.assets import Assets, Messenger
from bot.web.mini_app.sockets import Sockets


class WebServer:
    """It stays up while the process waits, takes over, or loses its database."""

    def __init__(self, status: Status, settings: Settings, messenger: Messenger) -> None:
        self._status, self._settings, self._messenger = status, settings, messenger
        self._runners: list[web.AppRunner] = []
        self.sockets: Sockets | None = None  # while the process is the active one

    async def open(self, port: int) -> None:
        settings, routes = self._settings, web.Application(client_max_size=MAX_BODY)
        routes.router.add_get("/healthz", self._health)
        # Nothing tells a request that a proxy has forwarded from a local one, so it takes a port.
        if port == settings.metrics_port or not settings.public_url:
            routes.router.add_get("/metrics", self._metrics)
        if port == settings.port and settings.webhook_url:
            path = unquote(urlsplit(settings.webhook_url).path)
            routes.router.add_post(path or "/", self._webhook)
        if port == settings.port and settings.public_url:
            assets = Assets(settings.public_url, self._messenger)
            routes.router.add_get("/table/socket", self._socket)
            routes.router.add_get("/table/{name:[^/]*}", assets.handle)
        self._runners.append(runner := web.AppRunner(routes, access_log=None, shutdown_timeout=1))
        await runner.setup()
        await web.TCPSite(runner, settings.host, port, backlog=1024).start()

    async def close(self) -> None:
        for runner in self._runners:
            await runner.cleanup()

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

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if self.sockets is None:
            raise web.HTTPServiceUnavailable
        return await self.sockets.handle(request)
