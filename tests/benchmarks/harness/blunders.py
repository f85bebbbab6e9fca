"""Blunders to plant, defined by the cards alone. None of them asks the review or the networks.

Each is given a view and the moves that its player meant to make, and gives the blunder, or
nothing if the position has no room for it.
"""

from bot.rhum.cards import is_red_three, is_wild, points, without
from bot.rhum.moves import Discard, Draw
from bot.rhum.search import best_laying, best_take
from bot.rhum.view import View

RICH = 100  # points in the pile
ABOUT_TO_CLOSE = 3  # cards in a rival's hand


def _all_but(view, card):
    """All that can be laid without this card, and the other cards that are then left."""
    laying = best_laying(view, without(view.cards, (card,)))
    return laying, without(view.after(*laying).cards, (card,))


def _ordinary(cards):
    return [card for card in cards if not (is_wild(card) or is_red_three(card))]


def _red_three_laid(moves):
    laid = (card for move in moves if not isinstance(move, Discard) for card in move.spent)
    return next(filter(is_red_three, laid), None)


def wild_thrown(view, meant):
    """With an ordinary card to throw instead."""
    if not view.board.drawn or not (wild := next(filter(is_wild, view.cards), None)):
        return ()
    laying = meant[:-1]
    if view.after(*meant).board.over or wild not in view.after(*laying).cards:
        laying, _ = _all_but(view, wild)
    return (*laying, Discard(wild)) if _ordinary(view.after(*laying).cards) else ()


def red_three_kept_at_own_close(view, meant):
    """It closes by discarding a red three that it was going to lay."""
    if not (view.board.drawn and view.after(*meant).board.over and (red := _red_three_laid(meant))):
        return ()
    laying, left = _all_but(view, red)
    already = isinstance(meant[-1], Discard) and is_red_three(meant[-1].card)
    return () if left or already else (*laying, Discard(red))


def red_three_kept_at_rivals_close(view, meant):
    board = view.board
    rivals = (s.held for seat, s in enumerate(board.seats) if board.side_of(seat) != view.side)
    if not (board.drawn and min(rivals) <= ABOUT_TO_CLOSE and (red := _red_three_laid(meant))):
        return ()
    laying, left = _all_but(view, red)
    spare = sorted(_ordinary(left), key=lambda card: Discard(card) != meant[-1])
    return (*laying, Discard(spare[0])) if spare else ()


def rich_pile_fed(view, meant):
    """The next player can take it with what lies in the open, and could not have otherwise."""
    board = view.board
    if not board.drawn or points(board.pile) < RICH or board.stock < 2:
        return ()
    if (left := view.after(*meant)).board.over or _plainly_takeable(left):
        return ()
    laid = view.after(*meant[:-1])
    feeding = (c for c in _ordinary(laid.cards) if _plainly_takeable(laid.after(Discard(c))))
    return (*meant[:-1], Discard(card)) if (card := next(feeding, None)) else ()


def _plainly_takeable(left):
    seat = (left.seat + 1) % len(left.board.seats)
    return best_take(View(seat, left.board.seats[seat].known, left.board)) is not None


def rich_pile_passed(view, _meant):
    rich = not view.board.drawn and points(view.board.pile) >= RICH
    return (Draw(),) if rich and best_take(view) else ()


BLUNDERS = {
    "a wild thrown away": wild_thrown,
    "a red three kept back at one's own close": red_three_kept_at_own_close,
    "a red three kept back as a rival is about to close": red_three_kept_at_rivals_close,
    "a rich pile fed": rich_pile_fed,
    "a rich pile passed up": rich_pile_passed,
}
