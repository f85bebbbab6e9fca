"""Ideas: ready moves for a player who has drawn."""

from typing import Literal, NamedTuple

from bot.rhum.cards import is_wild, points
from bot.rhum.moves import Lay, Moves
from bot.rhum.search import best_laying, closing
from bot.rhum.view import View


class Idea(NamedTuple):
    name: Literal["close", "opening", "melds", "additions"]
    moves: Moves


def ideas(view: View) -> list[Idea]:
    """Up to four different ideas, the strongest first."""
    found = every_idea(view)
    return [
        idea
        for i, idea in enumerate(found)
        if idea.moves and all(idea.moves != earlier.moves for earlier in found[:i])
    ]


def every_idea(view: View) -> tuple[Idea, ...]:
    """Those with no moves too, and those that repeat another."""
    melds = best_laying(view, adds=False)
    return (
        Idea("close", closing(view)),
        Idea("opening", _lean_opening(view, melds)),
        Idea("melds", melds),
        Idea("additions", best_laying(view, melds=False) if view.me.opened else ()),
    )


def _lean_opening(view: View, best: Moves) -> Moves:
    """The best melds, less those that the 150 can do without: first the ones that cost wilds.

    It adds nothing to them, so its points are those that count towards the 150.
    """
    if view.me.opened or not view.me.needs or not best or not isinstance(best[0], Lay):
        return ()
    kept = list(best[0].melds)
    for meld in sorted(kept, key=lambda meld: (-sum(map(is_wild, meld)), points(meld))):
        if sum(map(points, kept)) - points(meld) >= view.me.needs:
            kept.remove(meld)
    return (Lay(tuple(kept)),)
