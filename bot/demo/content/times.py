"""The times that a message may hold, which each reader's app words for itself."""

import re

from bot.demo.errors import bad_request

_FORMAT = re.compile(r"[rR]|[wWdDtT]*")


def read_unix(text: str) -> int | None:
    """None if it is not a date that Telegram can keep: a positive number of 32 bits."""
    return int(text) if re.fullmatch(r"[0-9]{1,10}", text) and 0 < int(text) < 2**31 else None


def read_format(text: str) -> str | None:
    """In its documented form, `r|w?[dD]?[tT]?`. Telegram takes any order, and short beats long."""
    if not _FORMAT.fullmatch(text):
        raise bad_request("can't parse entities: Invalid date format used")
    letters = text.replace("R", "r").replace("W", "w")
    parts = (next((c for c in part if c in letters), "") for part in ("r", "w", "dD", "tT"))
    return "".join(parts) or None
