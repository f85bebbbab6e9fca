"""The Open table button. Telegram refuses a whole message for an address that it dislikes."""

import logging
from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeVar

from telegram.error import BadRequest

from bot.chat.api.errors import ErrorKind, kind_of
from bot.screens.chat.screen import Screen
from bot.service.clock import Clock
from bot.table.people import MINUTE

T = TypeVar("T")
STRIKES, LEFT_OFF = 3, 10 * MINUTE
log = logging.getLogger(__name__)


class AppButton:
    """Telegram's error text is unknown, so the button is blamed if a retry without it works."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._strikes, self._off_until = clock, 0, -inf

    @property
    def refused(self) -> bool:
        return self._strikes >= STRIKES

    async def with_or_without(self, screen: Screen, call: Callable[[Screen], Awaitable[T]]) -> T:
        rows = [row for row in screen.keyboard if not row[0].web_app]
        if len(rows) == len(screen.keyboard):
            return await call(screen)
        without = screen._replace(keyboard=rows)
        if self._clock.now() < self._off_until:
            return await call(without)
        try:
            result = await call(screen)
        except BadRequest as error:
            if kind_of(error) is not ErrorKind.REJECTED:
                raise
            result = await call(without)
            log.warning("Telegram refused Open table, so check PUBLIC_URL: %s", error.message)
            self._strikes += 1
            if self.refused:
                self._off_until = self._clock.now() + LEFT_OFF
        else:
            self._strikes = 0
        return result
