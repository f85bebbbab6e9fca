"""Prices for a hard search, from the easier problem in which part of a meld may be laid.

That is a linear program, solved here by the revised simplex method. At its prices no option is
worth more than what it uses up, so no cover lays more than the price of what there is to use.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rhum.cards import Card
from bot.rhum.search.index import Index

_SMALL = 1e-7
_MAX_PIVOTS = 2000
# Even when there are wilds to spare, options that spend them are best tried last.
_THRIFT = 0.02


@dataclass(frozen=True)
class Prices:
    index: Index  # the same options, in order of waste
    waste: list[float]  # by how much each option's price exceeds its worth, least first
    margins: list[tuple[Card, int, float]]  # each card, its options, and its cost less its price
    wild: float
    melds: list[tuple[int, float]]  # each table meld's options, and its price

    def affordable(self, alive: int, left: dict[Card, int], wilds: int, limit: int) -> int | None:
        """The options that a cover leaving at most `limit` could use; None if there is none."""
        least = sum([margin * left[card] for card, ways, margin in self.margins if alive & ways])
        least -= self.wild * wilds + sum(price for ways, price in self.melds if alive & ways)
        spare = limit - least + 1e-3
        return None if spare < 0 else alive & (1 << bisect(self.waste, spare)) - 1


def find_prices(index: Index, costs: dict[Card, int]) -> Prices | None:
    """Prices for the cards, the wilds and the right to extend each meld."""
    options, numbers = index.options, list(index.extending)
    wild, row = len(index.held), {card: i for i, card in enumerate(index.held)}
    supplies = [*index.held.values(), index.wilds, *(1 for _ in numbers)]
    uses = [
        [*map(row.__getitem__, option.naturals), *[wild] * option.need]
        + ([wild + 1 + numbers.index(option.number)] if option.number else [])
        for option in options
    ]
    worths = [sum(map(costs.__getitem__, option.naturals)) for option in options]
    frugal = [worth - _THRIFT * option.need for worth, option in zip(worths, options, strict=True)]
    if not (solved := _simplex(supplies, uses, frugal)):
        return None
    prices, shares = solved
    prices[wild] += _THRIFT
    waste = [
        round(sum(map(prices.__getitem__, used)) - worth, 5)
        for used, worth in zip(uses, worths, strict=True)
    ]
    order = sorted(range(len(uses)), key=lambda i: (waste[i], -round(shares.get(i, 0), 2)))
    index = Index([options[i] for i in order], index.held, index.wilds)
    return Prices(
        index,
        [waste[i] for i in order],
        [(card, index.using[card], costs[card] - prices[i]) for card, i in row.items()],
        prices[wild],
        [(index.extending[number], prices[wild + 1 + i]) for i, number in enumerate(numbers)],
    )


def _simplex(
    supplies: Sequence[int], uses: Sequence[Sequence[int]], worths: Sequence[float]
) -> tuple[list[float], dict[int, float]] | None:
    """Each supply's price, and how much of each option is laid.

    An option uses one unit of each supply that it lists.
    """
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
        if not profits or max(profits)[0] < _SMALL:
            profits = [(worths[i] - sum(map(price, used)), i) for i, used in enumerate(uses)]
            hopeful = [i for _, i in sorted(profits)[-12:]]
        profit, entering = max(profits)
        if profit < _SMALL:
            return prices, dict(zip(basis, amounts, strict=True))
        rates = [sum(map(line.__getitem__, uses[entering])) for line in inverse]
        amount, out = min((amounts[row] / rates[row], row) for row in rows if rates[row] > _SMALL)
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
