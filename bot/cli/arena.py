"""`rhum arena`: computer levels against each other, on the same deals from every side."""

import argparse
import math
import multiprocessing
import os
import signal
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.cli import Failure
from bot.computer.contest import play_match
from bot.computer.levels import LEVELS, Level, plan
from bot.computer.network import read_networks
from bot.rhum.moves import quoted
from bot.rhum.rules import CHOICES, Rules
from bot.rhum.view import count_sides, side_of

MOST_MATCHES, MOST_JOBS = 1_000_000, 1024
_Z = 1.96  # for 95% intervals
_networks = lru_cache(maxsize=1)(read_networks)  # parsed once in each process


class Result(NamedTuple):
    """How one side fared on one set of deals, having played them from every side."""

    wins: int
    points: int
    hands: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels",
        nargs="+",
        choices=LEVELS,
        metavar="LEVEL",
        help=f"{', '.join(LEVELS)}. Give two for a pair of each, or one for each of 3 or 4 seats",
    )
    parser.add_argument(
        "--head-to-head", action="store_true", help="seat the two levels one against one"
    )
    parser.add_argument(
        "--matches",
        type=partial(_count, MOST_MATCHES),
        default=200,
        help="rounded up so that every side plays every deal (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals (default: 0)")
    parser.add_argument(
        "--jobs", type=partial(_count, MOST_JOBS), help="processes (default: one for each core)"
    )
    parser.add_argument(
        "--rule",
        type=_house_rule,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, such as wilds=one; may be repeated",
    )
    parser.add_argument(
        "--rival-weights",
        type=_weights,
        metavar="FILE",
        help="other weights, such as an earlier version's, for every side but the first",
    )


def _weights(name: str) -> bytes:
    try:
        _networks(text := Path(name).read_bytes())
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {name}: {error.strerror}") from None
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{name} is not a file of weights: {error}") from None
    return text


def _count(most: int, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 0 < int(text) <= most):
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not a whole number from 1 up to {most}"
        )
    return int(text)


def _house_rule(text: str) -> tuple[str, int | str]:
    name, _, value = text.partition("=")
    if name not in CHOICES:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(CHOICES)}")
    values = {str(choice): choice for choice in CHOICES[name]}
    if value not in values:
        raise argparse.ArgumentTypeError(f"{name} must be one of {', '.join(values)}")
    return name, values[value]


def run(args: argparse.Namespace) -> int:
    if len(args.levels) not in (2, 3, 4):
        raise Failure("give two levels for a pair of each, or one for each of 3 or 4 seats")
    if args.head_to_head and len(args.levels) != 2:
        raise Failure("--head-to-head takes two levels")
    pairs = len(args.levels) == 2 and not args.head_to_head
    seats: list[Level] = args.levels * 2 if pairs else args.levels
    rules = msgspec.convert(dict(args.rule), Rules)
    sides = count_sides(len(seats))
    seeds = [f"arena/{args.seed}/{number}" for number in range(-(-args.matches // sides))]
    results = []
    progress = _Progress(len(seeds) * sides)
    for result in _play_all(rules, seats, seeds, args.jobs or _cores(), args.rival_weights):
        results.append(result)
        progress.show(len(results) * sides)
    print(report(seats, results))
    return 0


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _play_all(
    rules: Rules, seats: Sequence[Level], seeds: Sequence[str], jobs: int, rivals: bytes | None
) -> Iterator[list[Result]]:
    play = partial(play_round, rules, seats, rival_weights=rivals)
    if (jobs := min(jobs, len(seeds))) == 1:
        yield from map(play, seeds)
        return
    # Ctrl-C is left to this process, which ends the others as it leaves the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, seeds)


def play_round(
    rules: Rules, seats: Sequence[Level], seed: str, rival_weights: bytes | None = None
) -> list[Result]:
    """One match from each side on the same deals, so that no side has the better cards."""
    count, sides = len(seats), count_sides(len(seats))
    wins, points, hands = [0] * sides, [0] * sides, 0
    theirs = _networks(rival_weights) if rival_weights else None
    players = [
        partial(plan, level, networks=theirs if side_of(seat, count) else None)
        for seat, level in enumerate(seats)
    ]
    for turn in range(sides):
        match = play_match(rules, players[turn:] + players[:turn], seed)
        hands += len(match.hands)
        for side, total in enumerate(match.totals):
            wins[(side + turn) % sides] += side == match.winner
            points[(side + turn) % sides] += total
    return [Result(wins[side], points[side], hands) for side in range(sides)]


class _Progress:
    """Shows progress: a counter on a terminal, or a line for each tenth in a log."""

    def __init__(self, matches: int) -> None:
        self.matches, self.began, self.tenths = matches, time.monotonic(), 0

    def show(self, done: int) -> None:
        left = (time.monotonic() - self.began) * (self.matches - done) / done
        line = f"{done} of {self.matches} matches, about {left:.0f} s to go"
        if sys.stderr.isatty():
            line = "" if done == self.matches else line
            print(f"{line:50}", end="\r", file=sys.stderr, flush=True)
        elif (tenths := 10 * done // self.matches) > self.tenths and done < self.matches:
            self.tenths = tenths
            print(line, file=sys.stderr, flush=True)


def report(seats: Sequence[Level], rounds: Sequence[Sequence[Result]]) -> str:
    sides = count_sides(len(seats))
    hands = [results[0].hands for results in rounds]
    lines = [
        f"{len(rounds) * sides} matches, {sum(hands)} hands; 95% intervals in brackets",
        f"{'Side':17}{'Wins':26}Points a hand",
    ]
    for side in range(sides):
        name = " + ".join(level for i, level in enumerate(seats) if side_of(i, len(seats)) == side)
        rate, low, high = win_rate([results[side].wins / sides for results in rounds], sides)
        wins = f"{rate:.1%} ({low:.1%} to {high:.1%})"
        mean, error = ratio([results[side].points for results in rounds], hands)
        interval = "" if error is None else f" ({mean - error:.0f} to {mean + error:.0f})"
        lines.append(f"{name:17}{wins:26}{mean:.0f}{interval}")
    return "\n".join(lines)


def win_rate(shares: Sequence[float], sides: int) -> tuple[float, float, float]:
    """The rate and its Wilson interval, given the share of each round's matches that was won.

    Matches on the same deals are not independent. Given enough rounds to tell, their spread
    says how many independent matches they are worth.
    """
    rate, worth = statistics.fmean(shares), float(len(shares) * sides)
    if len(shares) >= 30 and (spread := statistics.variance(shares)):
        worth = len(shares) * rate * (1 - rate) / spread
    middle = (rate * worth + _Z**2 / 2) / (worth + _Z**2)
    half = _Z * math.sqrt(worth * rate * (1 - rate) + _Z**2 / 4) / (worth + _Z**2)
    return rate, max(0, middle - half), min(1, middle + half)


def ratio(points: Sequence[int], hands: Sequence[int]) -> tuple[float, float | None]:
    """Points a hand, and half its interval unless there is only one round to go by."""
    mean = sum(points) / sum(hands)
    if len(points) < 2:
        return mean, None
    spread = statistics.stdev(p - mean * h for p, h in zip(points, hands, strict=True))
    return mean, _Z * spread * math.sqrt(len(points)) / sum(hands)
