"""From nothing to weights: rounds of practice, each played by what the ones before it taught."""

from collections.abc import Iterator, Sequence
from math import isqrt
from pathlib import Path

import numpy as np

from bot.computer.choices import Choices
from bot.computer.network import Moment, Network
from bot.computer.training.lessons import MOMENTS, Lessons, joined
from bot.computer.training.pupil import Pupil
from bot.computer.training.rounds import AllWeights, play_round
from bot.computer.training.teaching import Method, teach
from bot.rhum.hand import deal
from bot.rhum.moves import Draw
from bot.rhum.rules import Rules

HANDS, ROUNDS = 28_000, 24
UNITS: dict[Moment, int] = {"drawing": 96, "discarding": 64, "closing": 8}
HANDS_TO_A_DRILL = 9
# At the end it goes over the hands again in smaller and smaller steps. With so many to go by,
# the weights need less holding down.
REVISION = [Method(rate, decays=(0.005, 0.012, 0.002)) for rate in (0.025, 0.01, 0.004)]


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
    pupils: list[Pupil] = []
    played: list[Lessons] = []
    done = 0
    for number in range(1, rounds + 1):
        # Rounds grow, since the hands of better players teach more.
        until = max(done + 1, hands * number * (number + 1) // (rounds * (rounds + 1)))
        seeds = [f"training/{seed}/{hand}" for hand in range(done, until)]
        played.append(play_round(weights, seeds, jobs, keep))
        lessons, done = joined(played[number // 3 :]), until
        pupils = pupils or [
            Pupil(sizes[moment], UNITS[moment], lessons.features[lessons.moment == i], rng)
            for i, moment in enumerate(MOMENTS)
        ]
        teach(pupils, lessons, 20 * isqrt(len(seeds)), Method(), rng)
        weights = _weights_of(pupils)
        yield f"Round {number} of {rounds}: {done} hands so far", weights
    seeds = [f"training/{seed}/drill/{hand}" for hand in range(1 + hands // HANDS_TO_A_DRILL)]
    lessons = joined([lessons, play_round(weights, seeds, jobs, keep, drill=True)])
    for method in REVISION:
        teach(pupils, lessons, 15 * isqrt(done), method, rng)
    yield f"Finished, after {len(seeds)} hands of drill", _weights_of(pupils)


def _weights_of(pupils: Sequence[Pupil]) -> AllWeights:
    return {moment: pupil.weights() for moment, pupil in zip(MOMENTS, pupils, strict=True)}
