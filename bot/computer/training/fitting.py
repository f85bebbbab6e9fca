"""Fits the networks by Adam, all three together, since each learns from the others' values.

Every matrix product here is of whole numbers, or sixteenths, far below 2**53. It is therefore
exact in whatever order the processor adds it up, and the weights owe nothing to the machine.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.network import POINT, Weights
from bot.computer.training.samples import NONE, Floats, Samples

Features = NDArray[np.uint8]

_AT_FIRST = 0.3  # the largest random weight, in points for a standard deviation
_ALWAYS_ON = 1000  # points of bias
_RARE = 0.2  # added to each variance, so that a rare feature takes no large steps
_MEMORY = 600  # batches in the average that plays
_CHUNK = 1024

BATCH = 768
FRESH = 400  # batches, after which what each step was worth is worked out again


def _sixteenths(numbers: Floats) -> Floats:
    return np.rint(numbers * 16) / 16


class Learner:
    """One network as it learns, on standardised features."""

    def __init__(
        self, shape: Sequence[int], units: int, sample: Features, rng: np.random.RandomState
    ) -> None:
        """Random weights. `shape` is the size of each group of features, the bias included."""
        self.shape, self.width = shape, sum(shape)
        seen, count = sample[:, : self.width].astype(np.int64), max(1, len(sample))
        means = seen.sum(axis=0) / count
        self._means = _sixteenths(means)
        self._spreads = np.sqrt((seen * seen).sum(axis=0) / count - means * means + _RARE)[:, None]
        self._means[0], self._spreads[0] = 0, 1
        self._signs = np.repeat([1.0, -1.0], units // 2)
        self._now = rng.uniform(-_AT_FIRST, _AT_FIRST, (self.width, units))
        # Two units are never cut off, so that the network has a linear part.
        self._now[0, [0, -1]] = _ALWAYS_ON
        self._average = self._now.copy()
        self._momentum, self._squares = np.zeros_like(self._now), np.zeros_like(self._now)
        self._batches = 0

    def weights(self) -> Weights:
        rows = self._whole(self._average).astype(np.int64).tolist()
        return [rows[start:end] for start, end in pairwise(accumulate(self.shape, initial=0))]

    def values(self, features: Features) -> Floats:
        """What a `Network` of these weights would answer."""
        whole = self._whole(self._average)
        chunks = np.split(features[:, : self.width], range(_CHUNK, len(features), _CHUNK))
        sums = [np.maximum(x.astype(np.float64) @ whole, 0) @ self._signs for x in chunks]
        values: Floats = np.concatenate(sums) / POINT
        return values

    def predict(self, features: Features) -> Floats:
        """The values by the latest weights, for `update` to follow."""
        self._asked = features[:, : self.width].astype(np.float64)
        self._units = np.maximum(self._asked @ self._whole(self._now), 0)
        predictions: Floats = self._units @ self._signs / POINT
        return predictions

    def update(self, errors: Floats, rate: float, decay: float) -> None:
        """One step, given how many points too low each prediction was."""
        gradient = self._asked.T @ ((self._units > 0) * _sixteenths(errors)[:, None]) * self._signs
        gradient = (gradient - self._means[:, None] * gradient[0]) / self._spreads
        self._batches += 1
        self._momentum += (gradient - self._momentum) / 10
        self._squares += (gradient * gradient - self._squares) / min(200, self._batches)
        step = rate * self._momentum / (np.sqrt(self._squares) + 1)
        step[0] *= 3  # a bias has further to go
        self._now += step
        self._now[1:] *= 1 - rate * decay
        self._average += (self._now - self._average) / min(_MEMORY, 1 + self._batches / 5)

    def _whole(self, weights: Floats) -> Floats:
        """As weights.json has them: for the features as they are, in parts of a point."""
        whole: Floats = np.rint(weights / self._spreads * POINT)
        whole[0] -= np.rint(self._means @ whole)
        return whole


class Hyperparameters(NamedTuple):
    """The tuples have a number for each moment."""

    rate: float = 0.02
    decays: tuple[float, ...] = (0.02, 0.06, 0.06)
    traces: tuple[float, ...] = (0.2, 0.5, 0)
    gaps: float = 1  # the weight of an error in a rollout's gap to its main line


def values(learners: Sequence[Learner], samples: Samples) -> Floats:
    found = np.zeros(len(samples.moment))
    for moment, learner in enumerate(learners):
        rows = samples.moment == moment
        found[rows] = learner.values(samples.features[rows])
    return found


def fit(
    learners: Sequence[Learner],
    samples: Samples,
    batches: int,
    tuning: Hyperparameters,
    rng: np.random.RandomState,
) -> None:
    finished = np.flatnonzero(samples.finished)
    for batch in range(batches):
        if batch % FRESH == 0:
            worth = samples.worth(values(learners, samples), tuning.traces)
        rows = finished[rng.randint(len(finished), size=BATCH, dtype=np.int64)]
        paired = np.flatnonzero(samples.paired_row[rows] != NONE)
        rows = np.concatenate([rows, samples.paired_row[rows[paired]]])
        errors = worth[rows]
        places = [np.flatnonzero(samples.moment[rows] == moment) for moment in range(len(learners))]
        for learner, own in zip(learners, places, strict=True):
            errors[own] -= learner.predict(samples.features[rows[own]])
        # Luck that a rollout shares with its main line is in both errors, and not in their gap.
        gaps = tuning.gaps * (errors[paired] - errors[BATCH:])
        errors[paired] += gaps
        errors[BATCH:] = -gaps
        for learner, own, decay in zip(learners, places, tuning.decays, strict=True):
            learner.update(errors[own], tuning.rate, decay)
