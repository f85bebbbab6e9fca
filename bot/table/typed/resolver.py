"""The resolver: the moves that a parse could mean in a position, called its readings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from bot.rhum.cards import Card, Cards, is_wild, lacking, rank_of, suit_of, without
from bot.rhum.faults import Fault
from bot.rhum.melds import (
    Meld,
    additions,
    arrangements,
    check_meld,
    is_meld,
    naturals_of,
    why_no_meld,
)
from bot.rhum.moves import Add, Discard, Lay, Moves, Take, spent
from bot.rhum.search import as_melds
from bot.table.remarks import Refused, Say
from bot.table.turn.offers import Turn
from bot.table.typed.arguments import CardPattern, Parse, Target
from bot.table.typed.matching import fits_ends, is_target, meant, stood_for, wilds_of

# Steps of work for one move: some tens of milliseconds.
_BUDGET = 20_000

_Melds = tuple[Cards, ...]
_Group = tuple[CardPattern, ...]


class Resolver:
    """Each method gives at least one reading, or raises the refusal that says why not.

    A move that can be undone is read in the likeliest way: its wilds where they were typed, and
    all of "the kings". A `final` one has every reading.
    """

    def __init__(self, turn: Turn, final: bool) -> None:
        self.turn, self.view, self.final = turn, turn.view, final
        self.guessed = False  # the melds are of our making
        self._budget = _BUDGET

    def cards(self, parse: Parse) -> list[Cards]:
        found = self._fills(parse.wanted, self.turn.cards)
        if not found:
            self._exact(parse.wanted)
        return found if self.final else _largest(found)

    def discards(self, parse: Parse) -> list[Moves]:
        one = Parse(((CardPattern(parse.wanted[0].cards),),))
        return [(Discard(card),) for (card,) in self.cards(one)]

    def layings(self, parse: Parse, with_top: bool) -> list[Moves]:
        """Melds, with those set aside. They may not be enough yet for a take or an opening."""
        turn, groups = self.turn, parse.groups
        kind = Take if turn.draft.taking else Lay
        top = self.view.board.pile[-1:] if kind is Take else ()

        def read(groups: Sequence[_Group], divide: bool = False) -> list[_Melds]:
            found = [turn.draft.staged + new for new in self._melds(groups, turn.cards, divide)]
            if not found and turn.staged:
                # The melds set aside may be named again.
                again = self._melds(groups, turn.cards + turn.staged, divide)
                found = [melds for melds in again if not lacking(sum(melds, ()), turn.staged)]
            return found

        def usable(found: list[_Melds]) -> list[_Melds]:
            return [melds for melds in found if not with_top or top[0] in sum(melds, ())]

        as_typed = read(groups)
        found = usable(as_typed)
        if top and not found:
            found = [melds for more in _with_card(groups, top[0]) for melds in read(more)]
        if not found and (found := usable(read(groups, divide=True))):
            self.guessed = True
        if found:
            return [(kind(melds),) for melds in found]
        if as_typed:
            raise Refused(Fault.TOP_CARD_UNUSED, top)
        self._exact(parse.wanted)
        for cards in map(self._exact, groups):
            if not arrangements(cards, self.view.rules) and not as_melds(cards, self.view.rules):
                raise Refused(why_no_meld(cards, self.view.rules))
        raise Refused(Fault.NOT_CONSECUTIVE)

    def additions(self, parse: Parse) -> list[Moves]:
        view, target = self.view, parse.target or Target()
        ours = [
            (n, meld) for n, meld in view.board.melds_of(view.side) if is_target(target, n, meld)
        ]
        fills = self._fills(parse.wanted, self.turn.cards) if view.me.opened else []
        found: list[Moves] = []
        # All on one meld, if they can be; else each where it fits.
        for whole in (True, False):
            found = found or [
                moves
                for cards in fills
                for moves in self._spread(cards, ours, target, whole)
                if fits_ends(view, moves, target) and meant(parse.wanted, wilds_of(view, moves))
            ]
        if found and target.number and len(fills) == 1 and _is_notation(found[0], fills[0], parse):
            return found[:1]
        if found:
            most = max(len(spent(moves)) for moves in found)
            return [moves for moves in found if self.final or len(spent(moves)) == most]
        if not view.me.opened:
            raise Refused(Fault.NOT_OPENED)
        cards = fills[0] if len(fills) == 1 else self._exact(parse.wanted)
        if target.number is not None:
            view.after(Add(target.number, cards, bool(target.low)))
        if not ours:
            raise Refused(Say.NO_SUCH_TARGET)
        if parse.target and len(ours) == 1:
            raise Refused(Fault.DOES_NOT_FIT, cards, number=ours[0][0])
        raise Refused(Say.FITS_NOWHERE, cards)

    def _spread(
        self, cards: Cards, melds: list[tuple[int, Meld]], target: Target, whole: bool
    ) -> Iterator[Moves]:
        for at, (number, meld) in enumerate(melds):
            for part in [cards] if whole else self._parts(cards, meld):
                self._spend(5)
                ways: list[Moves] = list(additions(meld, number, part, self.view.rules))
                if whole and target.number and ways:
                    ways = self._as_notation(Add(number, cards, bool(target.low)), ways)
                if not (rest := without(cards, part)):
                    yield from ways
                elif ways:
                    for more in self._spread(rest, melds[at + 1 :], target, whole):
                        yield from (way + more for way in ways)

    def _as_notation(self, move: Add, ways: list[Moves]) -> list[Moves]:
        """The move as typed comes first, so that its wilds keep their places."""
        run = self.view.board.melds[move.number - 1].start is not None
        move = Add(move.number, move.cards, move.low and run)
        return [(move,), *ways] if self.view.allows((move,)) else ways

    def _parts(self, cards: Cards, meld: Meld) -> list[Cards]:
        family = rank_of if meld.start is None else suit_of
        near = frozenset(c for c in cards if is_wild(c) or family(c) == family(meld.natural))
        return self._fills((CardPattern(near, 1, len(cards)),), cards)

    def _melds(self, groups: Sequence[_Group], pool: Cards, divide: bool) -> list[_Melds]:
        found: list[_Melds] = [()]
        for group in groups:
            found = [
                melds + more
                for melds in found
                for more in self._group(group, without(pool, sum(melds, ())), divide)
            ]
        return found

    def _group(self, group: _Group, pool: Cards, divide: bool) -> list[_Melds]:
        """One meld; else several, one after another; else, if asked, its cards in any order."""
        if whole := self._meld(group, pool):
            return [(meld,) for meld in whole]
        found = [
            (first, *rest)
            for cut in range(1, len(group))
            for first in self._meld(group[:cut], pool)
            for rest in self._group(group[cut:], without(pool, first), False)
        ]
        if found or not divide or any(len(one.cards) > 1 or one.means for one in group):
            return found
        divided = (as_melds(cards, self.view.rules) for cards in self._fills(group, pool))
        return list(filter(None, divided))

    def _meld(self, group: _Group, pool: Cards) -> list[Cards]:
        rules, found = self.view.rules, []
        for cards in self._fills(group, pool, alike=True):
            self._spend(10)
            typed = [cards] if is_meld(cards, rules) else []
            ways = [
                meld
                for meld in typed + arrangements(cards, rules)
                if meant(group, stood_for(meld, check_meld(meld, rules)))
            ]
            found += typed if typed and ways[:1] == typed and not self.final else ways
        # Of a set in two orders, or a run with its wilds exchanged, the one that was typed.
        first: dict[object, Cards] = {}
        for meld in found:
            first.setdefault((check_meld(meld, rules), *sorted(meld)), meld)
        found = list(first.values())
        return found if self.final else _largest(found)

    def _fills(self, wanted: _Group, pool: Cards, alike: bool = False) -> list[Cards]:
        """Each choice of cards that answers to the words. `alike`: of one rank, or one suit."""
        found: list[Cards] = [()]
        for one in wanted:
            longer: dict[Cards, Cards] = {}
            for chosen in found:
                left = sorted(without((card for card in pool if card in one.cards), chosen))
                for count in range(min(one.most, len(left)), one.least - 1, -1):
                    for more in combinations(left, count):
                        self._spend(1)
                        if not alike or _alike(chosen + more):
                            longer.setdefault(tuple(sorted(chosen + more)), chosen + more)
            found = list(longer.values())
        return found

    def _exact(self, wanted: _Group) -> Cards:
        """The cards named, for a refusal to speak of. Raises one if they are not to be had."""
        turn = self.turn
        named = tuple(c for one in wanted if len(one.cards) == 1 for c in [*one.cards] * one.least)
        if missing := lacking(turn.cards + turn.staged, named):
            fault = Fault.NOT_HELD_OR_IN_PILE if turn.draft.taking else Fault.NOT_HELD
            raise Refused(fault, missing)
        if missing := lacking(turn.cards, named):
            raise Refused(Say.SET_ASIDE, missing)
        if any(len(one.cards) != 1 for one in wanted):
            raise Refused(Say.NO_SUCH_CARDS)
        return named

    def _spend(self, steps: int) -> None:
        self._budget -= steps
        if self._budget < 0:
            raise Refused(Say.TOO_VAGUE)


def _is_notation(moves: Moves, cards: Cards, parse: Parse) -> bool:
    """As in a record, and as the bot writes: a wild goes at the high end unless "low" is said."""
    low = bool(parse.target and parse.target.low)
    return all(isinstance(move, Add) and (move.cards, move.low) == (cards, low) for move in moves)


def _with_card(groups: Sequence[_Group], card: Card) -> Iterator[list[_Group]]:
    """The top card goes without saying, so it may belong anywhere."""
    one = CardPattern(frozenset({card}))
    for n, group in enumerate(groups):
        for at in range(len(group) + 1):
            yield [*groups[:n], (*group[:at], one, *group[at:]), *groups[n + 1 :]]


def _alike(cards: Cards) -> bool:
    naturals = naturals_of(cards)
    return len(set(map(rank_of, naturals))) <= 1 or len(set(map(suit_of, naturals))) == 1


def _largest(choices: Iterable[Cards]) -> list[Cards]:
    """Without those that are a part of another."""
    kept: list[Cards] = []
    for cards in sorted(choices, key=len, reverse=True):
        if all(len(other) == len(cards) or lacking(other, cards) for other in kept):
            kept.append(cards)
    return kept
