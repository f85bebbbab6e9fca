"""Which limits on waiting were hit lately: for the log, /healthz, the metrics and the owners."""

import logging
from collections import deque
from typing import Literal

from bot.chat import metrics
from bot.service.clock import Clock
from bot.table.people import MINUTE

Limit = Literal["review", "slow_request", "sign_in", "slow_reader", "strangers", "open_files"]

LATELY = 10 * MINUTE
OFTEN = 20  # times within LATELY
_LINES: dict[Limit, str] = {
    "review": "the review's process hung or died, and is replaced",
    "slow_request": "connections that do not finish a request in time are being closed",
    "sign_in": "sockets that do not sign in are being closed",
    "slow_reader": "pages that do not read are being dropped",
    "strangers": "too many connections have not signed in, so the oldest give way",
    "open_files": "there are no files left for more connections: raise the hard limit (ulimit -Hn)",
}
log = logging.getLogger(__name__)


class Limits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._hits = {limit: deque[float](maxlen=OFTEN) for limit in _LINES}
        for limit in _LINES:
            metrics.LIMITS.labels(limit)  # export a 0, or Prometheus misses the first increase

    def hit(self, limit: Limit) -> None:
        if not self._count(limit):
            log.warning("limit hit (%s): %s", limit, _LINES[limit])
        self._hits[limit].append(self._clock.now())
        metrics.LIMITS.labels(limit).inc()

    def lately(self) -> list[Limit]:
        return [limit for limit in _LINES if self._count(limit)]

    @property
    def connections_need_alert(self) -> bool:
        """Whether connections merit an alert. Any public port meets a few slow ones."""
        slow = self._count("slow_request") + self._count("sign_in") + self._count("slow_reader")
        return slow >= OFTEN or bool(self._count("strangers") or self._count("open_files"))

    def _count(self, limit: Limit) -> int:
        since = self._clock.now() - LATELY
        return sum(moment > since for moment in self._hits[limit])
