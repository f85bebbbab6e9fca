"""Plays a round of practice hands, in several processes if there are any."""

import hashlib
import json
import multiprocessing
import signal
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from bot.computer.network import Moment, Network, Weights
from bot.computer.training.lessons import Lessons, joined, lessons_of
from bot.computer.training.tables import practise

_AT_ONCE = 10  # hands for one process

AllWeights = Mapping[Moment, Weights]


def play_round(
    weights: AllWeights, seeds: Sequence[str], jobs: int, keep: Path | None, drill: bool = False
) -> Lessons:
    """A hand for each seed. A round that is in the folder `keep` is not played again."""
    if keep is None:
        return _play_all(weights, seeds, jobs, drill)
    path = keep / f"{hashlib.sha256(json.dumps([weights, seeds]).encode()).hexdigest()}.npz"
    if not path.exists():
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, **_play_all(weights, seeds, jobs, drill)._asdict())
        unfinished.replace(path)
    with np.load(path) as arrays:
        return Lessons(**arrays)


def _play_all(weights: AllWeights, seeds: Sequence[str], jobs: int, drill: bool) -> Lessons:
    parts = [seeds[start : start + _AT_ONCE] for start in range(0, len(seeds), _AT_ONCE)]
    if (jobs := min(jobs, len(parts))) == 1:
        return _play(weights, seeds, drill)
    # Ctrl-C is left to this process, which ends the others as it leaves the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        return joined(pool.map(partial(_play, weights, drill=drill), parts, chunksize=1))


def _play(weights: AllWeights, seeds: Sequence[str], drill: bool) -> Lessons:
    networks = {moment: Network(rows) for moment, rows in weights.items()}
    width = 1 + max(sum(network.shape) for network in networks.values())
    return lessons_of((practise(networks, seed, drill) for seed in seeds), width)
