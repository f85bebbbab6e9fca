"""Who has opened the page, by the `initData` that Telegram signs."""

import hmac
from urllib.parse import parse_qsl

import msgspec

from bot.chat.api.updates import Id
from bot.table.people import DAY, MINUTE

# Telegram Desktop reuses an initData for almost a day, and an open page never gets a new one.
MOST_AGE = 2 * DAY
CLOCK_SKEW = 10 * MINUTE


class _User(msgspec.Struct):
    id: Id


def signed_in(init_data: str, token: str, date: float) -> int | None:
    """The person's Telegram id. None if the initData is forged, stale, or another bot's."""
    try:
        fields = dict(parse_qsl(init_data, keep_blank_values=True))
        given = fields.pop("hash")
        text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        if not hmac.compare_digest(hmac.digest(key, text.encode(), "sha256"), bytes.fromhex(given)):
            return None
        fresh = -CLOCK_SKEW <= date - int(fields["auth_date"]) <= MOST_AGE
        return msgspec.json.decode(fields["user"], type=_User).id if fresh else None
    except (KeyError, ValueError, msgspec.DecodeError):
        return None
