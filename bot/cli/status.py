"""`rhum status`: the figures of /admin, beside a running bot or a stopped one."""

import argparse
import asyncio
import time

from bot.cli.database import existing_database
from bot.config.settings import Settings, load_settings
from bot.i18n.translator import translator_for
from bot.owners import Figures
from bot.screens.admin.overview import summary
from bot.screens.wording.text import as_plain
from bot.service.admin.figures import stored_figures
from bot.service.formats import as_json
from bot.service.policy import policy_of
from storage.startup import is_in_use


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    figures = asyncio.run(_figures(load_settings()))
    state = "The bot is running." if figures.running else "The bot is not running."
    text = as_plain(summary(figures, translator_for("en")))
    print(as_json(figures) if args.json else f"{state}\n{text}")
    return 0


async def _figures(settings: Settings) -> Figures:
    async with existing_database(settings) as store:
        running = await is_in_use(settings.database, store.driver)
        return await stored_figures(store, policy_of(settings), running, time.time())
