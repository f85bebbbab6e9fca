"""A small neural network in whole numbers, which gives the same answer on every machine.

It has one hidden layer of rectified units: the first half add to the value and the rest subtract.
All the units' sums lie side by side in one integer, so one addition serves the whole layer.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import getitem
from typing import Literal, get_args

import msgspec

# A network for each moment at which a seat chooses.
Moment = Literal["drawing", "discarding", "closing"]
# The features' groups, after a first group that holds the bias alone.
BIAS, SCENE, TABLE, HAND, PILE = range(5)
# By group, by feature, by unit.
Weights = Sequence[Sequence[Sequence[int]]]

POINT = 256  # a weight of one point
LANE = 32  # bits for each unit


def side_by_side(numbers: Sequence[int], lane: int = LANE) -> int:
    return sum(number << lane * i for i, number in enumerate(numbers))


class _Multiples(dict[int, int]):
    """A feature's weights times each value that it has had."""

    def __missing__(self, times: int) -> int:
        product = self[times] = self[1] * times
        return product


class Network:
    def __init__(self, weights: Weights) -> None:
        units = len(weights[BIAS][0])
        self._groups = [[_Multiples({1: side_by_side(row)}) for row in rows] for rows in weights]
        self.shape = [len(rows) for rows in weights[SCENE:]]  # features in each group
        self._signs = side_by_side([1 << LANE - 1] * units)
        self._half = LANE * units // 2
        self._adding = (1 << self._half) - 1
        # Counting from half way up a lane leaves its top bit set just when the sum is positive.
        self.bias = self._signs + self._groups[BIAS][0][1]

    def weigh(self, group: int, features: Sequence[int]) -> int:
        """What a group of features adds to the units' sums."""
        return sum(filter(None, map(getitem, self._groups[group], features)))

    def value(self, sums: int) -> float:
        """In points, given the bias plus every group's sums."""
        positive = sums & self._signs
        sums &= positive - (positive >> LANE - 1)
        # Casting out nines, in a larger base, adds up the lanes.
        nines = (1 << LANE) - 1
        total = ((sums & self._adding) - (sums >> self._half)) % nines
        return (total - nines if total >> LANE - 1 else total) / POINT


Networks = dict[Moment, Network]


def read_networks(text: bytes) -> Networks:
    """From a file like weights.json, or ValueError."""
    weights = msgspec.json.decode(text, type=dict[Moment, list[list[list[int]]]])
    for moment in get_args(Moment):
        groups = weights.get(moment, [])
        if len(groups) != 1 + (SCENE if moment == "closing" else PILE) or not all(groups):
            raise ValueError(f"no whole network for {moment}")
        units = {len(row) for rows in groups for row in rows}
        if len(units) > 1 or 0 in units or units.pop() % 2:
            raise ValueError(f"the rows for {moment} are not all of one even length")
    return {moment: Network(rows) for moment, rows in weights.items()}


@cache
def tuned() -> Networks:
    return read_networks(files("bot.computer").joinpath("weights.json").read_bytes())
