"""Waiting for a change without polling."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Real seconds. Long enough for a busy machine, short enough that a stuck test says so.
PATIENCE = 10.0


class Notifier:
    """Wakes whoever is waiting, and costs next to nothing when nobody is."""

    __slots__ = ("_waiters",)

    def __init__(self) -> None:
        self._waiters: set[asyncio.Future[None]] = set()

    def notify(self) -> None:
        while self._waiters:
            waiter = self._waiters.pop()
            if not waiter.done():
                waiter.set_result(None)

    async def wait(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        try:
            await waiter
        finally:
            self._waiters.discard(waiter)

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
