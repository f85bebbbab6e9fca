"""The melds and additions that a hand could make: the pieces that the search fits together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bot.rhum.cards import SUITS, Card, Cards, card_of, is_wild, rank_of, suit_of
from bot.rhum.melds import PLACES, Meld, lowest_place, naturals_of, rank_at
from bot.rhum.rules import Rules

Places = tuple[int, ...]

# A suit with more places than this has too many runs to be worth remembering.
_SHORT_SUIT = 6


class Option(NamedTuple):
    """Naturals that can be laid together. Wilds are counted, and placed at the end."""

    naturals: Cards
    need: int  # wilds without which it is not legal
    room: int  # further wilds that it can hold
    number: int  # the meld on the table that it extends; 0 for a new meld
    places: Places = ()  # of the naturals, in a run


def wild_limit(rules: Rules, naturals: int, run: bool) -> int:
    """The most wilds that a meld with this many naturals can hold."""
    limit = rules.most_wilds(naturals)
    if run:
        return min(limit, PLACES - lowest_place(rules) - naturals)
    return min(limit, 4 - naturals) if rules.sets == "distinct_suits" else limit


def room_in(meld: Meld, rules: Rules) -> int:
    naturals = len(naturals_of(meld.cards))
    return wild_limit(rules, naturals, meld.start is not None) - (len(meld.cards) - naturals)


def count_naturals(cards: Cards) -> Counter[Card]:
    return Counter([card for card in cards if not is_wild(card)])


class Options:
    def __init__(self, held: Counter[Card], wilds: int, rules: Rules) -> None:
        self.wilds, self.rules = wilds, rules
        self._ranks: dict[int, Cards] = {}
        places: list[Places] = [() for _ in SUITS]
        for card, count in sorted(held.items()):
            rank, suit = rank_of(card), suit_of(card)
            self._ranks[rank] = self._ranks.get(rank, ()) + (card,) * count
            places[suit] += (rank - 2,)
        self._suits = []
        for suit in SUITS:
            aces = held.get(card_of(rank_at(0), suit), 0)
            low = (0,) if aces and not lowest_place(rules) else ()
            make = _short_suit if len(places[suit]) <= _SHORT_SUIT else _Suit
            self._suits.append(make(suit, low + places[suit], aces > 1, wilds, rules))

    def new_melds(self) -> Iterator[Option]:
        for cards in self._ranks.values():
            if len(cards) > 1:
                yield from _sets(cards, self.wilds > 0, self.rules)
        for suit in self._suits:
            yield from suit.runs

    def extensions(self, number: int, meld: Meld) -> Iterator[Option]:
        """What can be added to a meld. `room` is what the meld gains or loses by it."""
        there = naturals_of(meld.cards)
        if meld.start is not None:
            yield from self._suits[suit_of(there[0])].extensions(number, meld, len(there))
        elif held := self._ranks.get(rank_of(there[0])):
            before = wild_limit(self.rules, len(there), False)
            for cards in _parts(held, there, self.rules):
                limit = wild_limit(self.rules, len(there) + len(cards), False)
                if cards and limit >= len(meld.cards) - len(there):
                    yield Option(cards, 0, limit - before, number)


def _parts(held: Cards, there: Cards, rules: Rules) -> Iterator[Cards]:
    """Each choice of these cards of one rank that may lie beside those already there."""
    most = Counter(held)
    if rules.sets == "distinct_suits":
        most = Counter(card for card in most if card not in there)
    for counts in product(*(range(count + 1) for count in most.values())):
        yield tuple(card for card, n in zip(most, counts, strict=True) for _ in range(n))


@lru_cache(maxsize=4096)
def _sets(held: Cards, with_a_wild: bool, rules: Rules) -> tuple[Option, ...]:
    return tuple(
        Option(cards, need, wild_limit(rules, len(cards), False) - need, 0)
        for cards in _parts(held, (), rules)
        if (need := max(0, 3 - len(cards))) <= with_a_wild
    )


class _Suit:
    """The places that a hand holds in one suit, and the runs that they make."""

    def __init__(self, suit: int, places: Places, two_aces: bool, wilds: int, rules: Rules) -> None:
        self.suit, self.places, self.two_aces = suit, places, two_aces
        self.wilds, self.rules = wilds, rules
        self.reach = min(wilds, rules.most_wilds(PLACES))
        self.needs = needs = dict(self._run_needs())
        self.runs = [
            Option(self._at(run), need, wild_limit(rules, len(run), True) - need, 0, run)
            for run, need in needs.items()
            # A run that splits into two for no more wilds adds nothing to the search.
            if not any(
                needs.get(run[:i], 99) + needs.get(run[i:], 99) <= need
                for i in range(2, len(run) - 1)
            )
        ]

    def extensions(self, number: int, meld: Meld, naturals: int) -> Iterator[Option]:
        assert meld.start is not None
        first, last = meld.start, meld.start + len(meld.cards) - 1
        below = list(self._chains([p for p in reversed(self.places) if p < first], first))
        above = list(self._chains([p for p in self.places if p > last], last))
        needs: dict[Places, int] = {(): 0}
        for (low, low_gaps), (high, high_gaps) in product(below, above):
            places, need = low[::-1] + high, low_gaps + high_gaps
            if places and need <= self.wilds and self._has_aces_for(places):
                limit = wild_limit(self.rules, naturals + len(places), True)
                if need + len(meld.cards) - naturals <= limit:
                    needs[places] = need
        runs, before = self.needs, wild_limit(self.rules, naturals, True)
        for places, need in needs.items():
            if places and not any(
                runs.get(places[:i], 99) + needs.get(places[i:], 99) <= need
                or needs.get(places[:-i], 99) + runs.get(places[-i:], 99) <= need
                for i in range(2, len(places) + 1)
            ):
                limit = wild_limit(self.rules, naturals + len(places), True)
                yield Option(self._at(places), need, limit - before - need, number, places)

    def _chains(
        self, places: Sequence[int], origin: int, gaps: int = 0
    ) -> Iterator[tuple[Places, int]]:
        """Each choice of places leading away from `origin`, with the gaps for wilds to fill."""
        yield (), gaps
        for i, place in enumerate(places):
            wider = gaps + abs(place - origin) - 1
            if wider > self.reach:
                return
            for rest, total in self._chains(places[i + 1 :], place, wider):
                yield (place, *rest), total

    def _run_needs(self) -> Iterator[tuple[Places, int]]:
        limits = [min(self.wilds, wild_limit(self.rules, n, True)) for n in range(PLACES + 1)]
        for i, first in enumerate(self.places):
            for rest, gaps in self._chains(self.places[i + 1 :], first):
                places, need = (first, *rest), max(gaps, 2 - len(rest))
                if rest and need <= limits[len(places)] and self._has_aces_for(places):
                    yield places, need

    def _has_aces_for(self, places: Places) -> bool:
        return self.two_aces or places[0] != 0 or places[-1] != PLACES - 1

    def _at(self, places: Places) -> Cards:
        return tuple([card_of(rank_at(place), self.suit) for place in places])


_short_suit = lru_cache(maxsize=2048)(_Suit)
