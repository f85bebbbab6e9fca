"""`rhum run`: the bot."""

import argparse
from dataclasses import replace

from bot.cli.signals import until_stopped
from bot.cli.token import ask_for_token
from bot.host import Host
from bot.logs import start_logging
from bot.screens.links import group_link
from bot.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment, else from .env: see .env.example."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.bot_token:
        settings = replace(settings, bot_token=ask_for_token(settings.telegram_api_url))
    start_logging(settings.log_level, settings.secrets)

    def announce(username: str) -> None:
        print(f"@{username} is running. Ctrl-C stops it.")
        print(f"Add it to a group: {group_link(username)}")

    return until_stopped(Host(settings).run(announce))
