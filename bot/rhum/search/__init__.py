"""The one exact search for melds, behind Take pile, Lay all, Ideas and the computer players."""

from functools import lru_cache

from bot.rhum.cards import Cards, points, without
from bot.rhum.moves import Discard, Lay, Moves, Take
from bot.rhum.rules import Rules
from bot.rhum.search.cover import Cover, Goal
from bot.rhum.search.index import Numbered
from bot.rhum.search.moves import moves_for
from bot.rhum.stages import in_stages
from bot.rhum.view import View


def best_laying(
    view: View, cards: Cards | None = None, *, melds: bool = True, adds: bool = True
) -> Moves:
    """The moves that lay the most points from the hand, or from these cards of it.

    `adds` is about the melds already on the table. Even without it, a set that cannot be laid
    whole is laid and then added to.
    """
    targets = tuple(view.board.melds_of(view.side)) if adds else ()
    goal = Goal(opening=_opening(view), melds=melds, stages=True)
    moves = _search(view.cards if cards is None else cards, targets, view.rules, goal)
    return in_stages(view, moves)


def closing(view: View) -> Moves:
    """Moves that close the hand, the discard included if one is needed; none if it cannot be."""
    best = best_laying(view)
    if len(_left(view.cards, best)) > 1:
        targets = tuple(view.board.melds_of(view.side))
        goal = Goal(_opening(view), close=True, stages=True)
        best = in_stages(view, _search(view.cards, targets, view.rules, goal))
    left = _left(view.cards, best)
    return () if len(left) > 1 else (*best, *map(Discard, left))


def best_take(view: View) -> Take | None:
    """The take whose melds are worth most, or None if the pile cannot be taken.

    Additions are no part of a take: `best_laying` finds them afterwards.
    """
    return take_from(view, view.cards + view.board.pile)


def take_from(view: View, cards: Cards) -> Take | None:
    """The best take that melds only some of these cards."""
    goal = Goal(opening=_opening(view), holding=view.board.pile[-1])
    moves = _search(tuple(sorted(cards)), (), view.rules, goal)
    return Take(moves[0].melds) if moves and isinstance(moves[0], Lay) else None


def as_melds(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Melds, each laid whole, that hold exactly these cards; none if any card would be left."""
    moves = _search(tuple(sorted(cards)), (), rules, Goal())
    whole = moves and not _left(cards, moves)
    return moves[0].melds if whole and isinstance(moves[0], Lay) else ()


def worth(moves: Moves) -> int:
    """The points that the moves put on the table."""
    return sum(points(move.spent) for move in moves if not isinstance(move, Discard))


def _opening(view: View) -> int:
    """What new melds must be worth before anything may be laid: any meld is worth 1."""
    return 0 if view.me.opened else max(1, view.me.needs)


def _left(cards: Cards, moves: Moves) -> Cards:
    return without(cards, (card for move in moves for card in move.spent))


# Cached: a screen searches for a button's label, and the table again when it is tapped.
@lru_cache(maxsize=1024)
def _search(cards: Cards, targets: Numbered, rules: Rules, goal: Goal) -> Moves:
    chosen = Cover(cards, targets, rules, goal).solve()
    return () if chosen is None else moves_for(chosen, cards, targets, rules, goal)
