"""The ways in which a seat might lay cards this turn, and the moves that make each."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.computer.card_counts import ONE, REDS, WILDS_AT, holds, tally
from bot.computer.growth import melding_under, plain
from bot.rhum.cards import JOKER, POINTS, Card, Cards, is_wild, points
from bot.rhum.melds import at_both_ends, is_meld, naturals_of
from bot.rhum.moves import Add, Discard, Lay, Move, Moves, Take
from bot.rhum.rules import SMALLEST_MELD
from bot.rhum.search import best_laying, best_take, closing, take_from
from bot.rhum.stages import in_stages
from bot.rhum.view import View


class Laying(NamedTuple):
    """Where the cards end up. A joker stands for any wild."""

    melds: tuple[
        Cards, ...
    ]  # the side's melds in their order, then the new ones, additions and all
    hand: int  # a tally of the cards kept
    size: int  # how many they are
    worth: int  # the points laid


class Layings:
    def __init__(self, view: View) -> None:
        self.view = view
        self.melding = melding_under(view.rules)
        ours = list(view.board.melds_of(view.side))
        self.numbers = [number for number, _ in ours]
        self.table = tuple(plain(meld.cards) for _, meld in ours)
        self.nothing = Laying(self.table, tally(view.cards), len(view.cards), 0)
        self._opening = 0 if view.me.opened else max(1, view.me.needs)
        self._trios: list[tuple[Cards, int]] | None = None

    def takes(self) -> list[Laying]:
        """Takes that lay as little as they may: the rest can wait for the stock card."""
        view, pile = self.view, self.view.board.pile
        hand, size = self.nothing.hand + tally(pile), self.nothing.size + len(pile)
        found = [
            Laying((*self.table, trio), hand - cards, size - len(trio), points(trio))
            for trio, cards in self.melding.trios_with.get(plain(pile)[-1], ())
            if holds(hand, cards)
        ]
        # Only two wilds side by side make a meld with no smaller meld inside it.
        if not (found or hand >> WILDS_AT > 1):
            return []
        enough = [laying for laying in found if laying.worth >= self._opening]
        if enough or not (best := best_take(view)):
            return enough
        sparing = take_from(view, naturals_of(view.cards + pile[:-1]) + pile[-1:])
        whole = Laying(self.table, hand, size, 0)
        found = [self._after((take,), whole) for take in (best, sparing) if take]
        return found + [self._least(laying) for laying in found]

    def _least(self, take: Laying) -> Laying:
        """A take without the melds that it can do without."""
        top = plain(self.view.board.pile)[-1]
        for i in reversed(range(len(self.table), len(take.melds))):
            less = self._changed(take, i, ())
            new = less.melds[len(self.table) :]
            if less.worth >= self._opening and any(top in meld for meld in new):
                take = less
        return take

    def fullest(self) -> list[Laying]:
        """From the exact search: the most points, and a close if there is one."""
        most = self._after(best_laying(self.view), self.nothing)
        if most.size > 1 and (close := closing(self.view)):
            return [most, self._after(close, self.nothing)]
        return [most]

    def without_wilds(self) -> Laying:
        return self._after(best_laying(self.view, naturals_of(self.view.cards)), self.nothing)

    def around(self, laying: Laying) -> list[Laying]:
        """The legal layings that differ from this one in one meld."""
        found = [*self._smaller(laying), *self._larger(laying)]
        if not self._opening:
            return found
        old, growth = len(self.table), self.melding.growth
        return [
            other
            for other in found
            if not other.worth
            or sum(growth(new).opens for new in other.melds[old:]) >= self._opening
        ]

    def _smaller(self, laying: Laying) -> Iterator[Laying]:
        growth = self.melding.growth
        for i, meld in enumerate(laying.melds):
            there = self.table[i] if i < len(self.table) else ()
            if meld == there:
                continue
            yield self._changed(laying, i, there)
            if len(meld) <= max(SMALLEST_MELD, len(there) + 1):
                continue
            if growth(meld).start is None:
                loose = list(range(len(there), len(meld)))
            else:
                below = self._below(there, meld) if there else 1
                loose = [0] * (below > 0) + [len(meld) - 1] * (below + len(there) < len(meld))
            for at in loose:
                # A natural is worth keeping back only when the hand is short of discards.
                if meld[at] == JOKER or laying.size < 3:
                    less = meld[:at] + meld[at + 1 :]
                    if is_meld(less, self.view.rules, adding=True) and (
                        there or growth(less).opens
                    ):
                        yield self._changed(laying, i, less)

    def _larger(self, laying: Laying) -> Iterator[Laying]:
        growth, hand = self.melding.growth, laying.hand
        wilds, placed = hand >> WILDS_AT, False
        for i, meld in enumerate(laying.melds):
            grown = growth(meld)
            if not (hand & grown.fits or (wilds and grown.room)):
                continue
            for card, longer in grown.longer:
                if not (wilds if card == JOKER else hand & 3 * ONE[card]):
                    continue
                if card != JOKER:
                    yield self._changed(laying, i, longer)
                # One place for a wild is much like another, unless a red three is at stake.
                elif not placed or (growth(longer).fits ^ grown.fits) & REDS:
                    placed = True
                    yield self._changed(laying, i, longer)
        if self._trios is None:
            whole = self.nothing.hand
            self._trios = [trio for trio in self.melding.trios if holds(whole, trio[1])]
        for trio, cards in self._trios:
            if holds(hand, cards):
                melds, size = (*laying.melds, trio), laying.size - len(trio)
                yield Laying(melds, hand - cards, size, laying.worth + points(trio))

    def _changed(self, laying: Laying, index: int, meld: Cards) -> Laying:
        melds, hand, size, worth = laying
        old = self.melding.growth(melds[index])
        hand, size, worth = hand + old.tally, size + len(melds[index]), worth - old.worth
        if not meld:
            return Laying(melds[:index] + melds[index + 1 :], hand, size, worth)
        new = self.melding.growth(meld)
        melds = (*melds[:index], meld, *melds[index + 1 :])
        return Laying(melds, hand - new.tally, size - len(meld), worth + new.worth)

    def _after(self, moves: Moves, before: Laying) -> Laying:
        melds, spent = list(before.melds), list[Card]()
        for move in moves:
            if isinstance(move, Lay | Take):
                melds += map(plain, move.melds)
            elif isinstance(move, Add):
                i, cards = self._index(move.number), plain(move.cards)
                melds[i] = cards + melds[i] if move.low else melds[i] + cards
            else:
                continue
            spent += move.spent
        worth = sum(map(POINTS.__getitem__, spent))
        return Laying(tuple(melds), before.hand - tally(spent), before.size - len(spent), worth)

    def _index(self, number: int) -> int:
        """Where a meld comes in a laying. New ones are numbered after all on the table."""
        new = number - len(self.view.board.melds)
        return len(self.table) + new - 1 if new > 0 else self.numbers.index(number)

    def _below(self, there: Cards, meld: Cards) -> int:
        """How many cards have been added at the low end."""
        old, new = self.melding.growth(there).start, self.melding.growth(meld).start
        return 0 if old is None or new is None else old - new

    def moves(self, laying: Laying, discard: Card | None) -> Moves:
        """The moves for a laying, with real wilds in the jokers' places."""
        view, drawn = self.view, self.view.board.drawn
        # The pile's top card is last, so it is the first wild to be spent.
        wilds = list(filter(is_wild, view.cards if drawn else view.cards + view.board.pile))

        def real(cards: Cards) -> Cards:
            return tuple(wilds.pop() if card == JOKER else card for card in cards)

        new = tuple(map(real, laying.melds[len(self.table) :]))
        if not drawn:
            return (Take(new),)
        moves: list[Move] = [Lay(new)] if new else []
        for number, there, meld in zip(self.numbers, self.table, laying.melds, strict=False):
            if meld != there:
                below = self._below(there, meld)
                moves += at_both_ends(number, real(meld[:below]), real(meld[below + len(there) :]))
        if discard is not None:
            moves += map(Discard, real((discard,)))
        return in_stages(view, tuple(moves))
