"""How good a deal was, from its fifteen cards alone."""

from bisect import bisect_left
from functools import cache
from random import Random

from bot.computer.choices import Choices
from bot.computer.network import tuned
from bot.computer.review.findings import Deal
from bot.rhum.cards import SUITS, Cards, card_of
from bot.rhum.rules import HAND_SIZE, Rules
from bot.rhum.view import Board, Standing, View

# Enough for a percentile to within about five. They are weighed when first needed, so no table
# of them can fall behind the weights.
_SAMPLE = 200
# There has to be a pile, so it is one of these sixteen, which matter little.
_PLAIN_CARDS = [card_of(rank, suit) for rank in (6, 7, 8, 9) for suit in SUITS]


def rate_deal(cards: Cards, rules: Rules) -> Deal:
    # The pack and the style alone, at a table of four: each other kind would need its own sample.
    rules = rules.pack_and_sets
    beaten = bisect_left(_sample(rules), _promise(cards, rules))
    return Deal(cards, min(95, max(5, 5 * round(20 * beaten / _SAMPLE))))


@cache
def _sample(rules: Rules) -> list[float]:
    rng, pack = Random(0), rules.pack
    deals = (tuple(sorted(rng.sample(pack, HAND_SIZE))) for _ in range(_SAMPLE))
    return sorted(_promise(cards, rules) for cards in deals)


def _promise(cards: Cards, rules: Rules) -> float:
    """What `hard` expects of these cards, playing first and drawing from the stock."""
    upcard = next(card for card in _PLAIN_CARDS if card not in cards)
    seats, stock = (Standing(HAND_SIZE, 0),) * 4, len(rules.pack) - 4 * HAND_SIZE - 1
    board = Board(rules, (0, 0), seats, 0, (upcard,), stock, None)
    return Choices(View(0, cards, board), tuned()).draws()[0].gain
