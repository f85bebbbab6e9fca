"""A hand's options, numbered best first. A set of them is the bits of one integer."""

from collections import Counter
from functools import lru_cache

from bot.rhum.cards import Card, Cards, rank_of
from bot.rhum.melds import Meld
from bot.rhum.rules import Rules
from bot.rhum.search.options import Option, Options, Staging, count_naturals

Numbered = tuple[tuple[int, Meld], ...]


class Index:
    def __init__(self, options: list[Option], held: Counter[Card], wilds: int) -> None:
        self.options, self.held, self.wilds = options, held, wilds
        self.using = using = dict.fromkeys(held, 0)
        self.using_both = dict.fromkeys(held, 0)
        self.affordable = [0] * (wilds + 1)  # by number of wilds: the options that need no more
        self.extending: dict[int, int] = {}  # by meld number: the options that extend it
        self.crowding = 0  # additions that take up a wild's room
        for i, (naturals, need, room, number, _, _, _) in enumerate(options):
            bit = 1 << i
            for card in naturals:
                if using[card] & bit:
                    self.using_both[card] |= bit
                using[card] |= bit
            if room < 0:
                self.crowding |= bit
            self.affordable[need] |= bit
            self.extending[number] = self.extending.get(number, 0) | bit
        for fewer in range(wilds):
            self.affordable[fewer + 1] |= self.affordable[fewer]
        self.new = self.extending.pop(0, 0)


# Cached: the search for a close follows the search for the most points, on the same cards.
@lru_cache(maxsize=8)
def index_of(
    cards: Cards, targets: Numbered, rules: Rules, new_melds: bool, staging: Staging
) -> Index:
    held = count_naturals(cards)
    wilds = len(cards) - held.total()
    maker = Options(held, wilds, rules)
    options = list(maker.new_melds(staging)) if new_melds else []
    for number, meld in targets:
        options += maker.extensions(number, meld, new_melds)
    plain = {rank_of(o.naturals[0]) for o in options if not o.places and not o.need}
    return Index(sorted(options, key=lambda option: _order(option, plain)), held, wilds)


def _order(option: Option, plain_ranks: set[int]) -> tuple[int, ...]:
    """Try first what spends few wilds, and places the cards that no plain set would."""
    size = len(option.naturals)
    if not option.places:
        return option.need, 0, -size, option.number
    rescued = len([card for card in option.naturals if rank_of(card) not in plain_ranks])
    return option.need, 1, size - 2 * rescued, -option.number
