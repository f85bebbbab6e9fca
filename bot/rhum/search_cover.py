"""Branch and bound: cover a hand with melds and additions, leaving the least behind.

Options are numbered, best first, and a set of them is the bits of one integer. Each step takes
the card with the fewest ways to be laid, and tries each of them, then leaving the card.
"""

from typing import NamedTuple

from bot.rhum.cards import POINTS, WILD_POINTS, Card, Cards, is_wild, points, rank_of
from bot.rhum.melds import Meld
from bot.rhum.rules import Rules
from bot.rhum.search_options import Option, Options, count_naturals, room_in

# After this many steps the search settles for the best that it has found.
MAX_STEPS = 200_000
_CARD = 1000  # what each card left costs when the goal is to close


class Goal(NamedTuple):
    opening: int = 0  # what the new melds must be worth
    holding: Card | None = None  # a card that a new meld must hold
    close: bool = False  # leave one card at most, or lay nothing
    melds: bool = True  # whether new melds are allowed


def _order(option: Option, plain_ranks: set[int]) -> tuple[int, ...]:
    """Try first what spends few wilds, and places the cards that no plain set would."""
    size = len(option.naturals)
    if not option.places:
        return option.need, 0, -size, option.number
    rescued = sum(rank_of(card) not in plain_ranks for card in option.naturals)
    return option.need, 1, size - 2 * rescued, -option.number


class Cover:
    def __init__(
        self, cards: Cards, targets: tuple[tuple[int, Meld], ...], rules: Rules, goal: Goal
    ) -> None:
        held = count_naturals(cards)
        self.goal = goal
        self.wilds = len(cards) - held.total()
        self.left = dict(held)
        self.cost = {card: POINTS[card] + _CARD * goal.close for card in held}
        self.wild_cost = WILD_POINTS + _CARD * goal.close
        self.table_room = sum(room_in(meld, rules) for _, meld in targets)
        self.best: list[Option] | None = None
        self.bound = 2 * _CARD if goal.close else 99_999
        self.steps = 0
        self.seen: dict[tuple[int, ...], int] = {}

        maker = Options(held, self.wilds, rules)
        options = list(maker.new_melds()) if goal.melds else []
        for number, meld in targets:
            options += maker.extensions(number, meld)
        plain = {rank_of(o.naturals[0]) for o in options if not o.places and not o.need}
        self.options = sorted(options, key=lambda option: _order(option, plain))
        self._index()

    def _index(self) -> None:
        self.using = dict.fromkeys(self.left, 0)
        self.using_both = dict.fromkeys(self.left, 0)
        self.affordable = [0] * (self.wilds + 1)
        self.extending: dict[int, int] = {}
        self.sets: dict[Card, int] = dict.fromkeys(self.left, 0)
        for i, option in enumerate(self.options):
            bit = 1 << i
            for card in option.naturals:
                if self.using[card] & bit:
                    self.using_both[card] |= bit
                self.using[card] |= bit
                if not option.places and not option.need:
                    self.sets[card] |= bit
            self.affordable[option.need] |= bit
            self.extending[option.number] = self.extending.get(option.number, 0) | bit
        for wilds in range(self.wilds):
            self.affordable[wilds + 1] |= self.affordable[wilds]
        self.new = self.extending.get(0, 0)

    def solve(self) -> list[Option] | None:
        """The options that leave least, or None if the goal cannot be met."""
        alive, holding = self.affordable[self.wilds], self.goal.holding
        state = (self.wilds, self.table_room, 0, 0)
        if holding is None or is_wild(holding):
            self._step(alive, [], *state)
        else:
            self._branch(alive & self.using[holding], alive, [], *state)
        return self.best

    def _step(
        self,
        alive: int,
        chosen: list[Option],
        wilds: int,  # not yet needed
        room: int,  # for further wilds, anywhere
        new_room: int,  # for further wilds, in new melds
        new_worth: int,
    ) -> None:
        self.steps += 1
        left, using, costs, sets = self.left, self.using, self.cost, self.sets
        floor, fewest, pick, layable, counts = 0, 1 << 30, None, 0, 0
        for card, count in left.items():
            counts <<= 2
            if not count:
                continue
            if ways := alive & using[card]:
                counts |= count
                layable += POINTS[card] * count
                # A card that a plain set can take is no trouble: it goes last.
                trouble = ways.bit_count() + (100_000 if alive & sets[card] else 0)
                if trouble < fewest:
                    fewest, pick = trouble, card
            else:
                floor += costs[card] * count
        if floor >= self.bound:
            return
        opening = self.goal.opening
        if alive & self.new:
            within_reach = layable + WILD_POINTS * wilds
        else:
            within_reach = WILD_POINTS * min(wilds, new_room)
        if new_worth + within_reach < opening:
            return
        if pick is None:
            self._finish(chosen, wilds, room, floor)
            return
        opened = (min(new_room, wilds), new_worth) if new_worth < opening else ()
        key = (alive, counts, wilds, room, *opened)
        if self.seen.get(key, self.bound) <= floor or self.steps > MAX_STEPS:
            return
        self.seen[key] = floor

        self._branch(alive & using[pick], alive, chosen, wilds, room, new_room, new_worth, floor)
        if floor + costs[pick] * left[pick] < self.bound:
            self._step(alive & ~using[pick], chosen, wilds, room, new_room, new_worth)

    def _branch(
        self,
        ways: int,
        alive: int,
        chosen: list[Option],
        wilds: int,
        room: int,
        new_room: int,
        new_worth: int,
        floor: int = 0,
    ) -> None:
        left = self.left
        while ways and floor < self.bound:
            bit = ways & -ways
            ways ^= bit
            option = self.options[bit.bit_length() - 1]
            naturals, need, gain, number, _ = option
            gone = self.extending[number] if number else 0
            for card in naturals:
                left[card] -= 1
                gone |= self.using_both[card] if left[card] else self.using[card]
            chosen.append(option)
            self._step(
                alive & ~gone & self.affordable[wilds - need],
                chosen,
                wilds - need,
                room + gain,
                new_room + (0 if number else gain),
                new_worth + (0 if number else points(naturals) + WILD_POINTS * need),
            )
            chosen.pop()
            for card in naturals:
                left[card] += 1

    def _finish(self, chosen: list[Option], wilds: int, room: int, cost: int) -> None:
        stranded = max(0, wilds - room)
        holding = self.goal.holding
        if holding is not None and is_wild(holding) and stranded == self.wilds:
            return
        if (cost := cost + stranded * self.wild_cost) < self.bound:
            self.bound, self.best = cost, list(chosen)
