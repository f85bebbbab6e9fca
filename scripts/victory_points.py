"""Fit the victory-point scale to Rhum's scores, and print it for `bot/table/evening/scale.py`.

Four `normal` computers play rounds. The steps are placed so that, between equal sides, each of
the 21 results from 0 to 20 is as likely as any other.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial

from bot.computer.contest import play_hand
from bot.computer.levels import plan
from bot.rhum.match import Match
from bot.rhum.rules import MOST_HANDS, Rules

RESULTS = 21


def gaps(seed: str, hands: int = MOST_HANDS) -> Iterator[int]:
    """The gap between the sides after each hand of one round."""
    match, players = Match.new(Rules(hands=hands), 4, 0), [partial(plan, "normal")] * 4
    for number in range(hands):
        match = match.scored(play_hand(match, players, f"{seed}/{number}").sheet())
        yield abs(match.totals[0] - match.totals[1])


def fit(sample: Sequence[int]) -> tuple[int, ...]:
    """The largest gap for each result from 10-10 to 19-1. A draw has one share, the rest two."""
    ordered = sorted(sample)
    quantiles = (ordered[len(ordered) * shares // RESULTS] for shares in range(1, RESULTS, 2))
    return tuple(round(gap, -1) for gap in quantiles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    rounds = [list(gaps(f"fit {n}")) for n in range(parser.parse_args().rounds)]
    for hands, sample in enumerate(zip(*rounds, strict=True), 1):
        print(f"    {hands}: {fit(sample)},")


if __name__ == "__main__":
    main()
