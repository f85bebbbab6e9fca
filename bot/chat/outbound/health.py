"""Whether messages are going out. Each outage is logged once."""

import logging

from bot.service.clock import Clock
from bot.table.people import Key

GRACE = 30  # seconds in which every call fails, before that counts as an outage
log = logging.getLogger(__name__)


class SendHealth:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failing_since: float | None = None
        self._logged = False
        self._unreadable: set[Key] = set()

    @property
    def sending(self) -> bool:
        return self._failing_since is None or self._clock.now() - self._failing_since < GRACE

    @property
    def reading(self) -> bool:
        return not self._unreadable

    def failed(self, reason: str) -> None:
        if self._failing_since is None:
            self._failing_since = self._clock.now()
        if not self.sending and not self._logged:
            self._logged = True
            log.warning(
                "cannot send to Telegram (%s); the clocks of those who wait stand still", reason
            )

    def answered(self) -> None:
        if self._logged:
            log.info("messages are going out again")
        self._failing_since, self._logged = None, False

    def cannot_read(self, chat: Key, error: Exception) -> None:
        if self.reading:
            log.error("messages cannot be sent: %s", error)
        self._unreadable.add(chat)

    def can_read(self, chat: Key) -> None:
        self._unreadable.discard(chat)
