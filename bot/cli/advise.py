"""`rhum advise`: a computer's next move for each record on standard input."""

import argparse
import sys
from collections.abc import Iterator
from typing import BinaryIO

from bot.cli import Failure
from bot.computer.levels import LEVELS, Level, plan
from bot.rhum import BadRecord, replay
from bot.rhum.record_file import MAX_BYTES

# Enough to hold the largest record with its line ending, or to show that one is too large.
_LONGEST = MAX_BYTES + 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", choices=LEVELS, default="hard", help="who advises (default: %(default)s)"
    )


def run(args: argparse.Namespace) -> int:
    if sys.stdin is None:
        raise Failure("standard input is closed: give the records there, each on one line")
    if sys.stdin.isatty():
        print("Waiting for records, each on one line.", file=sys.stderr)
    for line in _lines(sys.stdin.buffer):
        print(_advice(line, args.level), flush=True)
    return 0


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line without its ending. An overlong line is cut to just enough to refuse it."""
    while line := stream.readline(_LONGEST):
        rest = line
        while len(rest) == _LONGEST and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST)
        yield line.removesuffix(b"\n").removesuffix(b"\r")


def _advice(line: bytes, level: Level) -> str:
    try:
        checked = replay(line)
    except BadRecord as error:
        # One line out for each line in, whatever the reason quotes.
        return "error: " + " ".join(str(error).split())
    if checked.unfinished:
        return str(plan(level, checked.unfinished.view())[0])
    if checked.match.winner is not None:
        return "error: the match is over"
    return "error: no hand is being played; the record must end with an unfinished one"
