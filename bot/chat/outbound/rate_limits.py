"""Keeping inside Telegram's rates: for each chat, and for the bot as a whole."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable
from enum import IntEnum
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
    """The earliest time at which one more call leaves at most `most` in any minute."""
    return calls[-most] + MINUTE + 0.5 if len(calls) >= most else float("-inf")


class Priority(IntEnum):
    """The order in which the bot's calls are spent."""

    ANSWER = 0  # a player's turn or cut, and what follows their own tap or command
    LASTING = 1  # score sheets, other notices, and the group's table
    WAITING = 2  # a waiting player's view
    BULK = 3  # deletions, invitations, announcements, and answers to strangers
    ONLOOKERS = 4  # the group's table, while all its players are at the live table


# A priority may call while the last second holds fewer calls than its ceiling.
# The onlookers' is low because each call draws a picture, which would slow the live tables.
_CEILING = dict(
    zip(Priority, (ALL_CALLS, ALL_CALLS - 2, ALL_CALLS - 6, ALL_CALLS - 8, 3), strict=True)
)
# So that no priority starves, each gets a call once it has been passed over this often.
_PATIENCE = dict(zip(Priority, (0, 9, 29, 59, 19), strict=True))


class Ticket:
    """A place in line for one call."""

    def __init__(self, priority: Priority, wake: Callable[[], None]) -> None:
        self.priority, self.wake, self.granted = priority, wake, False


class BotRateLimiter:
    """Shares out the bot's calls: by priority, and within one in the order of asking."""

    def __init__(self, clock: Clock, limits: bool) -> None:
        self._clock, self._limits = clock, limits
        self._calls: deque[float] = deque()
        self._last_minute: deque[float] = deque(maxlen=round(ALL_CALLS * MINUTE))
        self._lines: dict[Priority, OrderedDict[Ticket, None]] = {
            p: OrderedDict() for p in Priority
        }
        self._passed_over = dict.fromkeys(Priority, 0)
        self._in_line = asyncio.Event()

    def ask(self, priority: Priority, wake: Callable[[], None]) -> Ticket:
        """Get in line for a call. `wake` is called when it is granted, unless that is at once."""
        ticket = Ticket(priority, wake)
        ahead = any(self._lines[other] for other in Priority if other <= priority)
        if not self._limits or (not ahead and self._recent() < _CEILING[priority]):
            self._grant(ticket)
        else:
            self._lines[priority][ticket] = None
            self._in_line.set()
        return ticket

    @property
    def used(self) -> float:
        """The share of the limit that the last minute's calls took."""
        since = self._clock.now() - MINUTE
        return sum(call > since for call in self._last_minute) / (ALL_CALLS * MINUTE)

    def withdraw(self, ticket: Ticket) -> None:
        self._lines[ticket.priority].pop(ticket, None)

    async def run(self) -> None:
        while True:
            await self._in_line.wait()
            while (priority := self._next()) is not None:
                ticket, _ = self._lines[priority].popitem(last=False)
                self._grant(ticket)
                ticket.wake()
            if any(self._lines.values()):
                await self._clock.sleep(max(0.001, self._calls[0] + SECOND - self._clock.now()))
            else:
                self._in_line.clear()

    def _recent(self) -> int:
        while self._calls and self._calls[0] + SECOND <= self._clock.now() + 1e-6:
            self._calls.popleft()
        return len(self._calls)

    def _next(self) -> Priority | None:
        recent, waiting = self._recent(), [p for p in Priority if self._lines[p]]
        if not waiting or recent >= ALL_CALLS:
            return None
        starved = (p for p in waiting[::-1] if self._passed_over[p] >= _PATIENCE[p])
        return next(starved, waiting[0] if recent < _CEILING[waiting[0]] else None)

    def _grant(self, ticket: Ticket) -> None:
        ticket.granted = True
        self._last_minute.append(self._clock.now())
        if self._limits:
            self._calls.append(self._clock.now())
            for priority, line in self._lines.items():
                waited = bool(line) and priority != ticket.priority
                self._passed_over[priority] = self._passed_over[priority] + 1 if waited else 0
