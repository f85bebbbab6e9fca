"""Telegram's errors, sorted by what has to be done about them."""

import os
from datetime import timedelta
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

# The library's switch for the coming type of `retry_after`; without it each 429 warns.
os.environ.setdefault("PTB_TIMEDELTA", "1")

BAD_TOKEN = "Telegram rejected BOT_TOKEN: copy it again from @BotFather (/mybots, API Token)"


class SettingsRejected(Exception):
    """Telegram will not work with these settings. The message says what to do."""


class ErrorKind(Enum):
    """The names are the `result` labels of the metrics: rename none."""

    PASSING = auto()  # the network, or Telegram itself: try again
    SLOW_DOWN = auto()
    MOVED = auto()
    LOST = auto()  # blocked, deactivated or removed
    MUTED = auto()
    NO_PHOTOS = auto()
    NO_TOPIC = auto()
    UNCHANGED = auto()
    NO_MESSAGE = auto()  # gone, or no longer ours to edit
    UNDELETABLE = auto()
    REJECTED = auto()  # the same call would fail again


_BAD_REQUESTS = (
    ("message is not modified", ErrorKind.UNCHANGED),
    ("chat not found", ErrorKind.LOST),
    ("rights to send photos", ErrorKind.NO_PHOTOS),
    ("not enough rights", ErrorKind.MUTED),
    ("have no rights", ErrorKind.MUTED),
    ("thread not found", ErrorKind.NO_TOPIC),
    ("topic_closed", ErrorKind.NO_TOPIC),
    ("topic_deleted", ErrorKind.NO_TOPIC),
    ("can't be deleted", ErrorKind.UNDELETABLE),
    ("can't be edited", ErrorKind.NO_MESSAGE),
    ("in the message to edit", ErrorKind.NO_MESSAGE),
    ("to edit not found", ErrorKind.NO_MESSAGE),
    ("to delete not found", ErrorKind.NO_MESSAGE),
)


def kind_of(error: TelegramError) -> ErrorKind:
    match error:
        case RetryAfter():
            return ErrorKind.SLOW_DOWN
        case ChatMigrated():
            return ErrorKind.MOVED
        case Forbidden():
            return ErrorKind.LOST
        case BadRequest():
            text = error.message.lower()
            return next((kind for sign, kind in _BAD_REQUESTS if sign in text), ErrorKind.REJECTED)
    return ErrorKind.PASSING


def wait_after(error: TelegramError, failures: int, longest: float = 30) -> float:
    """What Telegram asked for; else a wait that doubles with each failure in a row."""
    if not isinstance(error, RetryAfter):
        return float(min(longest, 0.25 * 2 ** min(failures, 12)))
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked
