"""Whether updates are getting through. While they are not, turn clocks stand still."""

import logging
from math import inf

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.chat.api.errors import BAD_TOKEN, SettingsRejected, wait_after
from bot.service.service import Service

OUTAGE = 3  # failures in a row: one dropped connection is no outage
_UNREACHABLE = "cannot reach Telegram; turn clocks stand still until it answers"
_UNDELIVERED = "Telegram cannot reach WEBHOOK_URL; turn clocks stand still until it can"
_SECOND_COPY = "another copy of the bot is running with this token: stop one of them"
log = logging.getLogger(__name__)


class Connection:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._complaint = ""
        self.failures = 0  # in a row
        self.second_copy_at = -inf

    @property
    def working(self) -> bool:
        return self.failures < OUTAGE

    def succeeded(self) -> None:
        if self._complaint in (_UNREACHABLE, _UNDELIVERED):
            log.info("Telegram can be reached again")
            self._complaint = ""
        self.failures = 0
        self._service.time.hold("telegram", False)

    def undelivered(self, reason: str) -> None:
        """Telegram answers, but cannot get its updates to the webhook."""
        if self._complaint != _UNDELIVERED:
            log.warning("%s (%s)", _UNDELIVERED, reason)
        self._complaint, self.failures = _UNDELIVERED, max(self.failures, OUTAGE)
        self._service.time.hold("telegram", True)

    async def failed(self, error: TelegramError) -> None:
        """Note a failed call, and sleep until it is time to try again."""
        if isinstance(error, InvalidToken):
            raise SettingsRejected(BAD_TOKEN) from None
        self._service.time.hold("telegram", True)
        if isinstance(error, Conflict):
            self.second_copy_at = self._service.clock.now()
        complaint = _SECOND_COPY if isinstance(error, Conflict) else _UNREACHABLE
        if complaint != self._complaint and not isinstance(error, RetryAfter):
            log.warning("%s (%s)", complaint, error.message)
            self._complaint = complaint
        wait = 5 if isinstance(error, Conflict) else wait_after(error, self.failures, longest=10)
        self.failures += 1
        await self._service.clock.sleep(wait)
