"""`rhum run`: the bot."""

import argparse
import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from yarl import URL

from bot.chat.api.errors import SettingsRejected
from bot.cli import Failure
from bot.cli.owner import offer
from bot.cli.questions import at_a_terminal
from bot.cli.setup import TABLE_IS_OFF, ask_about_the_table
from bot.cli.token import ask_for_token
from bot.config.logs import start_logging
from bot.config.settings import Settings, load_settings
from bot.host import Host
from bot.screens.links import group_link, start_link
from bot.service.mini_app import Launch
from bot.service.policy import policy_of
from bot.tunnel import PROVIDERS
from storage.address import masked

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Collect garbage after this many new objects. At Python's 700, collections stall every table.
COLLECT_AFTER = 50_000
# Seconds between thread switches. A commit needs the GIL for each statement, by default 5 ms each.
SWITCH_AFTER = 0.0005
_DOOR = {
    "open": "The door is open: anyone who finds the bot can play.",
    "invited": "The door is closed: only those whom an owner has let in can play.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--move-to",
        metavar="@BOT",
        default="",
        help="give another bot's games to this one, whose token is in BOT_TOKEN",
    )
    parser.add_argument(
        "--new-token", action="store_true", help="ask for the token again, and save it in .env"
    )
    parser.epilog = "Settings come from the environment, else from .env: see .env.example."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    database = settings.database
    first_run = not settings.bot_token or (isinstance(database, Path) and not database.exists())
    if args.new_token or not settings.bot_token:
        settings = replace(settings, bot_token=ask_for_token(settings))
    # A later start never asks: a script may make it, in a terminal at which nobody sits.
    undecided = first_run and not (settings.tunnel or settings.public_url)
    if undecided and at_a_terminal() and sys.stdout.isatty():
        with suppress(EOFError):
            settings = ask_about_the_table(settings)
        print()
    start_logging(settings.log_level, settings.secrets)
    gc.set_threshold(COLLECT_AFTER)
    sys.setswitchinterval(SWITCH_AFTER)
    host = Host(settings, move_to=args.move_to)
    host.on_progress = partial(print, flush=True)
    # Anywhere but at a terminal, what is printed ends up in a log.
    host.offers_owner_link = sys.stdout.isatty()

    def announce(username: str) -> None:
        print(_database(settings, host.database_is_new))
        if settings.port:
            print(_address(settings))
        if settings.metrics_port:
            print(f"Metrics are at {_url(settings.metrics_address, settings.metrics_port)}/metrics")
        print(f"@{username} is running. Ctrl-C stops it.")
        print(f"Add it to a group: {group_link(username)}")
        print(*_for_the_host(settings, host, username), sep="\n")
        if settings.uses_tunnel:
            title = PROVIDERS[settings.tunnel].title
            print(f"The live table is starting, through {title}. That takes up to a minute.")
        elif not settings.public_url:
            print(TABLE_IS_OFF)

    host.on_live_table = _LiveTableLines()
    return until_stopped(host.run(announce))


class _LiveTableLines:
    """Says when the live table comes on. When it goes down, the log says why."""

    def __init__(self) -> None:
        self._url: str | None = None

    def __call__(self, launch: Launch) -> None:
        if launch.url and launch.url != self._url:
            print(f"The live table is at {launch.url}")
            if launch.lasting and not launch.has_main_app:
                print("To open it from a group in one tap, run: rhum setup")
        self._url = launch.url


def _for_the_host(settings: Settings, host: Host, username: str) -> Iterator[str]:
    if host.before_upgrade:
        yield f"The database is upgraded. As it was, it is in {host.before_upgrade.path}"
    if (folder := policy_of(settings).backups) and host.database_is_new and folder.backups():
        yield "There are backups of an earlier database. To use one, stop and run: rhum restore"
    elif folder:
        yield f"Daily backups go to {folder.path.absolute()}"
    yield _DOOR[settings.access]
    if host.owner_link:
        yield offer(start_link(username, host.owner_link))
    elif not host.has_owner:
        yield "The bot has no owner yet. `rhum owner` prints a link to become one."


def _database(settings: Settings, new: bool) -> str:
    address = settings.database
    where = address.absolute() if isinstance(address, Path) else masked(address)
    if new:
        return f"Made a new, empty database: {where}. If you had games, they are somewhere else."
    return f"Games are kept in {where}"


def _address(settings: Settings) -> str:
    line = f"Listening on {_url(settings.host, settings.port)}"
    if settings.host_is_loopback:
        line += ", for this machine alone. On a hosting platform, set HOST=0.0.0.0"
    else:
        line += ", as HOST and PORT say"
    if settings.port_is_public and not settings.metrics_port:
        line += ". /metrics is off, since strangers may reach PORT: METRICS_PORT gives it its own"
    return line


def _url(host: str, port: int | None) -> URL:
    return URL.build(scheme="http", host=host, port=port)


def until_stopped(work: Coroutine[Any, Any, None]) -> int:
    """Run until Ctrl-C or SIGTERM, then stop cleanly."""

    async def main() -> None:
        task, loop = asyncio.create_task(work), asyncio.get_running_loop()

        def stop(*_: object) -> None:
            # A second signal must not cut short the few seconds of a clean stop.
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            if not task.done():
                loop.call_soon_threadsafe(task.cancel)

        # Not loop.add_signal_handler, which Windows lacks.
        for number in _SIGNALS:
            signal.signal(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        asyncio.run(main())
    except SettingsRejected as rejection:
        raise Failure(str(rejection)) from None
    return 0
