"""The calls that every tap makes, with plain data in and out.

The library's method for each would build objects that cost more than the rest of the call.
It still makes the request, and turns Telegram's refusals into its errors.
"""

import warnings
from typing import Any

from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken
from telegram.warnings import PTBUserWarning

warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of", PTBUserWarning)


async def call(bot: Bot, method: str, params: dict[str, Any], seconds: float | None = None) -> Any:
    try:
        return await bot.do_api_request(method, params, read_timeout=seconds)
    except EndPointNotFound:
        # The library's guess for any 401 or 404. These methods exist, so it is the token.
        raise InvalidToken from None
