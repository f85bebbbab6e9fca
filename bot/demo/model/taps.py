"""Taps on buttons, and the bot's answers to them."""

import itertools
from collections import OrderedDict
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from bot.demo.errors import bad_request
from bot.demo.model.accounts import Account
from bot.demo.model.updates import Update
from bot.demo.waiting import PATIENCE, Notifier

ANSWER_WITHIN = 15.0
MAX_ANSWER = 200


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(slots=True, eq=False)
class Tap:
    """Await it for the answer."""

    id: str
    user: Account
    data: str | None
    time: float
    answer: Answer | None = None
    update: Update | None = field(default=None, repr=False)
    notifier: Notifier = field(default_factory=Notifier, repr=False)

    async def answered(self, within: float | None = PATIENCE) -> Answer:
        return await self.notifier.until(
            lambda: self.answer, within, lambda: f"no answer to {self}"
        )

    def __await__(self) -> Generator[Any, None, Answer]:
        return self.answered().__await__()


class Taps:
    """The taps that can still be answered."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._ids = itertools.count(4_000_000_000_000_000_001)
        self._open: OrderedDict[str, Tap] = OrderedDict()

    def open(self, user: Account, data: str) -> Tap:
        now = self._now()
        while self._open and now - next(iter(self._open.values())).time > ANSWER_WITHIN:
            self._open.popitem(last=False)
        tap = Tap(str(next(self._ids)), user, data, now)
        self._open[tap.id] = tap
        return tap

    def answer(self, tap_id: str, answer: Answer) -> Tap:
        tap = self._open.pop(tap_id, None)
        if tap is None or self._now() - tap.time > ANSWER_WITHIN:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        tap.answer = answer
        tap.notifier.notify()
        return tap
