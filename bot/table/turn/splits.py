"""Several melds and additions picked at once: the ways to split them, and which of those differ.

The same cards always score the same. So two ways differ for the player only in what could be added
to their melds afterwards, and a way that leaves less room than another is not worth a question.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

from bot.rhum.cards import JOKER, NAMES, Card, Cards, is_wild, rank_of, suit_of, without
from bot.rhum.melds import (
    Meld,
    additions,
    arrangements,
    is_meld,
    judge_meld,
    naturals_of,
    stands_for,
)
from bot.rhum.moves import Add, Lay
from bot.rhum.rules import SMALLEST_MELD, Rules
from bot.rhum.search import best_laying
from bot.rhum.stages import first_stages
from bot.rhum.view import View
from bot.structs import replace

T = TypeVar("T")
MOST_WAYS = 8
_BUDGET = 600  # parts tried, in some tens of milliseconds, before settling for the ways found


class Split(NamedTuple):
    melds: tuple[Cards, ...] = ()  # new ones, each whole, even a set that is laid in stages
    adds: tuple[Add, ...] = ()


def loose(view: View, cards: Cards) -> Cards:
    """Those of the cards that the best split has no place for, whatever an opening needs."""
    return without(cards, (card for move in _best(view, cards) for card in move.spent))


def _best(view: View, cards: Cards) -> tuple[Lay | Add, ...]:
    board, me = view.board, replace(view.me, needs=0)
    seats = tuple(me if index == view.seat else seat for index, seat in enumerate(board.seats))
    relaxed = replace(view, board=replace(board, seats=seats))
    moves = best_laying(relaxed, tuple(sorted(cards)), adds=board.drawn)
    return tuple(move for move in moves if isinstance(move, Lay | Add))


@lru_cache(maxsize=128)
def splits(view: View, cards: Cards) -> tuple[Split, ...]:
    """Ways to place exactly these cards. Before the draw, that is for a take: in new melds only."""
    if loose(view, cards):
        return ()
    targets = dict(view.board.melds_of(view.side)) if view.board.drawn else {}
    found = tuple(_Splitter(view.rules, staged=view.board.drawn).splits(cards, targets))
    return found or (_as_split(view, _best(view, cards)),)


def _as_split(view: View, moves: tuple[Lay | Add, ...]) -> Split:
    melds = [meld for move in moves if isinstance(move, Lay) for meld in move.melds]
    adds, old = [], len(view.board.melds)
    for move in (move for move in moves if isinstance(move, Add)):
        if move.number > old:
            melds[move.number - old - 1] += move.cards
        else:
            adds.append(move)
    return Split(tuple(melds), tuple(adds))


class _Splitter:
    def __init__(self, rules: Rules, staged: bool) -> None:
        self._rules, self._staged, self._budget = rules, staged and rules.sets_grow, _BUDGET

    def splits(self, cards: Cards, targets: Mapping[int, Meld]) -> Iterator[Split]:
        if not cards:
            yield Split()
            return
        for part in _parts(cards):
            self._budget -= 1
            if self._budget < 0:
                return
            for first in self._places(part, targets):
                used = [move.number for move in first.adds]
                others = {n: meld for n, meld in targets.items() if n not in used}
                for rest in self.splits(without(cards, part), others):
                    yield Split(first.melds + rest.melds, first.adds + rest.adds)

    def _places(self, part: Cards, targets: Mapping[int, Meld]) -> Iterator[Split]:
        rules = self._rules
        for number, meld in targets.items():
            yield from (Split(adds=moves) for moves in additions(meld, number, part, rules))
        if len(part) >= SMALLEST_MELD:
            melds = arrangements(part, rules)
            if not melds and self._staged and judge_meld(part, rules, adding=True) is None:
                melds = [part] if first_stages(part, rules) else []
            yield from (Split((meld,)) for meld in melds)


def _parts(cards: Cards) -> Iterator[Cards]:
    """Each choice of cards that could share a meld with the first natural, the largest first."""
    naturals, wilds = naturals_of(cards), tuple(filter(is_wild, cards))
    if not naturals:
        yield from (wilds[:count] for count in range(len(wilds), 0, -1))
        return
    first, *others = naturals
    seen = set()
    for family in (rank_of, suit_of):
        mates = Counter(card for card in others if family(card) == family(first))
        for counts in product(*(range(count, -1, -1) for count in mates.values())):
            chosen = (first, *(c for c, n in zip(mates, counts, strict=True) for _ in range(n)))
            if chosen not in seen:
                seen.add(chosen)
                yield from (chosen + wilds[:count] for count in range(len(wilds) + 1))


def worth_asking(ways: Mapping[T, Iterable[Cards]], rules: Rules, left: Cards | None) -> list[T]:
    """Of ways to lay the same cards, each with the side's melds after it, those that differ.

    `left` is the rest of the hand, if no more cards come this turn. The roomiest way is first.
    """
    # A meld is not cut in two, nor laid beside one that it continues, for the sake of more ends.
    plainest: dict[object, list[T]] = {}
    melds = {way: tuple(after) for way, after in ways.items()}
    for way in sorted(melds, key=lambda way: len(melds[way])):
        places = sorted(place for meld in melds[way] for place in _places_of(meld, rules))
        alike = plainest.setdefault(tuple(places), [])
        alike += [way] if not alike or len(melds[way]) == len(melds[alike[0]]) else []
    room = {
        way: frozenset().union(*(_room_in(meld, rules) for meld in melds[way]))
        for alike in plainest.values()
        for way in alike
    }
    if left is not None and len(left) <= 1:  # the hand is about to be closed
        room = {way: cards & set(map(_plain, left)) for way, cards in room.items()}
    kept: list[T] = []
    for way in sorted(room, key=lambda way: -len(room[way])):
        kept += [] if any(room[way] <= room[other] for other in kept) else [way]
    return kept[:MOST_WAYS]


def _plain(card: Card) -> Card:
    return JOKER if is_wild(card) else card


def _places_of(meld: Cards, rules: Rules) -> list[tuple[bool, int, Card]]:
    """For each card: whether it is in a run, the card or rank that it stands for, and itself."""
    start = judge_meld(meld, rules, adding=True)
    if isinstance(start, int):
        return [(True, at, _plain(c)) for at, c in zip(stands_for(meld, start), meld, strict=True)]
    return [(False, rank_of(naturals_of(meld)[0]), _plain(card)) for card in meld]


@lru_cache(maxsize=1024)
def _room_in(meld: Cards, rules: Rules) -> frozenset[Card]:
    """The cards that could be added to a meld."""
    natural = naturals_of(meld)[0]
    near = (c for c in NAMES if rank_of(c) == rank_of(natural) or suit_of(c) == suit_of(natural))
    return frozenset(
        card
        for card in (JOKER, *naturals_of(tuple(near)))
        if is_meld((card, *meld), rules, adding=True) or is_meld((*meld, card), rules, adding=True)
    )
