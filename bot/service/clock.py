"""Time: the machine's, which tests replace, and the game's, which skips the bot's downtime."""

import asyncio
import time
from typing import Any, Protocol

LONGEST_GAP = 3  # seconds


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that only go forward."""

    def date(self) -> float:
        """Unix time."""

    async def sleep(self, seconds: float) -> None: ...


async def wait_at_most(clock: Clock, seconds: float, work: asyncio.Future[Any]) -> None:
    """As `asyncio.wait` with a timeout, but by this clock. The work is left running."""
    timer = asyncio.create_task(clock.sleep(seconds))
    try:
        await asyncio.wait([work, timer], return_when=asyncio.FIRST_COMPLETED)
    finally:
        timer.cancel()


class SystemClock:
    """The machine's clock. The bot reads it every second, so a long gap is a frozen process."""

    def __init__(self) -> None:
        self._now = self._last_read = time.monotonic()

    def now(self) -> float:
        read = time.monotonic()
        gap, self._last_read = read - self._last_read, read
        self._now += min(gap, LONGEST_GAP)
        return self._now

    def date(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class GameTime:
    """Seconds for which the bot has been up and within reach of its players.

    Deadlines are stored in this time, so after an outage none has to be moved.
    """

    def __init__(self, clock: Clock, stored: float) -> None:
        self.clock, self._counted, self._since = clock, stored, clock.now()
        self._outages: set[str] = set()

    def now(self) -> float:
        return self._counted + (0 if self._outages else self.clock.now() - self._since)

    @property
    def held(self) -> bool:
        return bool(self._outages)

    def epoch(self) -> float:
        """What to add to a game time for its Unix time, unless there is an outage before it."""
        return self.clock.date() - self.now()

    def hold(self, outage: str, held: bool) -> None:
        """Begin or end a named outage. Game time stands still while any lasts."""
        if held != (outage in self._outages):
            self._counted, self._since = self.now(), self.clock.now()
            self._outages ^= {outage}
