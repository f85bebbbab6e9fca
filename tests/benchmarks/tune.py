"""Tunes bot/computer/weights.json by self-play: `python -m tests.benchmarks.tune --help`.

Each round plays some hands, trying second-best choices now and then, and teaches the networks
what followed each choice (temporal differences, replayed from the later two thirds of all rounds).
"""

import argparse
import json
import math
import pickle
import time
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random

from bot.computer import easy, normal
from bot.computer.choices import Choices, best
from bot.computer.contest import play_hand
from bot.computer.network import Network
from bot.rhum import Match, Rules
from bot.rhum.view import count_sides, side_of
from tests.benchmarks.fitting import Fitting
from tests.support.games import random_hand, random_rules

UNITS = {"drawing": 64, "discarding": 64, "closing": 8}
TRACE = 0.5  # how far a choice answers for what came after the next one
REPLAYS = 4  # old hands for each new one
RIVALS = (55, 25, 20)  # of 100 hands, how many are against easy, normal and itself


def lead(points, seat):
    """A side's points, less the other sides' average."""
    players = len(points)
    ours = sum(p for i, p in enumerate(points) if side_of(i, players) == side_of(seat, players))
    return ours - (sum(points) - ours) / (count_sides(players) - 1)


class Learner:
    """A player that notes each choice as a step.

    A step is the moment, the features, its lead in points laid with this choice's included, and
    what it gave up for the sake of trying that choice.
    """

    def __init__(self, networks, rng, heat):
        self.networks, self.rng, self.heat, self.steps = networks, rng, heat, []

    def __call__(self, view):
        choices = Choices(view, self.networks)
        found = choices.endings(rounds=4) if view.board.drawn else choices.draws()
        top = best(found).gain
        heat = self.heat * (1 if view.board.drawn else 2) * (6 if self.rng.random() < 0.1 else 1)
        choice = self.rng.choices(found, [math.exp((c.gain - top) / heat) for c in found])[0]
        laid = [seat.laid for seat in view.board.seats]
        features = bytes([1, *(min(x, 255) for x in chain(*choice.features))])
        ahead = lead(laid, view.seat) + choice.sure
        self.steps.append((choice.moment, features, ahead, top - choice.gain))
        return choices.moves(choice)


def play(weights, seed, hands, heat):
    """Each learner's steps in each hand, with its final lead; and its leads over `easy`."""
    networks = {moment: Network(rows) for moment, rows in weights.items()}
    rng, stories, leads = Random(seed), [], []
    # Few sets of house rules at a time, since each has tables to build.
    house_rules = [random_rules(rng) for _ in range(4)]
    for number in range(hands):
        count = 3 if rng.random() < 0.22 else 4
        rules = rng.choice(house_rules) if rng.random() < 0.08 else Rules()
        totals = tuple(rules.target * (rng.random() < 0.22) for _ in range(count_sides(count)))
        players = [Learner(networks, rng, heat) for _ in range(count)]
        # Not everyone that it meets will play as it does.
        rival = rng.choices([easy.plan, partial(normal.plan, networks=networks), None], RIVALS)[0]
        if rival:
            players = [p if side_of(i, count) == 0 else rival for i, p in enumerate(players)]
        match = Match(rules, count, rng.randrange(count), totals)
        scores = play_hand(match, players, f"{seed}/{number}").sheet().scores
        for seat, player in enumerate(players):
            if isinstance(player, Learner) and player.steps:
                stories.append((player.steps, lead(scores, seat)))
        if rival is easy.plan:
            leads.append(lead(scores, 0))
    return stories, leads


def examples_from(stories, fittings, trace):
    valuers = {moment: fitting.valuer() for moment, fitting in fittings.items()}
    examples = {moment: [] for moment in UNITS}
    for steps, outcome in stories:
        for moment, features, ahead, regret in reversed(steps):
            examples[moment].append((features, outcome - ahead))
            if trace < 1:
                expected = ahead + valuers[moment](features)
                outcome = expected + trace * (outcome - expected) + regret
    return examples


def blank_weights():
    """All zeros, in the shapes that the features have."""
    nothing = {moment: Network([[[0, 0]]] * 5) for moment in UNITS}
    view = random_hand(0).view()
    drawing = Choices(view, nothing).draws()[0]
    discarding = Choices(view.after(*easy.plan(view)), nothing).endings(0)[0]
    shapes = {
        "drawing": drawing.features,
        "discarding": discarding.features,
        "closing": discarding.features[:1],
    }
    return {
        moment: [[[0] * UNITS[moment] for _ in group] for group in ((1,), *groups)]
        for moment, groups in shapes.items()
    }


def first_fittings(start, rng):
    blank = blank_weights()
    if start:
        weights = json.loads(start.read_text())
        # A feature newer than the weights starts at nothing.
        return {
            moment: Fitting([a + b[len(a) :] for a, b in zip(weights[moment], groups, strict=True)])
            for moment, groups in blank.items()
        }
    examples = examples_from(play(blank, "tune/first", 300, 5)[0], {}, 1)
    return {
        moment: Fitting.afresh(
            list(map(len, groups)), UNITS[moment], [x for x, _ in examples[moment]], rng
        )
        for moment, groups in blank.items()
    }


def write_weights(weights, path):
    """One feature to a line."""
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n")
    path.write_text(text + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights after each round")
    parser.add_argument("--start", type=Path, help="weights to go on from; random by default")
    parser.add_argument("--keep", type=Path, help="a file for the hands played, to go on from")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--hands", type=int, default=2000, help="in a round")
    parser.add_argument("--rate", type=float, default=0.12, help="of learning")
    parser.add_argument("--memory", type=int, default=1000, help="batches in the weights' average")
    parser.add_argument("--heat", type=float, default=4, help="points that it gives up to explore")
    args = parser.parse_args()

    rounds = []
    if args.keep and args.keep.exists():
        with args.keep.open("rb") as kept:
            while kept.peek(1):
                rounds.append(pickle.load(kept))
    rng = Random(len(rounds))
    fittings = first_fittings(args.start, rng)
    weights = {moment: fitting.weights() for moment, fitting in fittings.items()}
    for count in range(args.rounds):
        began = time.process_time()
        stories, leads = play(weights, f"tune/{len(rounds)}", args.hands, args.heat)
        played = time.process_time()
        rounds.append(stories)
        if args.keep:
            with args.keep.open("ab") as kept:
                pickle.dump(stories, kept)
        old = list(chain(*rounds[len(rounds) // 3 :]))
        examples = examples_from(
            stories + rng.choices(old, k=REPLAYS * len(stories)), fittings, TRACE
        )
        errors = []
        for moment, fitting in fittings.items():
            rng.shuffle(examples[moment])
            if count % 8 == 0:
                fitting.whiten([x for x, _ in examples[moment][:8000]])
            errors.append(f"{moment} {fitting.fit(examples[moment], args.rate, args.memory):.1f}")
        weights = {moment: fitting.weights() for moment, fitting in fittings.items()}
        write_weights(weights, args.out)
        print(
            f"round {len(rounds)}: {sum(leads) / max(1, len(leads)):+.0f} a hand on easy;",
            f"errors {', '.join(errors)};",
            f"{played - began:.0f} + {time.process_time() - played:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
