"""The cards, their points and their names."""

from collections.abc import Callable, Iterable
from typing import NewType

# rank * 4 + suit, so cards sort by rank. Stored tables hold these numbers.
Card = NewType("Card", int)
Cards = tuple[Card, ...]

SPADES, HEARTS, DIAMONDS, CLUBS = SUITS = range(4)
TWO, THREE, ACE = 2, 3, 14
NATURAL_RANKS = range(THREE, ACE + 1)
JOKER = Card((ACE + 1) * 4)
WILD_POINTS = 20
SUIT_LETTERS = "SHDC"
RANK_NAMES = {rank: str(rank) for rank in range(TWO, 11)} | {11: "J", 12: "Q", 13: "K", ACE: "A"}


def card_of(rank: int, suit: int) -> Card:
    return Card(rank * 4 + suit)


def rank_of(card: Card) -> int:
    """2 to 14 (the ace); a joker ranks above them all."""
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


WILDS = frozenset({JOKER, *(card_of(TWO, suit) for suit in SUITS)})
is_wild: Callable[[Card], bool] = WILDS.__contains__  # a bound method, for speed


def is_red_three(card: Card) -> bool:
    return card >> 2 == THREE and card & 3 in (HEARTS, DIAMONDS)


def _value(card: Card) -> int:
    if is_wild(card):
        return WILD_POINTS
    if is_red_three(card):
        return 100
    if rank_of(card) == ACE:
        return 15
    return 10 if rank_of(card) >= 7 else 5


NAMES: dict[Card, str] = {
    card_of(rank, suit): name + SUIT_LETTERS[suit]
    for rank, name in RANK_NAMES.items()
    for suit in SUITS
} | {JOKER: "JK"}
BY_NAME = {name: card for card, name in NAMES.items()}
POINTS = {card: _value(card) for card in NAMES}


def points(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(NAMES[card] for card in cards)


def lacking(cards: Iterable[Card], wanted: Iterable[Card]) -> Cards:
    """The wanted cards that are not among `cards`, copy for copy."""
    return without(wanted, cards)


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    """`cards` less one copy for each card in `gone`."""
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)
