"""The `rhum` command. Each subcommand is a module, imported only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from bot.config.settings import BadSetting
from storage.errors import StorageError

COMMANDS = {
    "run": "run the bot",
    "setup": "answer the questions about the live table and the door, and save them in .env",
    "demo": "play in a web page, against a local stand-in for Telegram",
    "check": "print the settings in force, and try the token and the database",
    "status": "print how the bot is doing: matches on, the last backup, any trouble",
    "owner": "print a link that makes its opener an owner of the bot",
    "replay": "check every move of each record and print its score sheet",
    "advise": "print the next move for each record on standard input, one a line",
    "review": "show where each seat of a record lost points, and why",
    "arena": "play computer levels against each other and print win rates",
    "backup": "copy a live SQLite database safely",
    "restore": "list the backups, or put one in the SQLite database's place",
    "copy": "copy a SQLite database into the PostgreSQL one at DATABASE_URL",
    "recount": "rebuild every group's statistics from the stored records",
}


class Failure(Exception):
    """Stops a command with one line that says what to do, and exit status 1."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    """Looks the version up only on demand. argparse's own action would slow every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"rhum {version('rhum-bot')}")
        except PackageNotFoundError:
            raise Failure("this copy is not installed: its version is in pyproject.toml") from None
        parser.exit()


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="rhum", description="Rhum, the Italian rummy.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = import_module(f"bot.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a player's name must not stop the command.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        return int(args.run(args))
    except (Failure, BadSetting, StorageError) as failure:
        print(f"rhum: {failure}", file=sys.stderr)
    except KeyboardInterrupt:
        print(file=sys.stderr)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            where = f"{error.filename}: " if error.filename else ""
            print(f"rhum: {where}{error.strerror or error}", file=sys.stderr)
        _drop_unwritable_output()
    return 1


def _drop_unwritable_output() -> None:
    """Keeps Python from complaining again when it flushes on the way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
