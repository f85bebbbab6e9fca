"""Telegram's errors, sorted by what has to be done about them."""

import os
from datetime import timedelta
from enum import Enum, auto

# The rest of the bot takes the library's errors from here.
from telegram.error import BadRequest as BadRequest
from telegram.error import ChatMigrated as ChatMigrated
from telegram.error import Conflict as Conflict
from telegram.error import EndPointNotFound as EndPointNotFound
from telegram.error import Forbidden
from telegram.error import InvalidToken as InvalidToken
from telegram.error import RetryAfter as RetryAfter
from telegram.error import TelegramError as TelegramError
from telegram.error import TimedOut as TimedOut

# The library's switch for the coming type of `retry_after`; without it each 429 warns.
os.environ.setdefault("PTB_TIMEDELTA", "1")

BAD_TOKEN = "Telegram rejected BOT_TOKEN: copy it again from @BotFather (/mybots, API Token)"


class SettingsRejected(Exception):
    """Telegram will not work with these settings. The message says what to do."""


class ErrorKind(Enum):
    """The names are the `result` labels of the metrics: rename none."""

    PASSING = auto()  # a temporary failure of the network or of Telegram: try again
    SLOW_DOWN = auto()
    MOVED = auto()
    LOST = auto()  # blocked, deactivated or removed
    MUTED = auto()  # the bot may not write in that chat
    NO_PHOTOS = auto()
    NO_FILES = auto()
    NO_TOPIC = auto()
    UNCHANGED = auto()
    NO_MESSAGE = auto()  # gone, or no longer ours to edit
    UNDELETABLE = auto()
    REJECTED = auto()  # for any other reason


# Phrases in lower case. The first that an error's text holds decides its kind. The server's own
# codes, such as chat_write_forbidden, come untranslated, and no full list of them is published.
_SIGNS = {
    ErrorKind.UNCHANGED: ("message is not modified", "message_not_modified"),
    ErrorKind.LOST: (
        *("chat not found", "was blocked", "user_is_blocked", "deactivated", "was kicked"),
        *("not a member", "can't initiate", "chat was deleted", "channel_private"),
    ),
    ErrorKind.NO_PHOTOS: ("rights to send photos", "send_photos_forbidden"),
    ErrorKind.NO_FILES: ("rights to send documents", "send_docs_forbidden"),
    ErrorKind.MUTED: (
        *("not enough rights", "have no rights", "write_forbidden", "send_plain_forbidden"),
        "chat_restricted",
    ),
    ErrorKind.NO_TOPIC: ("thread not found", "topic_closed", "topic_deleted"),
    ErrorKind.UNDELETABLE: ("can't be deleted", "delete_forbidden"),
    ErrorKind.NO_MESSAGE: (
        *("can't be edited", "in the message to edit", "to edit not found", "to delete not found"),
        *("message_id_invalid", "message not found", "message was deleted"),
    ),
}
_MALFORMED = ("can't parse", "too long", "too_long", "text is empty", "button_data_invalid")
_OF_PICTURES = ("photo", "image", "file", "media")


def _says(error: TelegramError, signs: tuple[str, ...]) -> bool:
    return any(sign in error.message.lower() for sign in signs)


def kind_of(error: TelegramError) -> ErrorKind:
    match error:
        case RetryAfter():
            return ErrorKind.SLOW_DOWN
        case ChatMigrated():
            return ErrorKind.MOVED
        case BadRequest() | Forbidden():
            kinds = (kind for kind, signs in _SIGNS.items() if _says(error, signs))
            return next(kinds, ErrorKind.REJECTED)
    return ErrorKind.PASSING


def is_malformed(error: TelegramError) -> bool:
    """The message itself is wrong, so the same call would fail again."""
    return _says(error, _MALFORMED)


def blames_the_picture(error: TelegramError) -> bool:
    return _says(error, _OF_PICTURES)


def wait_after(error: TelegramError, failures: int, longest: float = 30) -> float:
    """Seconds to wait: what Telegram asked for, else a backoff that doubles with each failure."""
    if not isinstance(error, RetryAfter):
        return float(min(longest, 0.25 * 2 ** min(failures, 12)))
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


def described(error: TelegramError, words: list[str]) -> str:
    """An error as Telegram wrote it. `words` come from `recording_refusals`."""
    return words[-1] if words else f"no answer: {error.message}"
