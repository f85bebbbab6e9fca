"""How good a deal was, from its fifteen cards alone."""

from bisect import bisect_left
from functools import lru_cache
from random import Random

from bot.computer.choices import Choices
from bot.computer.network import tuned
from bot.computer.review.findings import Deal
from bot.rhum.cards import POINTS, Cards, rank_of, without
from bot.rhum.rules import HAND_SIZE, Rules
from bot.rhum.view import Board, Standing, View, count_sides

# Enough for a percentile to within about five. They are weighed when first needed, so no table
# of them can fall behind the weights.
_SAMPLE = 200


def rate_deal(cards: Cards, rules: Rules, players: int) -> Deal:
    # The target and the end of the stock make no deal better than another.
    rules = Rules(twos=rules.twos, wilds=rules.wilds, ace=rules.ace, sets=rules.sets)
    beaten = bisect_left(_sample(rules, players), _promise(cards, rules, players))
    return Deal(cards, min(95, max(5, 5 * round(20 * beaten / _SAMPLE))))


@lru_cache(maxsize=72)  # every table that there can be
def _sample(rules: Rules, players: int) -> list[float]:
    rng, pack = Random(0), rules.pack
    deals = (tuple(sorted(rng.sample(pack, HAND_SIZE))) for _ in range(_SAMPLE))
    return sorted(_promise(cards, rules, players) for cards in deals)


def _promise(cards: Cards, rules: Rules, players: int) -> float:
    """What `hard` expects of these cards, playing first and drawing from the stock."""
    rest = without(rules.pack, cards)
    # There has to be a pile, so it is a card that matters little.
    upcard = next(card for card in reversed(rest) if POINTS[card] == 10 and rank_of(card) < 12)
    seats, stock = (Standing(HAND_SIZE, 0),) * players, len(rules.pack) - players * HAND_SIZE - 1
    board = Board(rules, (0,) * count_sides(players), seats, 0, (upcard,), stock, None)
    return Choices(View(0, cards, board), tuned()).draws()[0].gain
