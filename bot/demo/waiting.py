"""Waiting for a change without polling."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Real seconds. Long enough for a busy machine, short enough that a stuck test says so.
PATIENCE = 10.0


class Notifier:
    """Like asyncio.Condition but with no lock, so that plain functions can notify."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def notify(self) -> None:
        """Wake those who are waiting now, and nobody who comes later."""
        self._event.set()
        self._event.clear()

    async def wait(self) -> None:
        await self._event.wait()

    async def until(
        self, check: Callable[[], T | None], within: float | None, complaint: Callable[[], str]
    ) -> T:
        """Return the first true value of `check`, which is tried again after each change."""
        try:
            async with asyncio.timeout(within):
                while not (found := check()):
                    await self.wait()
        except TimeoutError:
            raise TimeoutError(complaint()) from None
        return found
