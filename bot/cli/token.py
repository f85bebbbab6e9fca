"""Trying a token, and asking for one."""

import asyncio
import getpass
from dataclasses import replace
from typing import NamedTuple

from bot.chat.api.client import make_bot
from bot.chat.api.errors import BAD_TOKEN, InvalidToken, TelegramError
from bot.cli import Failure
from bot.cli.questions import at_a_terminal, hosts_translator
from bot.config.env_file import save_setting
from bot.config.proxies import proxy_for
from bot.config.settings import ENV_FILE, TOKEN, Settings

NO_TOKEN = "BOT_TOKEN is not set: get a token from @BotFather and put BOT_TOKEN=… in .env"


class Account(NamedTuple):
    id: int
    username: str
    has_main_app: bool


class BadToken(Failure):
    pass


async def try_token(settings: Settings) -> Account:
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
    return Account(bot.id, bot.username, bool(bot.bot.has_main_web_app))


def ask_for_token(settings: Settings) -> str:
    if not at_a_terminal():
        misnamed = ENV_FILE.with_name(".env.txt").exists()
        raise Failure(NO_TOKEN + (" (rename .env.txt to .env)" if misnamed else ""))
    _ = hosts_translator(settings)
    steps = _(
        "Rhum needs a bot of your own. Making one takes a minute:\n\n"
        "  1. In Telegram, open https://t.me/BotFather and send /newbot\n"
        '  2. Give the bot a name, then a username that ends in "bot"\n'
        "  3. BotFather answers with a token, like 123456789:AAH…  Copy it."
    )
    print(steps, end="\n\n")
    prompt = _("Paste the token (it stays hidden), then Enter:")
    for _try in range(5):
        try:
            found = TOKEN.search(getpass.getpass(f"{prompt} "))
        except EOFError:
            break
        if found is None:
            print(_("That is not a token. It has digits, a colon, then letters."))
            continue
        try:
            username = asyncio.run(try_token(replace(settings, bot_token=found[0]))).username
        except BadToken:
            print(_("Telegram does not know that token. Copy it again, whole."))
            continue
        save_setting(ENV_FILE, "BOT_TOKEN", found[0])
        print(
            _("That is @{bot}. Its token is saved in .env, which only you can read.", bot=username)
        )
        return found[0]
    raise Failure(NO_TOKEN)
