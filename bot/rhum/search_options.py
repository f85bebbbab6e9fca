"""The melds and additions that a hand could make: the pieces that the search fits together."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bot.rhum.cards import NATURAL_RANKS, SUITS, Card, Cards, card_of, is_wild, rank_of, suit_of
from bot.rhum.melds import PLACES, Meld, lowest_place, naturals_of, rank_at
from bot.rhum.rules import Rules

Places = tuple[int, ...]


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


class Options:
    def __init__(self, held: Counter[Card], wilds: int, rules: Rules) -> None:
        self.held, self.wilds, self.rules = held, wilds, rules
        self.places = [
            [p for p in range(lowest_place(rules), PLACES) if held[card_of(rank_at(p), suit)]]
            for suit in SUITS
        ]
        self.reach = min(wilds, rules.most_wilds(PLACES))
        self._runs: list[dict[Places, int]] = [self._run_needs(suit) for suit in SUITS]

    def new_melds(self) -> Iterator[Option]:
        for rank in NATURAL_RANKS:
            for cards in self._of_rank(rank, ()):
                need, limit = max(0, 3 - len(cards)), wild_limit(self.rules, len(cards), False)
                if len(cards) > 1 and need <= self.wilds:
                    yield Option(cards, need, limit - need, 0)
        for suit, runs in enumerate(self._runs):
            for places, need in runs.items():
                # A run that splits into two for no more wilds adds nothing to the search.
                if not any(
                    runs.get(places[:i], 99) + runs.get(places[i:], 99) <= need
                    for i in range(2, len(places) - 1)
                ):
                    room = wild_limit(self.rules, len(places), True) - need
                    yield Option(_at(places, suit), need, room, 0, places)

    def extensions(self, number: int, meld: Meld) -> Iterator[Option]:
        """What can be added to a meld. `room` is what the meld gains or loses by it."""
        there = naturals_of(meld.cards)
        before = room_in(meld, self.rules) + len(meld.cards) - len(there)
        if meld.start is None:
            for cards in self._of_rank(rank_of(there[0]), there):
                limit = wild_limit(self.rules, len(there) + len(cards), False)
                if cards and limit >= len(meld.cards) - len(there):
                    yield Option(cards, 0, limit - before, number)
            return
        suit, first, last = suit_of(there[0]), meld.start, meld.start + len(meld.cards) - 1
        below = list(self._chains([p for p in reversed(self.places[suit]) if p < first], first))
        above = list(self._chains([p for p in self.places[suit] if p > last], last))
        needs: dict[Places, int] = {(): 0}
        for (low, low_gaps), (high, high_gaps) in product(below, above):
            places, need = low[::-1] + high, low_gaps + high_gaps
            limit = wild_limit(self.rules, len(there) + len(places), True)
            fits = need <= self.wilds and need + len(meld.cards) - len(there) <= limit
            if places and fits and self._has_aces_for(places, suit):
                needs[places] = need
        runs = self._runs[suit]
        for places, need in needs.items():
            sheds_a_run = any(
                runs.get(places[:i], 99) + needs.get(places[i:], 99) <= need
                or needs.get(places[:-i], 99) + runs.get(places[-i:], 99) <= need
                for i in range(2, len(places) + 1)
            )
            if places and not sheds_a_run:
                limit = wild_limit(self.rules, len(there) + len(places), True)
                yield Option(_at(places, suit), need, limit - before - need, number, places)

    def _of_rank(self, rank: int, there: Cards) -> Iterator[Cards]:
        cards = [card_of(rank, suit) for suit in SUITS]
        if self.rules.sets == "distinct_suits":
            most = [min(self.held[card], card not in there) for card in cards]
        else:
            most = [self.held[card] for card in cards]
        for counts in product(*(range(count + 1) for count in most)):
            yield tuple(card for card, n in zip(cards, counts, strict=True) for _ in range(n))

    def _chains(
        self, places: list[int], origin: int, gaps: int = 0
    ) -> Iterator[tuple[Places, int]]:
        """Each choice of places leading away from `origin`, with the gaps for wilds to fill."""
        yield (), gaps
        for i, place in enumerate(places):
            wider = gaps + abs(place - origin) - 1
            if wider > self.reach:
                return
            for rest, total in self._chains(places[i + 1 :], place, wider):
                yield (place, *rest), total

    def _run_needs(self, suit: int) -> dict[Places, int]:
        needs = {}
        for i, first in enumerate(self.places[suit]):
            for rest, gaps in self._chains(self.places[suit][i + 1 :], first):
                places, need = (first, *rest), max(gaps, 2 - len(rest))
                limit = min(self.wilds, wild_limit(self.rules, len(places), True))
                if rest and need <= limit and self._has_aces_for(places, suit):
                    needs[places] = need
        return needs

    def _has_aces_for(self, places: Places, suit: int) -> bool:
        both_ends = places[0] == 0 and places[-1] == PLACES - 1
        return not both_ends or self.held[card_of(rank_at(0), suit)] > 1


def count_naturals(cards: Cards) -> Counter[Card]:
    return Counter(card for card in cards if not is_wild(card))


def _at(places: Places, suit: int) -> Cards:
    return tuple(card_of(rank_at(place), suit) for place in places)
