"""Time: the machine's, which tests replace, and the game's, which skips the bot's downtime."""

import asyncio
import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Seconds that only go forward."""

    def date(self) -> float:
        """Unix time."""

    async def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> float:
        return time.monotonic()

    def date(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class GameTime:
    """Seconds for which the bot has been up and within reach of its players.

    Deadlines are stored in this time, so after an outage none has to be moved.
    """

    def __init__(self, clock: Clock, stored: float) -> None:
        self._clock, self._counted, self._since = clock, stored, clock.now()
        self._troubles: set[str] = set()

    def now(self) -> float:
        return self._counted + (0 if self._troubles else self._clock.now() - self._since)

    def hold(self, trouble: str, held: bool) -> None:
        """Stand still for as long as any trouble lasts."""
        if held != (trouble in self._troubles):
            self._counted, self._since = self.now(), self._clock.now()
            self._troubles ^= {trouble}
