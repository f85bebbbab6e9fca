"""What Telegram gives a Mini App, to prove who has opened it."""

import hashlib
import hmac
import json
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from bot.demo.errors import Json


def init_data(user: Json, token: str, date: float, link: Mapping[str, str] | None = None) -> str:
    """`link` has the fields of a launch by a link, which come in place of a button's query."""
    fields = {
        **(link or {"query_id": f"stand-in-{user['id']}"}),
        "user": json.dumps(user, ensure_ascii=False, separators=(",", ":")),
        "auth_date": str(int(date)),
        "signature": "none-that-Telegram-would-know",
    }
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    lines = "\n".join(sorted(map("=".join, fields.items())))
    signed = fields | {"hash": hmac.new(key, lines.encode(), hashlib.sha256).hexdigest()}
    return urlencode(signed, quote_via=quote)
