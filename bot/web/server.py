"""What the bot serves when it has a port: the webhook, the live table, /healthz and /metrics."""

import asyncio
import logging
from functools import partial
from urllib.parse import unquote, urlsplit

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat import metrics
from bot.chat.application import Status
from bot.chat.inbound.webhook import MAX_BODY
from bot.chat.limits import Limits
from bot.config.settings import Settings
from bot.web import open_files
from bot.web.connections import Connections
from bot.web.live_table.assets import Assets, Messenger
from bot.web.live_table.sockets import Sockets

_CLIENTS_FAULTS = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
log = logging.getLogger(__name__)
# aiohttp logs a traceback for each malformed or abandoned request, which anyone can send.
log.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], _CLIENTS_FAULTS)))


class WebServer:
    """The server stays up while the process waits, takes over, or loses its database."""

    def __init__(
        self, status: Status, settings: Settings, messenger: Messenger, limits: Limits
    ) -> None:
        self._status, self._settings, self._messenger = status, settings, messenger
        self._limits, self._connections = limits, Connections(limits, open_files.raise_limit())
        self._runners: list[web.AppRunner] = []
        self._listeners: list[asyncio.Server] = []
        self.sockets: Sockets | None = None  # while the process is the active one

    async def open(self, host: str, port: int) -> None:
        await self._listen(host, port, self._routes(port))

    async def open_for_tunnel(self) -> int:
        """A loopback port of its own, so that a tunnel reaches neither metrics nor the webhook."""
        listener = await self._listen("127.0.0.1", 0, self._live_table_routes(("",)))
        return int(listener.sockets[0].getsockname()[1])

    async def _listen(self, host: str, port: int, routes: list[web.RouteDef]) -> asyncio.Server:
        app = web.Application(client_max_size=MAX_BODY, middlewares=[self._connections.middleware])
        app.add_routes([web.get("/healthz", self._health), *routes])
        runner = web.AppRunner(app, logger=log, access_log=None, shutdown_timeout=1)
        self._runners.append(runner)
        await runner.setup()
        assert runner.server is not None
        self._listeners.append(await self._connections.listen(runner.server, host, port))
        return self._listeners[-1]

    def _routes(self, port: int) -> list[web.RouteDef]:
        settings, routes = self._settings, []
        # A proxied request looks like a local one, so /metrics is kept off a public port.
        if port != settings.port or not settings.port_is_public:
            routes.append(web.get("/metrics", self._metrics))
        if port == settings.port and settings.webhook_url:
            path = unquote(urlsplit(settings.webhook_url).path)
            routes.append(web.post(path or "/", self._webhook))
        if port == settings.port and settings.public_url:
            # A proxy may strip PUBLIC_URL's path, or pass it on.
            has_path = urlsplit(settings.public_url).path
            routes += self._live_table_routes(("", "/{base:.+}") if has_path else ("",))
        return routes

    def _live_table_routes(self, bases: tuple[str, ...]) -> list[web.RouteDef]:
        page = partial(self._page, Assets(self._messenger))
        handlers: dict[str, Handler] = {"/table/socket": self._socket, "/table/{name:.*}": page}
        return [web.get(base + path, handlers[path]) for base in bases for path in handlers]

    async def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for runner in self._runners:
            await runner.cleanup()

    async def _health(self, _: web.Request) -> web.Response:
        app, state = self._status.app, str(self._status.otherwise)
        if app and not (
            await app.service.database_works() and app.scheduler.health.can_read_database
        ):
            state = "no database"
        elif app and not app.connection.working:
            state = "no updates"
        elif app:
            state = "ok" if app.scheduler.health.can_send else "not sending"
        text = f"{state}\n"
        if hit := self._limits.lately():
            text += f"limits hit: {', '.join(hit)}\n"
        return web.Response(text=text, status=200 if state in ("ok", "standby") else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        metrics.ACTIVE.set(self._status.app is not None)
        body = generate_latest(metrics.REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _webhook(self, request: web.Request) -> web.Response:
        if (app := self._status.app) is None:
            raise web.HTTPServiceUnavailable
        return await app.webhook.handle(request)

    async def _page(self, assets: Assets, request: web.Request) -> web.Response:
        app = self._status.app
        address = app.service.mini_app.launch.url if app else self._settings.live_table_url
        return await assets.handle(request, address)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if self.sockets is None:
            raise web.HTTPServiceUnavailable
        return await self.sockets.handle(request, lambda: self._connections.admit(request))
