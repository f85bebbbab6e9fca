"""Trying a token, and asking for one."""

import asyncio
import getpass
import sys
from dataclasses import replace

from bot.chat.api.client import make_bot
from bot.chat.api.errors import BAD_TOKEN, InvalidToken, TelegramError
from bot.cli import Failure
from bot.config.env_file import save_setting
from bot.config.proxies import proxy_for
from bot.config.settings import ENV_FILE, TOKEN, Settings
from storage.startup import Owner

NO_TOKEN = "BOT_TOKEN is not set: get a token from @BotFather and put BOT_TOKEN=… in .env"
_STEPS = """\
Rhum needs a bot of your own. Making one takes a minute:

  1. In Telegram, open https://t.me/BotFather and send /newbot
  2. Give the bot a name, then a username that ends in "bot"
  3. BotFather answers with a token, like 123456789:AAH…  Copy it.
"""


class BadToken(Failure):
    pass


async def try_token(settings: Settings) -> Owner:
    bot, request = make_bot(settings.bot_token, settings.telegram_api_url, proxy_for(settings))
    try:
        await bot.initialize()
    except InvalidToken:
        raise BadToken(BAD_TOKEN) from None
    except TelegramError as error:
        raise Failure(
            f"cannot reach Telegram ({error.message}): "
            "check the network, any proxy and TELEGRAM_API_URL"
        ) from None
    finally:
        await request.shutdown()
    return Owner(bot.id, bot.username)


def ask_for_token(settings: Settings) -> str:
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
            username = asyncio.run(try_token(replace(settings, bot_token=found[0]))).username
        except BadToken:
            print("Telegram does not know that token. Copy it again, whole.")
            continue
        save_setting(ENV_FILE, "BOT_TOKEN", found[0])
        print(f"That is @{username}. Its token is saved in {ENV_FILE}, which only you can read.")
        return found[0]
    raise Failure(NO_TOKEN)
