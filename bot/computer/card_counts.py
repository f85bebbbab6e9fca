"""Cards counted in one integer, so that a question is asked of a whole hand at once.

Each natural has four bits, suit by suit in the order of a run, and the wilds are counted above
them all. A *tally* holds each card's number of copies, and tallies add and subtract. A *mask* has
two bits set for each card that it names.
"""

from collections.abc import Iterable

from bot.rhum.cards import (
    ACE,
    JOKER,
    NAMES,
    NATURAL_RANKS,
    POINTS,
    SUITS,
    THREE,
    Card,
    card_of,
    is_red_three,
    is_wild,
    rank_of,
    suit_of,
)
from bot.rhum.melds import PLACES
from bot.rhum.rules import Rules

# Two empty places after each suit keep a shifted mask from spilling into the next.
_SUIT = 4 * (PLACES + 2)
_ACE_TO_ACE = 4 * (PLACES - 1)
WILDS_AT = _SUIT * len(SUITS)

ONE = {
    card: 1 << (WILDS_AT if is_wild(card) else _SUIT * suit_of(card) + 4 * (rank_of(card) - 2))
    for card in NAMES
}
NATURALS = tuple(card for card in NAMES if not is_wild(card))
_CARD_AT = {ONE[card]: card for card in (*NATURALS, JOKER)}


def tally(cards: Iterable[Card]) -> int:
    return sum(map(ONE.__getitem__, cards))


def mask(naturals: Iterable[Card]) -> int:
    return 3 * tally(set(naturals))


ALL = mask(NATURALS)
REDS = mask(filter(is_red_three, NATURALS))
BLACK_THREES = mask(card_of(THREE, suit) for suit in SUITS) & ~REDS
ACES = mask(card_of(ACE, suit) for suit in SUITS)
HIGH = mask(card for card in NATURALS if 10 <= POINTS[card] < 100)

_ONES = tally(NATURALS)
_ANY_COUNT = _ONES * 15
_GUARDS = (_ONES + ONE[JOKER] * 4) * 8
_RANKS = tally(card_of(rank, 0) for rank in NATURAL_RANKS)
_EVERY_SUIT = sum(3 << _SUIT * suit for suit in SUITS)
_ROW, _SIXES, _SEVENS = _RANKS * 15, _RANKS * 6, _RANKS * 7


def holds(cards: int, part: int) -> bool:
    return ((cards | _GUARDS) - part) & _GUARDS == _GUARDS


def copies(cards: int) -> int:
    """One bit for each natural of a tally: `(copies & mask).bit_count()` counts cards."""
    return (cards | cards >> 1) & ALL


def distinct(cards: int) -> list[Card]:
    """The cards of a tally, once each. A joker stands for the wilds."""
    found = [JOKER] if cards >> WILDS_AT else []
    cards = (cards | cards >> 1) & _ONES
    while cards:
        found.append(_CARD_AT[cards & -cards])
        cards &= cards - 1
    return found


class Links:
    """Which cards go with which, under one set of house rules."""

    def __init__(self, rules: Rules) -> None:
        self._low_aces = ACES >> _ACE_TO_ACE if rules.ace_may_be_low else 0
        self._repeats = rules.set_may_repeat_suit(adding=False)

    def of(self, cards: int) -> tuple[int, int, int, int, int]:
        """Masks of the cards for which this tally has company.

        They are: two naturals for a run, one for a run with a wild, and one, two and three of
        the rank. A card of the tally counts itself among its rank.
        """
        once = (cards | cards >> 1) & _ONES
        line = once * 3
        line |= line >> _ACE_TO_ACE & self._low_aces
        below, above, far_below, far_above = line << 4, line >> 4, line << 8, line >> 8
        run = below & (above | far_below) | above & far_above
        near = below | above | far_below | far_above
        ranks = cards & _ANY_COUNT if self._repeats else once
        ranks += ranks >> 2 * _SUIT
        ranks = ranks + (ranks >> _SUIT) & _ROW
        two = ranks + _SIXES
        return (
            (run | (run & self._low_aces) << _ACE_TO_ACE) & ALL,
            (near | (near & self._low_aces) << _ACE_TO_ACE) & ALL,
            (ranks + _SEVENS >> 3 & _RANKS) * _EVERY_SUIT,
            (two >> 3 & _RANKS) * _EVERY_SUIT,
            (two - _RANKS >> 3 & _RANKS) * _EVERY_SUIT,
        )
