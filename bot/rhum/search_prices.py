"""Prices for a hard search, from the easier problem in which part of a meld may be laid.

That is a linear program, solved here by the revised simplex method. At its prices no option is
worth more than what it uses up, so no cover lays more than the price of what there is to use.
"""

from collections.abc import Sequence
from typing import NamedTuple

SMALL = 1e-7
_MAX_PIVOTS = 2000


class Prices(NamedTuple):
    prices: list[float]  # of each supply
    shares: dict[int, float]  # how much of each option the easier problem lays


def find_prices(
    supplies: Sequence[int], uses: Sequence[Sequence[int]], worths: Sequence[float]
) -> Prices | None:
    """Each option uses one unit of each supply that it lists, and is worth so much."""
    rows = range(len(supplies))
    # The last columns stand for leaving a supply unused.
    uses, worths = [*uses, *([row] for row in rows)], [*worths, *(0 for _ in rows)]
    basis = [len(uses) - len(rows) + row for row in rows]
    inverse = [[float(row == column) for column in rows] for row in rows]
    # Slightly uneven supplies keep the method from going round in circles.
    amounts = [supply + 1e-4 / (row + 2) for row, supply in enumerate(supplies)]
    prices = [0.0] * len(rows)
    hopeful: list[int] = []
    for _ in range(_MAX_PIVOTS):
        price = prices.__getitem__
        profits = [(worths[i] - sum(map(price, uses[i])), i) for i in hopeful]
        if not profits or max(profits)[0] < SMALL:
            profits = [(worths[i] - sum(map(price, used)), i) for i, used in enumerate(uses)]
            hopeful = [i for _, i in sorted(profits)[-12:]]
        profit, entering = max(profits)
        if profit < SMALL:
            return Prices(prices, dict(zip(basis, amounts, strict=True)))
        rates = [sum(map(line.__getitem__, uses[entering])) for line in inverse]
        amount, out = min((amounts[row] / rates[row], row) for row in rows if rates[row] > SMALL)
        pivot = [number / rates[out] for number in inverse[out]]
        filled = [(column, number) for column, number in enumerate(pivot) if abs(number) > 1e-12]
        for row, rate in enumerate(rates):
            if abs(rate) > 1e-12:
                amounts[row] -= rate * amount
                line = inverse[row]
                for column, number in filled:
                    line[column] -= rate * number
        for column, number in filled:
            prices[column] += profit * number
        basis[out], amounts[out], inverse[out] = entering, amount, pivot
    return None
