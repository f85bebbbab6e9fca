"""Seals, which let anyone check afterwards that the pack was fixed before the cut."""

from hashlib import sha256

from bot.rhum.cards import Cards, write_cards
from bot.rhum.hand import Shuffle


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def seal_of(deck: Cards, salt: str) -> str:
    return _digest(f"{salt} {write_cards(deck)}")


def salted_shuffle(salt: str) -> Shuffle:
    """Reshuffles that the seal fixes too: cards go in the order of their positions' digests."""

    def shuffle(cards: Cards, number: int) -> Cards:
        order = sorted(range(len(cards)), key=lambda i: _digest(f"{salt} {number} {i + 1}"))
        return tuple(cards[i] for i in order)

    return shuffle
