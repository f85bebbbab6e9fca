"""`rhum setup`: the questions of a first run, the door, and the main Mini App."""

import argparse
import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from bot.cli import Failure
from bot.cli.questions import at_a_terminal, choose, confirm, hosts_translator
from bot.cli.token import ask_for_token, try_token
from bot.config.env_file import save_setting
from bot.config.settings import ENV_FILE, PAGE_PATH, Settings, load_settings
from bot.i18n.translator import Translator
from bot.screens.admin.main_app import botfather_steps
from bot.screens.wording.text import as_plain
from bot.tunnel import PROVIDERS
from bot.tunnel.provider import Down
from bot.tunnel.tailscale import Tailscale

TABLE_IS_OFF = "The live table is off, so people play with buttons. To turn it on, run: rhum setup"
ASK_EVERY, PATIENCE = 2, 600  # seconds, while the host is in BotFather


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs a terminal, and saves each answer in .env."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not at_a_terminal():
        raise Failure("setup asks questions, so it needs a terminal. Or see .env.example")
    if not settings.bot_token:
        settings = replace(settings, bot_token=ask_for_token(settings))
    _ = hosts_translator(settings)
    try:
        settings = _ask_about_the_door(ask_about_the_table(settings), _)
        print("\n" + _("Saved. It counts from the bot's next start."))
        _offer_the_main_app(settings, _)
    except EOFError:
        raise Failure("there was no answer. Those before it are saved") from None
    return 0


def ask_about_the_table(settings: Settings) -> Settings:
    """Returns the settings that are in force once the answer is saved."""
    _ = hosts_translator(settings)
    if settings.public_url:
        print(_("The card table is on, at {address}", address=settings.live_table_url))
        return settings
    print(
        "",
        _("On the card table, players hold and drag their cards. Without it, they tap buttons."),
        _("Their phones reach this computer through a free tunnel, of which there are two:"),
        _("  1. Cloudflare needs no account. It can see the traffic, with names and cards."),
        _("  2. Tailscale needs an account. It passes the traffic on, and cannot read it."),
        sep="\n",
    )
    if not confirm(_("Turn on the card table?"), settings.uses_tunnel, _):
        return _save(settings, "tunnel", "off", _)
    names = list(PROVIDERS)
    installed = (name for name in names if PROVIDERS[name].find())
    usual = settings.tunnel if settings.uses_tunnel else next(installed, names[0])
    answers = {key: name for n, name in enumerate(names, 1) for key in (str(n), name)}
    question = _("Through which, 1 or 2? [{usual}]", usual=names.index(usual) + 1)
    provider = PROVIDERS[chosen := choose(question, answers, usual, _("Type 1 or 2."))]
    if not provider.find():
        print(
            _("The program {program} is not installed. Get it:", program=provider.program),
            f"  {provider.source()}",
            _("Then start the bot from a new terminal. Until then, people play with buttons."),
            sep="\n",
        )
    return _save(settings, "tunnel", chosen, _)


def _ask_about_the_door(settings: Settings, _: Translator) -> Settings:
    print("\n" + _("With the door closed, the bot asks you before it lets a stranger play."))
    closed = confirm(_("Close the door?"), settings.access == "invited", _)
    return _save(settings, "access", "invited" if closed else "open", _)


def _save(settings: Settings, field: str, value: str, _: Translator) -> Settings:
    save_setting(ENV_FILE, name := field.upper(), value)
    in_force = replace(load_settings(), bot_token=settings.bot_token)
    if getattr(in_force, field) != value:
        print(_("{name} is also set in this terminal's environment, and that wins.", name=name))
    return in_force


def _offer_the_main_app(settings: Settings, _: Translator) -> None:
    if settings.tunnel == "cloudflare":
        print(_("From a group, the table is two taps away. With Tailscale it can be one."))
    if not (address := _lasting_address(settings, _)):
        return
    bot = asyncio.run(try_token(settings))
    if bot.has_main_app:
        print(_("The bot has a main Mini App. In BotFather, its address must be:"), address)
        return
    print("\n" + _("A main Mini App opens the table from a group in one tap."))
    if not confirm(_("Set it up now?"), True, _):
        return
    print(as_plain(botfather_steps(bot.username, address, _)))
    print(_("Waiting for BotFather. Ctrl-C leaves it for later."))
    if _main_app_appears(settings):
        print(_("Done: the bot has a main Mini App."))
    else:
        print("\n" + _("Do it whenever you like: the bot notices by itself."))


def _lasting_address(settings: Settings, _: Translator) -> str:
    if settings.tunnel != "tailscale":
        return settings.live_table_url
    try:
        return f"https://{asyncio.run(Tailscale().machine_name())}{PAGE_PATH}"
    except Down as down:
        print(down, _("Then run rhum setup again, to open the table from groups too."), sep="\n")
        return ""


def _main_app_appears(settings: Settings) -> bool:
    with suppress(KeyboardInterrupt):
        for _ in range(round(PATIENCE / ASK_EVERY)):
            time.sleep(ASK_EVERY)
            with suppress(Failure):
                if asyncio.run(try_token(settings)).has_main_app:
                    return True
    return False
