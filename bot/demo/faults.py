"""Trouble on purpose: for chosen calls, or at random from a seed."""

import asyncio
import contextlib
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus

from bot.demo.calls import Call
from bot.demo.errors import ApiError, too_many_requests
from bot.demo.waiting import PATIENCE, Notifier


@dataclass(eq=False)
class Fault:
    """With an `error` the call is refused. Without, it stalls and then goes on or is cut off."""

    method: str | None = None  # None is any method but getUpdates
    chat_id: int | None = None
    where: Callable[[Call], bool] | None = None
    times: int | None = 1  # None is until cleared
    error: ApiError | None = None
    stall: float | None = 0  # real seconds; None is until cleared, or until the caller gives up
    cut: bool = False
    page: int | None = None  # the status of an HTML page, as from a proxy or a filter
    after: bool = False  # the call takes effect first
    hits: int = 0
    _cleared: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    _notifier: Notifier = field(default_factory=Notifier, repr=False)

    @property
    def spent(self) -> bool:
        return self._cleared.is_set() or (self.times is not None and self.hits >= self.times)

    def clear(self) -> None:
        """Hit no more calls, and let go of those that hang."""
        self._cleared.set()

    async def hit(self, count: int = 1, within: float | None = PATIENCE) -> None:
        """Wait until this many calls have met the fault."""
        await self._notifier.until(
            lambda: self.hits >= count, within, lambda: f"no call met {self}"
        )

    def claims(self, call: Call) -> bool:
        if (
            self.spent
            or (call.method != self.method if self.method else call.method == "getUpdates")
            or self.chat_id not in (None, call.chat_id)
            or (self.where and not self.where(call))
        ):
            return False
        self.hits += 1
        self._notifier.notify()
        return True

    async def hold(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.stall):
                await self._cleared.wait()


def refusal(status: int, description: str | None, retry_after: int | None) -> ApiError:
    if retry_after is not None or status == 429:
        error = too_many_requests(1 if retry_after is None else retry_after)
    else:
        error = ApiError(status, HTTPStatus(status).phrase)
    error.description = description or error.description
    return error


@dataclass
class Chaos:
    """Each rate is a probability: for a call, or for an update."""

    seed: int
    too_many: float = 0  # 429
    server_error: float = 0  # 500, 502 or 504
    lost_before: float = 0  # a time-out with no effect
    lost_after: float = 0  # a time-out after the call took effect
    foreign_page: float = 0  # a page that is not the Bot API's
    unknown_refusal: float = 0
    slow: float = 0  # it takes effect at once, and is confirmed late
    repeat: float = 0  # a confirmed update comes again
    reorder: float = 0  # an update is held back, so that others overtake it
    retry_after: int = 1
    stall: float = 0  # real seconds for which a lost call hangs before its connection is cut
    lateness: float = 0  # real seconds, for a slow confirmation
    hold: float = 0.05  # real seconds for which an update may be held back

    def __post_init__(self) -> None:
        # Two streams, so that the number of calls does not change which updates are hit.
        self._calls = random.Random(f"{self.seed} calls")
        self._updates = random.Random(f"{self.seed} updates")

    def fault(self) -> Fault | None:
        roll = self._calls.random()
        if (roll := roll - self.too_many) < 0:
            return Fault(error=too_many_requests(self.retry_after))
        if (roll := roll - self.server_error) < 0:
            return Fault(error=refusal(self._calls.choice((500, 502, 504)), None, None))
        if (roll := roll - self.foreign_page) < 0:
            return Fault(page=self._calls.choice((200, 401, 403, 404, 502)))
        if (roll := roll - self.unknown_refusal) < 0:
            return Fault(error=refusal(self._calls.choice((400, 403)), "SOMETHING_NEW", None))
        if (roll := roll - self.slow) < 0:
            return Fault(stall=self.lateness, after=True)
        if (roll := roll - self.lost_before) < self.lost_after:
            return Fault(stall=self.stall, cut=True, after=roll >= 0)
        return None

    def repeats(self) -> bool:
        return self._updates.random() < self.repeat

    def delay(self) -> float:
        held = self._updates.random() < self.reorder
        return self._updates.uniform(0, self.hold) if held else 0
