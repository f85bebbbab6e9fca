"""Mistakes that miss the same chance, turn after turn, count once."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from bot.computer.growth import plain
from bot.computer.review import facts
from bot.computer.review.findings import Mistake
from bot.computer.review.scales import laid_in
from bot.rhum.cards import Card, Cards, without
from bot.rhum.moves import Discard, Draw, Take
from bot.rhum.view import View


class _Chance(NamedTuple):
    stakes: set[Hashable]
    costliest: Mistake


def once_each(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The costliest mistake of each chance, in playing order.

    Two mistakes miss one chance if they have a stake in common, or each has with a third.
    """
    chances: list[_Chance] = []
    for mistake in mistakes:
        stakes = set(_stakes(mistake))
        same = [chance for chance in chances if chance.stakes & stakes]
        chances = [chance for chance in chances if not chance.stakes & stakes]
        costliest = max([*(chance.costliest for chance in same), mistake], key=attrgetter("points"))
        chances.append(_Chance(stakes.union(*(chance.stakes for chance in same)), costliest))
    return sorted((chance.costliest for chance in chances), key=attrgetter("index"))


def _stakes(mistake: Mistake) -> Iterator[Hashable]:
    """What the mistake let go that could be had only once."""
    view, played, better = mistake.view, mistake.played, mistake.better
    # A pile is the same one, however it grows, until someone takes it.
    pile = sum(isinstance(past.move, Take) for past in view.board.log)
    if isinstance(played[0], Draw):
        yield "pile passed", pile
        from_hand = without(laid_in(better), view.board.pile)
        yield from _copies(view, (), from_hand)
        # The take would have won back what the seat had discarded, and a card is lost only once.
        discards = [past for past in view.board.log if isinstance(past.move, Discard)]
        yield from (("discard", past.turn) for past in discards[-len(view.board.pile) :])
    elif view.board.drawn:
        yield from _copies(view, laid_in(played), laid_in(better))
        if view.after(*better).board.over:
            yield "close"
        if any(isinstance(reason, facts.Fed | facts.Risked) for reason in mistake.reasons):
            yield "pile offered", pile
        if mistake.kind == "discard" or any(isinstance(r, facts.Thrown) for r in mistake.reasons):
            yield "discard", mistake.turn


def _copies(view: View, laid: Cards, wanted: Cards) -> Iterator[tuple[Card, int]]:
    """Each wanted card that was not laid, with the number of its like that the seat had laid.

    The number tells a card from a twin that comes later. All wilds are alike.
    """
    own = tuple(past.move for past in view.board.log if past.seat == view.seat)
    before, now = Counter(plain(laid_in(own))), Counter(plain(laid))
    for card, count in Counter(plain(wanted)).items():
        yield from ((card, before[card] + n) for n in range(now[card], count))
