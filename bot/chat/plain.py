"""The calls that every tap makes, with plain data in and out.

The library's method for each would build objects that cost more than the rest of the call.
It still makes the request, and turns Telegram's refusals into its errors.
"""

from typing import Any

from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken


async def call(bot: Bot, method: str, params: dict[str, Any], seconds: float | None = None) -> Any:
    try:
        # The library drops the underscore. Without it, it warns each time that it has a method.
        return await bot.do_api_request(f"{method}_", params, read_timeout=seconds)
    except EndPointNotFound:
        # The library's guess for any 401 or 404. These methods exist, so it is the token.
        raise InvalidToken from None
