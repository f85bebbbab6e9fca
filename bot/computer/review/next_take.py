"""Whether the next player can take the pile. Each view is the seat's own, after its discard."""

from bot.computer.card_counts import NATURALS, ONE, holds, tally
from bot.computer.card_reading import Reading
from bot.computer.growth import plain
from bot.computer.layings import Layings
from bot.computer.review.company import pairs_for
from bot.rhum.cards import JOKER, POINTS, Cards, lacking, without
from bot.rhum.search import best_take
from bot.rhum.view import View
from bot.structs import replace


def sure_take(left: View, seat: int) -> Cards | None:
    """The fewest of a seat's known cards with which it can take the pile, if any will do."""
    layings = Layings(_holding(left, seat, ()))
    takes = (layings.moves(take, None)[0] for take in layings.takes())
    return min((without(take.spent, left.board.pile) for take in takes), key=len, default=None)


def may_take(left: View, reading: Reading) -> bool:
    """Whether some of the unseen cards, no more than the next player hides, would allow it."""
    board, seat = left.board, reading.next.seat
    standing = board.seats[seat]
    hidden, in_sight = standing.held - len(standing.known), plain(standing.known + board.pile[:-1])
    for pair in pairs_for(board.pile[-1], left.rules):
        wanted = lacking(in_sight, pair)
        if len(wanted) <= hidden and holds(reading.unseen_tally, tally(wanted)):
            if not standing.still_needs:
                return True
            richest = wanted + without(_unseen(reading), wanted)
            return best_take(_holding(left, seat, richest[:hidden])) is not None
    return False


def _unseen(reading: Reading) -> Cards:
    """Those worth most come first."""
    cards = [JOKER] * reading.unseen_wilds
    for card in NATURALS:
        cards += [card] * (reading.unseen & 3 * ONE[card]).bit_count()
    return tuple(sorted(cards, key=lambda card: (POINTS[card], card), reverse=True))


def _holding(left: View, seat: int, more: Cards) -> View:
    board = replace(left.board, to_play=seat, drawn=False)
    return View(seat, tuple(sorted(board.seats[seat].known + more)), board)
