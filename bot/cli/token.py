"""Trying a token, and asking for one."""

import asyncio
import getpass
import sys

from telegram.error import InvalidToken, TelegramError

from bot.chat.api.client import make_bot
from bot.chat.api.errors import BAD_TOKEN
from bot.cli.failure import Failure
from bot.env_file import save_setting
from bot.settings import ENV_FILE, TOKEN

NO_TOKEN = "BOT_TOKEN is not set: get a token from @BotFather and put BOT_TOKEN=… in .env"
_STEPS = """\
Rhum needs a bot of your own. Making one takes a minute:

  1. In Telegram, open https://t.me/BotFather and send /newbot
  2. Give the bot a name, then a username that ends in "bot"
  3. BotFather answers with a token, like 123456789:AAH…  Copy it.
"""


class BadToken(Failure):
    pass


async def try_token(token: str, api_url: str) -> str:
    """The bot's username."""
    bot, request = make_bot(token, api_url)
    try:
        await bot.initialize()
    except InvalidToken:
        raise BadToken(BAD_TOKEN) from None
    except TelegramError:
        raise Failure("cannot reach Telegram: check the network and TELEGRAM_API_URL") from None
    finally:
        await request.shutdown()
    return bot.username


def ask_for_token(api_url: str) -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        misnamed = ENV_FILE.with_name(".env.txt").exists()
        raise Failure(NO_TOKEN + (" (rename .env.txt to .env)" if misnamed else ""))
    print(_STEPS)
    for _ in range(5):
        try:
            found = TOKEN.search(getpass.getpass("Paste the token (it stays hidden), then Enter: "))
        except EOFError:
            break
        if found is None:
            print("That is not a token. It has digits, a colon, then letters.")
            continue
        try:
            username = asyncio.run(try_token(found[0], api_url))
        except BadToken:
            print("Telegram does not know that token. Copy it again, whole.")
            continue
        save_setting(ENV_FILE, "BOT_TOKEN", found[0])
        print(f"That is @{username}. Its token is saved in {ENV_FILE}, which only you can read.")
        return found[0]
    raise Failure(NO_TOKEN)
