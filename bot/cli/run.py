"""`rhum run`: the bot."""

import argparse
import gc
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from yarl import URL

from bot.cli.owner import offer
from bot.cli.signals import until_stopped
from bot.cli.token import ask_for_token
from bot.config.logs import start_logging
from bot.config.settings import Settings, load_settings
from bot.host import Host
from bot.screens.links import group_link, start_link
from bot.service.policy import policy_of
from storage.address import masked

# Collect garbage after this many new objects. At Python's 700, collections stall every table.
COLLECT_AFTER = 50_000
# Seconds between thread switches. A commit needs the GIL a dozen times, at 5 ms each by default.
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
    if args.new_token or not settings.bot_token:
        settings = replace(settings, bot_token=ask_for_token(settings))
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
        if settings.public_url:
            print(f"The live table is at {settings.live_table_url}")
        if settings.metrics_port:
            print(f"Metrics are at {_url(settings.metrics_address, settings.metrics_port)}/metrics")
        print(f"@{username} is running. Ctrl-C stops it.")
        print(f"Add it to a group: {group_link(username)}")
        print(*_for_the_host(settings, host, username), sep="\n")

    return until_stopped(host.run(announce))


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
