"""The baseline player: it takes whenever it can, lays all that it can, and looks no further."""

from bot.rhum.cards import ACE, POINTS, Card, Cards, is_red_three, is_wild, rank_of, suit_of
from bot.rhum.moves import Discard, Draw, Moves
from bot.rhum.search import best_laying, best_take, closing
from bot.rhum.view import View


def plan(view: View) -> Moves:
    if not view.board.drawn:
        return (best_take(view) or Draw(),)
    if close := closing(view):
        return close
    laying = best_laying(view)
    return (*laying, Discard(least_connected(view.after(*laying).cards)))


def least_connected(cards: Cards) -> Card:
    """The card with fewest companions; of equals, the one that costs most to be caught with."""

    def keenness(index: int) -> tuple[bool, int, int]:
        card = cards[index]
        links = sum(_link(card, other) for i, other in enumerate(cards) if i != index)
        if is_wild(card) or is_red_three(card):
            return True, POINTS[card], links
        return False, links, -POINTS[card]

    return cards[min(range(len(cards)), key=keenness)]


def _link(card: Card, other: Card) -> int:
    """2 for a pair or neighbours in a suit, 1 for a suit's cards with one gap between them.

    It is blind to the house rules, and stays so: the baseline never changes.
    """
    if is_wild(card) or is_wild(other):
        return 0
    if rank_of(card) == rank_of(other):
        return 2
    if suit_of(card) != suit_of(other):
        return 0
    low, high = sorted((rank_of(card), rank_of(other)))
    apart = min(high - low, low - 2) if high == ACE else high - low
    return max(0, 3 - apart)
