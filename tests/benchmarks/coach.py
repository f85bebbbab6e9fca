"""python -m tests.benchmarks.coach [PART...]: the figures of docs/coach.md."""

import argparse
import sys
from collections import defaultdict
from itertools import count, islice, pairwise, repeat
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bot.cli.arena import ratio
from bot.computer.levels import LEVELS
from bot.computer.review import review
from bot.computer.review.decisions import Evaluator, decisions
from bot.computer.review.lessons import Pair, taken_away
from bot.computer.review.verdicts import mistake_in
from bot.computer.review.whole_hand import rate_deal
from bot.computer.training.self_play import lead
from bot.rhum import search
from bot.rhum.search.index import index_of
from tests.benchmarks import report
from tests.benchmarks.harness.blunders import BLUNDERS
from tests.benchmarks.harness.playouts import gains
from tests.benchmarks.report import Row, percentile
from tests.benchmarks.thinking import timed
from tests.support.odd_players import any_deal, course, played_out, player_named

SEED = "reported"  # the thresholds were chosen on others
PLANTED, MARKED, RANKED, TIMED, DEALS = 500, 80, 400, 250, 400
# A marked move is played out a batch at a time, until the result is plain or the deals run out.
BATCH, MOST_DEALS, PLAIN = 60, 240, 2.5
LESSONS, LESSON_DEALS = 150, 600  # the most deals for each
HUGE, PILES, PILE_DEALS = 20, 30, 20  # the cards of a huge pile; how many such; deals for each
RANKING = ("random", "easy", "normal", "hard")
EVERYONE = (*RANKING, "cautious")


def _tables(seed, names):
    """Without end: a seed, a deal, and who plays each seat."""
    for number in count():
        own = f"{seed}/{number}"
        dealt, rng = any_deal(own), Random(f"seats/{own}")
        yield own, dealt, [rng.choice(names) for _ in dealt.held]


def _players(names, seed):
    return [player_named(name, f"{seed}/{seat}") for seat, name in enumerate(names)]


def _share(label, results, must=None, aim=None, more=""):
    detail = f"{sum(results)} of {len(results)}{more}"
    return Row(label, 100 * fmean(results), "%", must, aim, detail, more_is_better=True)


def planted(seed):
    """Each in a hand of its own, among whatever other mistakes its player makes."""
    found = {name: [] for name in BLUNDERS}
    for own, dealt, names in _tables(f"planted/{seed}", LEVELS):
        wanted = [name for name in BLUNDERS if len(found[name]) < PLANTED // len(BLUNDERS)]
        if not wanted:
            break
        players = _players(names, own)
        *steps, _ = course(dealt, players, own)
        for name in wanted:
            ways = [(hand, BLUNDERS[name](hand.view(), meant)) for hand, meant in steps]
            if ways := [(hand, moves) for hand, moves in ways if moves]:
                hand, moves = Random(own).choice(ways)
                ended, board = played_out(hand, players, own, moves), hand.board
                moments = review(dealt, ended, board.to_play).moments
                at = [(moment.turn, moment.view.board.drawn) for moment in moments]
                found[name].append((board.turn, board.drawn) in at)
    every = [result for results in found.values() for result in results]
    return [
        _share("Planted blunders among the three moments", every, 90, 95),
        *(_share(f"  {name}", results) for name, results in found.items()),
    ]


def _marks(seed):
    """Every moment shown to every seat, with the name of its player."""
    for own, dealt, names in _tables(f"marked/{seed}", EVERYONE):
        ended = played_out(dealt, _players(names, own), own)
        for seat, name in enumerate(names):
            yield from ((name, moment) for moment in review(dealt, ended, seat).moments)


def _tried(moment, level, seed):
    deals, found = gains(moment.view, moment.played, moment.better, player_named(level), seed), []
    while len(found) < MOST_DEALS:
        found += islice(deals, BATCH)
        if _is_plain(found):
            break
    return fmean(found)


def marked(seed):
    """The same number from each kind of player, or the random one's would be most of them."""
    kinds = [name for name in EVERYONE if name != "hard"]
    each, sample = MARKED // len(kinds), {name: [] for name in kinds}
    for name, moment in _marks(seed):
        if len(sample[name]) < each:
            sample[name].append(moment)
        if sum(map(len, sample.values())) == each * len(kinds):
            break
    rows = []
    for level in ("normal", "easy"):
        gained = {
            name: [_tried(moment, level, f"{seed}/{name}/{i}") for i, moment in enumerate(moments)]
            for name, moments in sample.items()
        }
        every = [gain for some in gained.values() for gain in some]
        said = fmean(moment.points for moments in sample.values() for moment in moments)
        more = f"; by {fmean(every):.0f} points on average, against {said:.0f} said"
        label = f"Marked moves where the review's does better, played by {level}"
        rows.append(_share(label, [gain > 0 for gain in every], 80, 90, more))
        rows += (_share(f"  {name}'s", [g > 0 for g in some]) for name, some in gained.items())
    return rows


def _is_plain(found):
    return abs(fmean(found)) >= PLAIN * stdev(found) / sqrt(len(found))


def _with_and_without(moment, seed):
    """The better move's mean gain, in the real position and in one that lacks the lesson's fact."""
    pair, player = Pair(moment.view, moment.played, moment.better), player_named("easy")
    both = (
        gains(*one, player, seed) if one.played != one.better else repeat(0)
        for one in (pair, taken_away(moment.lesson, pair))
    )
    deals, found = zip(*both, strict=False), []
    while len(found) < LESSON_DEALS:
        found += islice(deals, BATCH)
        if _is_plain([real for real, _ in found]) and _is_plain([r / 2 - o for r, o in found]):
            break
    return [*map(fmean, zip(*found, strict=True))]


def lessons(seed):
    """Each moment is played out with its lesson's fact and without, by a player with no network."""
    kinds = [name for name in EVERYONE if name != "hard"]
    sample = list(islice((moment for name, moment in _marks(seed) if name in kinds), LESSONS))
    results = defaultdict(list)
    for number, moment in enumerate(sample):
        results[type(moment.lesson).__name__].append(_with_and_without(moment, f"{seed}/{number}"))

    def row(label, found, *limits):
        gain, left = map(fmean, zip(*found, strict=True))
        gone = [real > 0 and other < real / 2 for real, other in found]
        return _share(label, gone, *limits, more=f"; {gain:.0f} points with it, {left:.0f} without")

    every = [result for found in results.values() for result in found]
    return [
        row("Moments where most of the gain goes with the lesson's fact", every, 90),
        row("  of those where the better move gains", [r for r in every if r[0] > 0]),
        *(row(f"  {name}", found) for name, found in sorted(results.items())),
    ]


def _huge_piles(seed):
    """Where a player who never melds passed up a huge pile: one moment from each hand."""
    for own, dealt, names in _tables(f"piles/{seed}", ["never-melder"]):
        ended = played_out(dealt, _players(names, own), own)
        huge = [
            decision
            for decision in decisions(dealt, ended, 0)
            if len(decision.view.board.pile) >= HUGE and not decision.view.board.drawn
        ]
        decision = huge and Random(own).choice(huge)
        if decision and (mistake := mistake_in(decision, Evaluator(decision.view))):
            yield mistake


def piles(seed):
    said, found = [], []
    for number, mistake in enumerate(islice(_huge_piles(seed), PILES)):
        deals = gains(mistake.view, mistake.played, mistake.better, player_named("normal"), number)
        said.append(mistake.points)
        found.append(fmean(islice(deals, PILE_DEALS)))
    _, error = ratio(found, [1] * len(found))
    detail = f"{fmean(said):.0f} said, {fmean(found):.0f} ± {error:.0f} played out, of {PILES}"
    label = "Points said for a huge pile, of those played out"
    return [Row(label, 100 * fmean(said) / fmean(found), "%", detail=detail)]


def ranking(seed):
    """One seat on the same deals, with `normal` in the others."""
    rows, intervals = [], []
    for name in RANKING:
        lost = []
        for own, dealt, others in islice(_tables(f"ranking/{seed}", ["normal"]), RANKED):
            ended = played_out(dealt, _players([name, *others[1:]], own), own)
            lost.append(review(dealt, ended, 0).lost)
        mean, error = ratio(lost, [1] * len(lost))
        intervals.append((mean - error, mean + error))
        detail = f"{mean - error:.1f} to {mean + error:.1f}; none in {lost.count(0)} of {RANKED}"
        rows.append(Row(f"Points lost a hand, {name}", mean, "", detail=detail))
    apart = sum(low > high for (low, _), (_, high) in pairwise(intervals))
    label = "Neighbours in that order with their 95% intervals apart"
    return [*rows, Row(label, apart, "", len(RANKING) - 1, more_is_better=True)]


def _cpu(label, seed, names, hands, *limits):
    times = []
    for own, dealt, seated in islice(_tables(f"cpu/{seed}", names), hands):
        ended = played_out(dealt, _players(seated, own), own)
        for seat in range(len(seated)):
            # Or the review would be given the searches that the players have just made.
            search._search.cache_clear()
            index_of.cache_clear()
            times.append(timed(review, dealt, ended, seat)[1])
    detail = f"{len(times)} reviews; median {percentile(times, 50):.0f}, most {max(times):.0f}"
    return Row(label, percentile(times, 99), "ms", *limits, detail=detail)


def cpu(seed):
    return [
        _cpu("CPU to review one seat's hand, 99th percentile", seed, EVERYONE, TIMED, 300, 100),
        _cpu("  where all play at random", seed, ["random"], TIMED // 4),
        _cpu("  where all hoard their cards", seed, ["hoarder"], TIMED // 8),
    ]


def deals(seed):
    """Whether a deal that is called good does better."""
    leads = defaultdict(list)
    for own, dealt, names in islice(_tables(f"deals/{seed}", ["normal"]), DEALS):
        ended, board = played_out(dealt, _players(names, own), own), dealt.board
        for seat, cards in enumerate(dealt.held):
            verdict = rate_deal(cards, board.rules).verdict
            leads[verdict].append(lead(ended.sheet().scores, seat))
    return [
        Row(f"The side's lead after a deal called {name}", mean, "", detail=f"± {error:.0f} of {n}")
        for name in ("poor", "average", "good")
        for n in [len(leads[name])]
        for mean, error in [ratio(leads[name], [1] * n)]
    ]


PARTS = {part.__name__: part for part in (cpu, planted, marked, lessons, piles, ranking, deals)}


async def coach():
    """As a part of `python -m tests.benchmarks`."""
    return [row for part in PARTS.values() for row in part(SEED)]


def main(argv=()):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.coach")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--seed", default=SEED, help="any text; it chooses the deals")
    args = parser.parse_args(argv)
    if unknown := [name for name in args.parts if name not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; there are {', '.join(PARTS)}")
    print(report.HEADING, flush=True)
    missed = False
    for name in args.parts or PARTS:
        rows = PARTS[name](args.seed)
        print(*map(report.line, rows), sep="\n", flush=True)
        missed |= any(not row.reaches(row.must) for row in rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
