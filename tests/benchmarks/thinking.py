"""CPU time of the computer players and the hints: python -m tests.benchmarks.thinking"""

import sys
from collections import defaultdict
from itertools import product
from random import Random
from time import process_time

from bot.computer.contest import play_match
from bot.computer.ideas import ideas
from bot.computer.levels import LEVELS, plan
from bot.rhum import Rules, search
from bot.rhum.rules import CHOICES
from bot.rhum.search.index import index_of
from tests.benchmarks.report import percentile
from tests.support.games import position, random_melds, random_rules, shuffled

# At the 99th percentile, in milliseconds.
MOST_FOR_A_TURN = {"easy": 20, "normal": 20, "hard": 300}
MOST_FOR_A_HINT = {20: 20, 40: 200}
MATCHES, HANDS = 24, 240


def timed(work, *args):
    began = process_time()
    result = work(*args)
    return result, (process_time() - began) * 1000


def turns(level):
    """Whole turns, the draw included. Every other match has random house rules."""
    times = []

    def player(view):
        moves, took = timed(plan, level, view)
        times.append(took + (times.pop() if view.board.drawn else 0))
        return moves

    for seed in range(MATCHES):
        rules = random_rules(Random(seed)) if seed % 2 else Rules()
        play_match(rules, [player] * (3 if seed % 3 == 0 else 4), f"thinking/{seed}")
    return times


def lay_all(view):
    return search.best_laying(view), search.closing(view)


def hints(size):
    """By hint and by the rule for sets, on random hands under every rule that shapes a meld."""
    names = ("twos", "wilds", "ace", "sets")
    every = [dict(zip(names, v, strict=True)) for v in product(*map(CHOICES.get, names))]
    times = defaultdict(list)
    for seed in range(2 * HANDS):
        rng, given = Random(seed), every[seed % len(every)]
        rules = Rules(**given)
        ours, pack = random_melds(rules.pack, rng.randrange(5), rules, rng)
        cards = shuffled(pack, rng)
        seat = {"opened": rng.random() < 0.6, "needs": rng.choice((0, 150))}
        view = position(cards[:size], pile=cards[-1:], ours=ours, **seat, **given).view()
        for name, work in (("Lay all", lay_all), ("Ideas", ideas)):
            search._search.cache_clear()
            index_of.cache_clear()
            times[f"{name}, {size} cards, sets={rules.sets}"].append(timed(work, view)[1])
    return times


def row(name, times, most):
    """Prints a line of the table, and says whether it is within its limit."""
    median, high = percentile(times, 50), percentile(times, 99)
    print(f"| {name} | {len(times)} | {median:.1f} | {high:.1f} | {max(times):.0f} | {most} |")
    return high <= most


def main():
    print("| CPU ms | Count | Median | 99th percentile | Most | Limit at the 99th |")
    print("|---" * 6 + "|")
    within = [row(f"`{level}`, a turn", turns(level), MOST_FOR_A_TURN[level]) for level in LEVELS]
    for size, most in MOST_FOR_A_HINT.items():
        within += [row(name, times, most) for name, times in sorted(hints(size).items())]
    return 0 if all(within) else 1


if __name__ == "__main__":
    sys.exit(main())
