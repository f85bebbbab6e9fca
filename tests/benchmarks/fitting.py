"""Fits one of the computer players' networks to examples, with the standard library alone.

Gradient descent with momentum, on whitened features. As in the network itself, a feature's
numbers for all the units lie side by side in one integer.
"""

from array import array
from itertools import accumulate, compress, pairwise, repeat
from operator import add, mul

from bot.computer.network import LANE, POINT, Network, side_by_side

BATCH = 512
MOMENTUM = 0.75
RIDGE = 0.3  # keeps rare and redundant features from taking large steps
WHITE = 1 << 22  # the whitening matrix is in whole numbers, to this scale


class Lanes:
    """Packs and unpacks signed numbers of one width."""

    def __init__(self, units, code):
        self.code, self.size = code, units * array(code).itemsize
        bits = 8 * array(code).itemsize
        self.signs = side_by_side([1 << bits - 1] * units, bits)

    def pack(self, numbers):
        raw = int.from_bytes(array(self.code, numbers).tobytes(), "little")
        return (raw ^ self.signs) - self.signs

    def unpack(self, packed):
        return array(self.code, ((packed + self.signs) ^ self.signs).to_bytes(self.size, "little"))


class Fitting:
    def __init__(self, weights):
        self.sizes = [len(group) for group in weights]
        self.rows = [list(map(float, row)) for group in weights for row in group]
        self.units = len(self.rows[0])
        self.average = [row[:] for row in self.rows]
        self.speed = [[0.0] * self.units for _ in self.rows]
        self.narrow, self.wide = Lanes(self.units, "i"), Lanes(self.units, "q")
        self.whitening = None
        self.steps = 0

    @classmethod
    def afresh(cls, sizes, units, examples, rng):
        """Random weights that split the examples."""
        columns = list(zip(*examples, strict=True))[1:]
        means = [sum(column) / len(column) for column in columns]
        rows = []
        for column, mean in zip(columns, means, strict=True):
            spread = (sum((x - mean) ** 2 for x in column) / len(column) + 0.2) ** 0.5
            rows.append([rng.gauss(0, 0.5 * POINT / spread) for _ in range(units)])
        rows.insert(0, [-sum(map(mul, unit, means)) for unit in zip(*rows, strict=True)])
        # The first and last units are never cut off, so the network begins with a linear part.
        rows[0][0] += 2500 * POINT
        rows[0][-1] += 2500 * POINT
        return cls([rows[a:b] for a, b in pairwise(accumulate(sizes, initial=0))])

    def weights(self):
        rows = [list(map(round, row)) for row in self.average]
        return [rows[a:b] for a, b in pairwise(accumulate(self.sizes, initial=0))]

    def valuer(self):
        """The averaged network, as a function of all the features in a row."""
        rows = [row for group in self.weights() for row in group]
        network = Network([rows[:1], rows[1:]])
        return lambda x: network.value(network.bias + network.weigh(1, x[1:]))

    def whiten(self, examples):
        """Invert the features' second moments, by Gauss-Jordan elimination."""
        count, size = len(examples), len(self.rows)
        lanes = Lanes(size, "q")
        sums = [0] * size
        for x in examples:
            sums = list(map(add, sums, map(mul, x, repeat(lanes.pack(list(x))))))
        moments = [[total / count for total in lanes.unpack(row)] for row in sums]
        for i in range(1, size):
            moments[i][i] += RIDGE * (moments[i][i] - moments[0][i] ** 2 + 0.1)
        rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(moments)]
        for i in range(size):
            pivot = rows[i] = [a / rows[i][i] for a in rows[i]]
            for j, row in enumerate(rows):
                if j != i and (times := row[i]):
                    rows[j] = [a - times * b for a, b in zip(row, pivot, strict=True)]
        self.whitening = [[round(a * WHITE) for a in row[size:]] for row in rows]

    def fit(self, examples, rate, memory):
        """One pass over (features, points) pairs. Returns the root mean square error.

        The weights that play are an average over about `memory` batches.
        """
        squares = batches = 0
        for start in range(0, len(examples) - BATCH + 1, BATCH):
            gradient, error = self._gradient(examples[start : start + BATCH])
            self._step(gradient, rate, memory)
            squares, batches = squares + error, batches + 1
        return (squares / max(1, batches * BATCH)) ** 0.5

    def _gradient(self, batch):
        rows = [list(map(round, row)) for row in self.rows]
        packed = list(map(self.narrow.pack, rows))
        value, signs = Network([rows[:1]]).value, self.narrow.signs
        gradient, squares, every = [0] * len(rows), 0, range(len(rows))
        for x, target in batch:
            present = [(i, x[i]) for i in compress(every, x)]
            sums = signs
            for i, times in present:
                sums += packed[i] if times == 1 else packed[i] * times
            error = round(target - value(sums))
            squares += error * error
            pull = ((sums & signs) >> LANE - 1) * error
            for i, times in present:
                gradient[i] += pull if times == 1 else pull * times
        return gradient, squares

    def _step(self, gradient, rate, memory):
        self.steps += 1
        gradient = [self.wide.pack(list(self.narrow.unpack(row))) for row in gradient]
        size = rate * POINT / (WHITE * BATCH * self.units)
        sizes = [size] * (self.units // 2) + [-size] * (self.units // 2)
        share = 1 / min(memory, 1 + self.steps / 5)
        for i, whitening in enumerate(self.whitening):
            step = map(mul, self.wide.unpack(sum(map(mul, gradient, whitening))), sizes)
            speed = self.speed[i] = list(map(add, step, map(mul, self.speed[i], repeat(MOMENTUM))))
            row = self.rows[i] = list(map(add, self.rows[i], speed))
            self.average[i] = [
                old + share * (new - old) for old, new in zip(self.average[i], row, strict=True)
            ]
