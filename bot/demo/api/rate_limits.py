"""Telegram's rates for sends and edits, which share one budget."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from bot.demo.errors import too_many_requests

GROUP_PER_MINUTE = 20
ALL_PER_SECOND = 30
# Telegram says only that "short bursts" may pass one a second in a chat. This is our guess.
CHAT_BURST = 10


class _Bucket:
    __slots__ = ("_full_at", "_interval", "_slack")

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._full_at = -math.inf

    def wait(self, now: float) -> float:
        return self._full_at - self._slack - now

    def spend(self, now: float) -> None:
        self._full_at = max(self._full_at, now) + self._interval


class RateLimits:
    def __init__(self, now: Callable[[], float], enabled: bool) -> None:
        self.enabled = enabled
        self._now = now
        self._all = _Bucket(ALL_PER_SECOND, ALL_PER_SECOND)
        self._chats: dict[int, _Bucket] = defaultdict(lambda: _Bucket(1, CHAT_BURST))
        self._groups: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_PER_MINUTE))

    def spend(self, chat_id: int) -> None:
        """Count one call, or refuse it with the wait after which it would pass."""
        if not self.enabled:
            return
        now, chat = self._now(), self._chats[chat_id]
        wait = max(self._all.wait(now), chat.wait(now))
        if chat_id < 0 and len(recent := self._groups[chat_id]) == GROUP_PER_MINUTE:
            wait = max(wait, recent[0] + 60 - now)
        if wait > 0.001:  # sums of thirtieths are not exact
            raise too_many_requests(math.ceil(wait))
        self._all.spend(now)
        chat.spend(now)
        if chat_id < 0:
            self._groups[chat_id].append(now)
