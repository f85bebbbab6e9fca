"""From nothing to weights: rounds of self-play, each played with the weights fitted so far."""

import hashlib
import json
import multiprocessing
import signal
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import isqrt
from pathlib import Path

import numpy as np

from bot.computer.choices import Choices
from bot.computer.network import Moment, Network, Weights
from bot.computer.training.fitting import Hyperparameters, Learner, fit
from bot.computer.training.samples import MOMENTS, Samples, joined, samples_of
from bot.computer.training.self_play import play_deal
from bot.rhum.hand import deal
from bot.rhum.moves import Draw
from bot.rhum.rules import Rules

HANDS, ROUNDS = 28_000, 24
UNITS: dict[Moment, int] = {"drawing": 96, "discarding": 64, "closing": 8}
HANDS_TO_A_DRILL = 9
# At the end training goes over the hands again in smaller and smaller steps. With so many to go by,
# the weights need less holding down.
FINE_TUNING = [Hyperparameters(rate, decays=(0.005, 0.012, 0.002)) for rate in (0.025, 0.01, 0.004)]

_AT_ONCE = 10  # hands for one process

AllWeights = Mapping[Moment, Weights]


def shapes() -> dict[Moment, list[int]]:
    """How many features each network has in each group, the bias first."""
    blank = {moment: Network([[[0, 0]]] * 5) for moment in MOMENTS}
    view = deal(Rules(), 4, 0, (0, 0), Rules().pack, 50).view()
    drawn = Choices(view.after(Draw()), blank)
    draw, discard = Choices(view, blank).draws()[0], drawn.discards(drawn.layings.nothing)[0]
    groups = draw.features, discard.features, discard.features[:1]
    return {moment: [1, *map(len, own)] for moment, own in zip(MOMENTS, groups, strict=True)}


def train(
    seed: int, hands: int, rounds: int, jobs: int = 1, keep: Path | None = None
) -> Iterator[tuple[str, AllWeights]]:
    """What has been done, and the weights, after each stage. The last are the finished ones."""
    rng, sizes = np.random.RandomState(seed), shapes()
    # Valuing every position at nothing, the first players lay whatever scores most.
    weights: AllWeights = {m: [[[0, 0]] * size for size in sizes[m]] for m in MOMENTS}
    learners: list[Learner] = []
    played: list[Samples] = []
    done = 0
    for number in range(1, rounds + 1):
        # Rounds grow, since the hands of better players teach more.
        until = max(done + 1, hands * number * (number + 1) // (rounds * (rounds + 1)))
        seeds = [f"training/{seed}/{hand}" for hand in range(done, until)]
        played.append(play_round(weights, seeds, jobs, keep))
        samples, done = joined(played[number // 3 :]), until
        learners = learners or [
            Learner(sizes[moment], UNITS[moment], samples.features[samples.moment == i], rng)
            for i, moment in enumerate(MOMENTS)
        ]
        fit(learners, samples, 20 * isqrt(len(seeds)), Hyperparameters(), rng)
        weights = _weights_of(learners)
        yield f"Round {number} of {rounds}: {done} hands so far", weights
    seeds = [f"training/{seed}/drill/{hand}" for hand in range(1 + hands // HANDS_TO_A_DRILL)]
    samples = joined([samples, play_round(weights, seeds, jobs, keep, drill=True)])
    for tuning in FINE_TUNING:
        fit(learners, samples, 15 * isqrt(done), tuning, rng)
    yield f"Finished, after {len(seeds)} hands of drill", _weights_of(learners)


def _weights_of(learners: Sequence[Learner]) -> AllWeights:
    return {moment: learner.weights() for moment, learner in zip(MOMENTS, learners, strict=True)}


def play_round(
    weights: AllWeights, seeds: Sequence[str], jobs: int, keep: Path | None, drill: bool = False
) -> Samples:
    """A hand for each seed. A round that is in the folder `keep` is not played again."""
    if keep is None:
        return _play_all(weights, seeds, jobs, drill)
    path = keep / f"{hashlib.sha256(json.dumps([weights, seeds]).encode()).hexdigest()}.npz"
    if not path.exists():
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, **_play_all(weights, seeds, jobs, drill)._asdict())
        unfinished.replace(path)
    with np.load(path) as arrays:
        return Samples(**arrays)


def _play_all(weights: AllWeights, seeds: Sequence[str], jobs: int, drill: bool) -> Samples:
    parts = [seeds[start : start + _AT_ONCE] for start in range(0, len(seeds), _AT_ONCE)]
    if (jobs := min(jobs, len(parts))) == 1:
        return _play(weights, seeds, drill)
    # Ctrl-C is left to this process, which ends the others as it leaves the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        return joined(pool.map(partial(_play, weights, drill=drill), parts, chunksize=1))


def _play(weights: AllWeights, seeds: Sequence[str], drill: bool) -> Samples:
    networks = {moment: Network(rows) for moment, rows in weights.items()}
    width = 1 + max(sum(network.shape) for network in networks.values())
    return samples_of((play_deal(networks, seed, drill) for seed in seeds), width)
