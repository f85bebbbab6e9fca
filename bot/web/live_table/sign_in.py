"""Who has opened a page: the check of the initData that Telegram signs for it."""

import hmac
import logging
from collections.abc import Callable
from urllib.parse import parse_qsl

import msgspec

from bot.chat.api.updates import Id
from bot.i18n import known_language
from bot.table.people import DAY, MINUTE, STRANGER, Person

# Telegram Desktop reuses an initData for almost a day, and an open page never gets a new one.
MOST_AGE = 2 * DAY
NOTICEABLY_SLOW = 5 * MINUTE
log = logging.getLogger(__name__)


class _User(msgspec.Struct):
    id: Id
    first_name: str = ""
    language_code: str | None = None
    allows_write_to_pm: bool = False


class SignIn:
    def __init__(self, token: str, date: Callable[[], float]) -> None:
        self._key, self._date = hmac.digest(b"WebAppData", token.encode(), "sha256"), date
        self._warned: set[str] = set()

    def visitor(self, init_data: str) -> Person | None:
        """Whom an initData names, as a stand-in. None if it is forged, stale, or another bot's."""
        try:
            fields = dict(parse_qsl(init_data, keep_blank_values=True))
            given = bytes.fromhex(fields.pop("hash"))
            text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
            if not hmac.compare_digest(hmac.digest(self._key, text.encode(), "sha256"), given):
                return None
            age = self._date() - int(fields["auth_date"])
            user = msgspec.json.decode(fields["user"], type=_User)
        except (KeyError, ValueError, msgspec.DecodeError):
            return None
        if age > MOST_AGE:
            self._warn_once(
                "a live table was refused as %d days old. "
                "If it had just been opened, this machine's clock is fast",
                age / DAY,
            )
            return None
        # Telegram has signed the date, so one in the future is the fault of this machine alone.
        if -age > NOTICEABLY_SLOW:
            self._warn_once("this machine's clock is %d minutes behind Telegram's", -age / MINUTE)
        return Person(
            key=STRANGER,
            chat_id=user.id,
            name=user.first_name,
            spoken=known_language(user.language_code),
            reachable=user.allows_write_to_pm,
        )

    def _warn_once(self, line: str, figure: float) -> None:
        if line not in self._warned:
            self._warned.add(line)
            log.warning(line, round(figure))
