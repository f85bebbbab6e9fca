"""The melds and additions that a hand could make: the pieces that the search fits together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from bot.rhum.cards import SUITS, Card, Cards, card_of, is_wild, points, rank_of, suit_of
from bot.rhum.melds import PLACES, Meld, lowest_place, naturals_of, rank_at
from bot.rhum.rules import FEWEST_NATURALS, SMALLEST_MELD, Rules
from bot.rhum.stages import starters

Places = tuple[int, ...]
# The first stages to try for a set that is laid and then added to: none, since it is laid whole;
# one, when any will do; or every one that could be worth most to an opening.
Staging = Literal["none", "one", "every"]

# A suit with more places than this has too many runs to be worth remembering.
_SHORT_SUIT = 6
# No set needs more wilds than this to be legal.
_SET_NEEDS = SMALLEST_MELD - FEWEST_NATURALS


class Option(NamedTuple):
    """Naturals that can be laid together. Wilds are counted, and placed at the end."""

    naturals: Cards
    need: int  # wilds without which it is not legal
    room: int  # further wilds that it can hold
    number: int  # the meld on the table that it extends; 0 for a new meld
    places: Places = ()  # of the naturals, in a run
    # For a set laid in two stages, what is added to it and so is no part of an opening:
    late_worth: int = 0  # the points of those naturals
    late_room: int = 0  # how much of the room is for those wilds


def _run_wilds(rules: Rules, naturals: int) -> int:
    """The most wilds that a run with this many naturals can hold."""
    return min(rules.most_wilds(naturals), PLACES - lowest_place(rules) - naturals)


def _set_wilds(rules: Rules, naturals: int, *, adding: bool) -> int:
    """The most wilds that a set with this many naturals can hold; negative if they are too many."""
    limit, largest = rules.most_wilds(naturals), rules.largest_set(adding=adding)
    return min(limit, largest - naturals) if largest else limit


def room_in(meld: Meld, rules: Rules) -> int:
    naturals = len(naturals_of(meld.cards))
    wilds = len(meld.cards) - naturals
    if meld.start is None:
        return _set_wilds(rules, naturals, adding=True) - wilds
    return _run_wilds(rules, naturals) - wilds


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
            low = (0,) if aces and rules.ace_may_be_low else ()
            make = _short_suit if len(places[suit]) <= _SHORT_SUIT else _Suit
            self._suits.append(make(suit, low + places[suit], aces > 1, wilds, rules))

    def new_melds(self, staging: Staging) -> Iterator[Option]:
        for cards in self._ranks.values():
            if len(cards) < FEWEST_NATURALS:
                continue
            if staging == "none":
                yield from _sets(cards, min(self.wilds, _SET_NEEDS), self.rules)
            else:
                yield from _staged_sets(cards, self.wilds, self.rules, staging == "every")
        for suit in self._suits:
            yield from suit.runs

    def extensions(self, number: int, meld: Meld, new_melds: bool) -> Iterator[Option]:
        """What can be added to a meld. `room` is what the meld gains or loses by it."""
        there = naturals_of(meld.cards)
        if meld.start is not None:
            suit = self._suits[suit_of(there[0])]
            yield from suit.extensions(number, meld, len(there), new_melds)
        elif held := self._ranks.get(rank_of(there[0])):
            before = _set_wilds(self.rules, len(there), adding=True)
            for cards in _parts(held, there, self.rules, adding=True):
                limit = _set_wilds(self.rules, len(there) + len(cards), adding=True)
                if cards and limit >= len(meld.cards) - len(there):
                    yield Option(cards, 0, limit - before, number)


def _parts(held: Cards, there: Cards, rules: Rules, *, adding: bool) -> Iterator[Cards]:
    """Each choice of these cards of one rank that may lie beside those already there."""
    most = Counter(held)
    if not rules.set_may_repeat_suit(adding=adding):
        most = Counter(card for card in most if card not in there)
    for counts in product(*(range(count + 1) for count in most.values())):
        yield tuple(card for card, n in zip(most, counts, strict=True) for _ in range(n))


@lru_cache(maxsize=1024)
def _sets(held: Cards, wilds: int, rules: Rules) -> tuple[Option, ...]:
    return tuple(
        Option(cards, need, room, 0)
        for cards in _parts(held, (), rules, adding=False)
        if (need := max(0, SMALLEST_MELD - len(cards))) <= wilds
        and (room := _set_wilds(rules, len(cards), adding=False) - need) >= 0
    )


@lru_cache(maxsize=512)
def _staged_sets(held: Cards, wilds: int, rules: Rules, every: bool) -> tuple[Option, ...]:
    """New sets together with what is added to them in the same turn."""
    found = []
    for cards in _parts(held, (), rules, adding=True):
        first, limit = starters(cards, rules), _set_wilds(rules, len(cards), adding=True)
        fewest = 0
        for count in range(len(first), FEWEST_NATURALS - 1, -1):
            need = max(fewest, SMALLEST_MELD - count)
            early = min(limit, _set_wilds(rules, count, adding=False))
            if need <= min(wilds, early):
                late = points(cards) - points(first[:count])
                found.append(Option(cards, need, limit - need, 0, (), late, limit - early))
                if not every:
                    break
                # A first stage gives up a natural only to hold more wilds.
                fewest = early + 1
    return tuple(found)


class _Suit:
    """The places that a hand holds in one suit, and the runs that they make."""

    def __init__(self, suit: int, places: Places, two_aces: bool, wilds: int, rules: Rules) -> None:
        self.suit, self.places, self.two_aces = suit, places, two_aces
        self.wilds, self.rules = wilds, rules
        self.reach = min(wilds, rules.most_wilds(PLACES))
        self.needs = needs = dict(self._run_needs())
        self.runs = [
            Option(self._at(run), need, _run_wilds(rules, len(run)) - need, 0, run)
            for run, need in needs.items()
            # A run that splits into two for no more wilds adds nothing to the search.
            if not any(
                needs.get(run[:i], 99) + needs.get(run[i:], 99) <= need
                for i in range(FEWEST_NATURALS, len(run) - FEWEST_NATURALS + 1)
            )
        ]

    def extensions(
        self, number: int, meld: Meld, naturals: int, new_melds: bool
    ) -> Iterator[Option]:
        assert meld.start is not None
        first, last = meld.start, meld.start + len(meld.cards) - 1
        below = list(self._chains([p for p in reversed(self.places) if p < first], first))
        above = list(self._chains([p for p in self.places if p > last], last))
        needs: dict[Places, int] = {(): 0}
        for (low, low_gaps), (high, high_gaps) in product(below, above):
            places, need = low[::-1] + high, low_gaps + high_gaps
            if places and need <= self.wilds and self._has_aces_for(places):
                limit = _run_wilds(self.rules, naturals + len(places))
                if need + len(meld.cards) - naturals <= limit:
                    needs[places] = need
        # Where its far end could be laid as a new run, an addition adds nothing to the search.
        runs, before = self.needs if new_melds else {}, _run_wilds(self.rules, naturals)
        for places, need in needs.items():
            if places and not any(
                runs.get(places[:i], 99) + needs.get(places[i:], 99) <= need
                or needs.get(places[:-i], 99) + runs.get(places[-i:], 99) <= need
                for i in range(FEWEST_NATURALS, len(places) + 1)
            ):
                limit = _run_wilds(self.rules, naturals + len(places))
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
        limits = [min(self.wilds, _run_wilds(self.rules, n)) for n in range(PLACES + 1)]
        for i, first in enumerate(self.places):
            for rest, gaps in self._chains(self.places[i + 1 :], first):
                if (size := 1 + len(rest)) < FEWEST_NATURALS:
                    continue
                places, need = (first, *rest), max(gaps, SMALLEST_MELD - size)
                if need <= limits[size] and self._has_aces_for(places):
                    yield places, need

    def _has_aces_for(self, places: Places) -> bool:
        return self.two_aces or places[0] != 0 or places[-1] != PLACES - 1

    def _at(self, places: Places) -> Cards:
        return tuple([card_of(rank_at(place), self.suit) for place in places])


_short_suit = lru_cache(maxsize=1024)(_Suit)
