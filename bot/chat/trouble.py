"""Telegram's errors, sorted by what has to be done about them."""

import os
from datetime import timedelta
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

# The library's switch for the coming type of `retry_after`; without it each 429 warns.
os.environ.setdefault("PTB_TIMEDELTA", "1")


class Trouble(Enum):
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
    ("message is not modified", Trouble.UNCHANGED),
    ("chat not found", Trouble.LOST),
    ("rights to send photos", Trouble.NO_PHOTOS),
    ("not enough rights", Trouble.MUTED),
    ("have no rights", Trouble.MUTED),
    ("thread not found", Trouble.NO_TOPIC),
    ("topic_closed", Trouble.NO_TOPIC),
    ("topic_deleted", Trouble.NO_TOPIC),
    ("can't be deleted", Trouble.UNDELETABLE),
    ("can't be edited", Trouble.NO_MESSAGE),
    ("in the message to edit", Trouble.NO_MESSAGE),
    ("to edit not found", Trouble.NO_MESSAGE),
    ("to delete not found", Trouble.NO_MESSAGE),
)


def trouble_of(error: TelegramError) -> Trouble:
    match error:
        case RetryAfter():
            return Trouble.SLOW_DOWN
        case ChatMigrated():
            return Trouble.MOVED
        case Forbidden():
            return Trouble.LOST
        case BadRequest():
            text = error.message.lower()
            return next((kind for sign, kind in _BAD_REQUESTS if sign in text), Trouble.REJECTED)
    return Trouble.PASSING


def wait_after(error: TelegramError, failures: int, longest: float = 30) -> float:
    """What Telegram asked for; else a wait that doubles with each failure in a row."""
    if not isinstance(error, RetryAfter):
        return float(min(longest, 0.25 * 2 ** min(failures, 12)))
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked
