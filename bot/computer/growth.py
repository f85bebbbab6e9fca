"""How melds begin and grow, worked out once from the engine's own check.

Wilds are all alike here: a joker stands for any of them.
"""

from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.computer.card_counts import Links, mask, tally
from bot.rhum.cards import (
    JOKER,
    NATURAL_RANKS,
    SUITS,
    Card,
    Cards,
    card_of,
    is_wild,
    points,
    rank_of,
    suit_of,
)
from bot.rhum.faults import Fault
from bot.rhum.melds import PLACES, is_meld, judge_meld, naturals_of, rank_at
from bot.rhum.rules import Rules
from bot.rhum.stages import first_stages


class Growth(NamedTuple):
    """A legal meld, and what can be added to it."""

    start: int | None
    opens: int  # the most of its worth that can be laid as a new meld; 0 if none can
    tally: int
    worth: int
    fits: int  # a mask of the naturals that it takes
    nearly: int  # and of those that it would take after one more card
    room: bool  # for a wild
    longer: tuple[tuple[Card, Cards], ...]  # each card that it takes, and the meld that results


def plain(cards: Cards) -> Cards:
    return tuple(JOKER if is_wild(card) else card for card in cards)


class Melding:
    """The melds of one set of house rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.links = Links(rules).of
        self.growth = partial(_growth, rules)
        self.trios = [(trio, tally(trio)) for trio in _trios() if is_meld(trio, rules)]
        self.trios_with: dict[Card, list[tuple[Cards, int]]] = {}
        for trio in self.trios:
            for card in set(trio[0]):
                self.trios_with.setdefault(card, []).append(trio)


@lru_cache(maxsize=1024)  # at 1 KB each, for all house rules together
def _growth(rules: Rules, meld: Cards) -> Growth:
    start, natural = judge_meld(meld, rules), naturals_of(meld)[0]
    opens = max(map(points, first_stages(meld, rules)), default=0)
    if isinstance(start, Fault):
        start = judge_meld(meld, rules, adding=True)
    assert not isinstance(start, Fault)
    beyond: list[Card] = []
    if start is None:
        cards = (*(card_of(rank_of(natural), suit) for suit in SUITS), JOKER)
        tries = [(card, (*meld, card)) for card in cards]
    else:
        end = start + len(meld)
        line = {place: card_of(rank_at(place), suit_of(natural)) for place in range(PLACES)}
        tries = [(card, (*meld, card)) for card in (line.get(end), JOKER) if card]
        tries += [(card, (card, *meld)) for card in (line.get(start - 1), JOKER) if card]
        if len(meld) == PLACES:
            tries = []  # two aces and eleven wilds would pass for a set
        beyond = [line[place] for place in (start - 2, end + 1) if place in line]
    longer = tuple(way for way in tries if is_meld(way[1], rules, adding=True))
    fitting = [card for card, _ in longer if card != JOKER]
    room = len(fitting) < len(longer)
    fits, nearly = mask(fitting), mask(beyond)
    return Growth(start, opens, tally(meld), points(meld), fits, nearly, room, longer)


# There are 216 sets of house rules, and a bot meets few of them.
melding_under = lru_cache(maxsize=16)(Melding)


@cache
def _trios() -> list[Cards]:
    """Every three cards that are a meld under some rules."""
    found: list[Cards] = []
    for rank in NATURAL_RANKS:
        cards = (*(card_of(rank, suit) for suit in SUITS), JOKER)
        found += (trio for trio in combinations_with_replacement(cards, 3) if trio[0] != trio[2])
    for suit in SUITS:
        for start in range(PLACES - 2):
            low, middle, high = (card_of(rank_at(start + i), suit) for i in range(3))
            found += (low, middle, high), (JOKER, middle, high)
            found += (low, JOKER, high), (low, middle, JOKER)
    return found
