"""Delivery of updates to a webhook, with Telegram's retries."""

import asyncio
import ipaddress
import re
from collections import deque
from collections.abc import Callable
from urllib.parse import urlsplit

import aiohttp

from bot.demo.errors import Json, bad_request
from bot.demo.model.updates import Update, UpdateQueue

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LONGEST_WAIT = 60  # in units of the first wait


def check_webhook(url: str, secret: str | None) -> None:
    """Plain HTTP and any port will do, but nothing is ever sent beyond this machine."""
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        local = host == "localhost" or ipaddress.ip_address(host).is_loopback
        usable = local and parts.scheme in ("http", "https") and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in parts.netloc:
        raise bad_request("bad webhook: the stand-in delivers to loopback URLs only")
    if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
        raise bad_request("secret token contains unallowed characters")


class Webhook:
    def __init__(
        self,
        updates: UpdateQueue,
        now: Callable[[], float],
        url: str,
        secret: str | None,
        connections: int,
        first_wait: float,
    ) -> None:
        self._updates = updates
        self._now = now
        self._url = url
        self._first_wait = first_wait
        self._lanes: dict[str, deque[Update]] = {}
        self._workers: set[asyncio.Task[None]] = set()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={"Content-Type": "application/json"}
            | ({SECRET_HEADER: secret} if secret else {}),
            timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=60),
        )
        self.info: Json = {"url": url, "max_connections": connections}

    def deliver(self, update: Update) -> None:
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            worker = asyncio.create_task(self._drain(update.lane))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        self._lanes[update.lane].append(update)

    async def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)
        await self._session.close()

    async def _drain(self, name: str) -> None:
        lane = self._lanes[name]
        while lane:
            update, wait = lane.popleft(), 0
            while update.expires > self._now() and not await self._post(update):
                await asyncio.sleep(wait * self._first_wait)
                wait = min(max(1, 2 * wait), LONGEST_WAIT)
            self._updates.confirm(update)
        del self._lanes[name]

    async def _post(self, update: Update) -> bool:
        try:
            post = self._session.post(self._url, data=update.wire(), allow_redirects=False)
            async with post as response:
                await response.read()
                if 200 <= response.status < 300:
                    return True
                error = f"Wrong response from the webhook: {response.status} {response.reason}"
        except TimeoutError:
            error = "Read timeout expired"
        except aiohttp.ClientError:
            error = "Connection refused"
        self.info |= {"last_error_date": int(self._now()), "last_error_message": error}
        return False
