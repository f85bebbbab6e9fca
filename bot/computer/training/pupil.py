"""One network as it learns, by Adam on standardised features.

Every matrix product here is of whole numbers, or sixteenths, far below 2**53. It is therefore
exact in whatever order the processor adds it up, and the weights owe nothing to the machine.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from bot.computer.network import POINT, Weights
from bot.computer.training.lessons import Floats

Features = NDArray[np.uint8]

_AT_FIRST = 0.3  # the largest random weight, in points for a standard deviation
_ALWAYS_ON = 1000  # points of bias
_RARE = 0.2  # added to each variance, so that a rare feature takes no large steps
_MEMORY = 600  # batches in the average that plays
_CHUNK = 1024


def _sixteenths(numbers: Floats) -> Floats:
    return np.rint(numbers * 16) / 16


class Pupil:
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
        self._speed, self._squares = np.zeros_like(self._now), np.zeros_like(self._now)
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

    def guess(self, features: Features) -> Floats:
        """The values by the latest weights, for `correct` to follow."""
        self._asked = features[:, : self.width].astype(np.float64)
        self._units = np.maximum(self._asked @ self._whole(self._now), 0)
        guesses: Floats = self._units @ self._signs / POINT
        return guesses

    def correct(self, errors: Floats, rate: float, decay: float) -> None:
        """One step, given how many points too low each guess was."""
        pull = self._asked.T @ ((self._units > 0) * _sixteenths(errors)[:, None]) * self._signs
        pull = (pull - self._means[:, None] * pull[0]) / self._spreads
        self._batches += 1
        self._speed += (pull - self._speed) / 10
        self._squares += (pull * pull - self._squares) / min(200, self._batches)
        step = rate * self._speed / (np.sqrt(self._squares) + 1)
        step[0] *= 3  # a bias has further to go
        self._now += step
        self._now[1:] *= 1 - rate * decay
        self._average += (self._now - self._average) / min(_MEMORY, 1 + self._batches / 5)

    def _whole(self, weights: Floats) -> Floats:
        """As weights.json has them: for the features as they are, in parts of a point."""
        whole: Floats = np.rint(weights / self._spreads * POINT)
        whole[0] -= np.rint(self._means @ whole)
        return whole
