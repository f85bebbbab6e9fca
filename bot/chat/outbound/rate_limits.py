"""Keeping inside Telegram's rates: for each chat, and for the bot as a whole."""

import asyncio
from collections import deque
from typing import Literal

from bot.service.clock import Clock

GROUP_CALLS, MINUTE = 18, 60.0
# Past this many calls in a minute, a group's edits are spaced out, so that the table slows
# down instead of stopping, and a score sheet still finds room.
GROUP_BURST, GROUP_GAP = 10, 4.0
REPLY_CALLS = 6  # a minute, once the burst is used: the rest is the table's
PRIVATE_BURST = 8
ALL_CALLS, SECOND = 30, 1.05

Purpose = Literal["notice", "reply", "screen"]


class ChatRateLimiter:
    __slots__ = ("_calls", "_full_at", "_limits", "_replies", "blocked_until")

    def __init__(self, limits: bool) -> None:
        self._limits = limits
        self._calls: list[float] = []
        self._replies: list[float] = []
        self._full_at = float("-inf")  # when a private chat's burst is whole again
        self.blocked_until = float("-inf")

    def ready_at(self, group: bool, purpose: Purpose) -> float:
        if not self._limits:
            return self.blocked_until
        if not group:
            return max(self.blocked_until, self._full_at - (PRIVATE_BURST - 1))
        calls = self._calls
        ready, calm = _room(calls, GROUP_CALLS), _room(calls, GROUP_BURST)
        if purpose == "screen" and calls:
            ready = max(ready, min(calm, calls[-1] + GROUP_GAP))
        elif purpose == "reply":
            ready = max(ready, min(calm, _room(self._replies, REPLY_CALLS)))
        return max(self.blocked_until, ready)

    def spend(self, group: bool, purpose: Purpose, now: float) -> None:
        if not group:
            self._full_at = max(self._full_at, now) + 1
            return
        self._calls = [*self._calls[1 - GROUP_CALLS :], now]
        if purpose == "reply":
            self._replies = [*self._replies[1 - REPLY_CALLS :], now]


def _room(calls: list[float], most: int) -> float:
    """From when one more call leaves at most `most` in any minute."""
    return calls[-most] + MINUTE + 0.5 if len(calls) >= most else float("-inf")


class BotRateLimiter:
    """Chats take the bot's calls in the order in which they ask."""

    def __init__(self, clock: Clock, limits: bool) -> None:
        self._clock, self._limits = clock, limits
        self._calls: deque[float] = deque(maxlen=ALL_CALLS)
        self._line = asyncio.Lock()

    async def take(self) -> bool:
        """Wait for the right to one call. True if there was a wait."""
        if not self._limits:
            return False
        waited = self._line.locked()
        async with self._line:
            while len(self._calls) == ALL_CALLS and self._calls[0] + SECOND > self._clock.now():
                await self._clock.sleep(self._calls[0] + SECOND - self._clock.now())
                waited = True
            self._calls.append(self._clock.now())
        return waited
