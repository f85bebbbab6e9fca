"""Cover a hand with melds and additions, leaving the least behind.

Each step takes the card that is hardest to lay, and tries each way to lay it, then leaving it.

The search first asks for a cover that leaves nothing. When there is none it has learnt the least
that one could leave, and asks for that. So a wrong turn ends as soon as it strands a card too
many. A search that drags on is given prices, which show most wrong turns before they are taken.
"""

from typing import NamedTuple

from bot.rhum.cards import POINTS, WILD_POINTS, Card, Cards, is_wild, points
from bot.rhum.rules import Rules
from bot.rhum.search.index import Numbered, index_of
from bot.rhum.search.options import Option, Staging, room_in
from bot.rhum.search.prices import Prices, find_prices

# After this many steps the search settles for a cover that may not be the best.
MAX_STEPS = 100_000
# After this many steps the search restarts, trying first the cards that led to dead ends.
PATIENCE = 100
_NEVER = 1 << 30
_FOUND = -1


class Goal(NamedTuple):
    opening: int = 0  # what the new melds must be worth
    holding: Card | None = None  # a card that a new meld must hold
    close: bool = False  # leave one card at most, or lay nothing
    melds: bool = True  # whether new melds are allowed
    stages: bool = False  # whether a new set may be added to

    def staging(self, rules: Rules) -> Staging:
        if not (self.stages and rules.sets_grow):
            return "none"
        return "every" if self.opening > 1 else "one"


class _Impatient(Exception):
    pass


class Cover:
    def __init__(self, cards: Cards, targets: Numbered, rules: Rules, goal: Goal) -> None:
        self.goal = goal
        self.index = index_of(cards, targets, rules, goal.melds, goal.staging(rules))
        self.wilds, held = self.index.wilds, self.index.held
        self.cost = {card: 1 if goal.close else POINTS[card] for card in held}
        self.wild_cost = 1 if goal.close else WILD_POINTS
        self.table_room = sum(room_in(meld, rules) for _, meld in targets)
        self.chosen: list[Option] = []
        self.leaves = 0  # the cost of the cover found
        self.steps = self.last_step = self.failures = 0
        self.limit = 0  # the most that the cover now sought may leave
        self.seen: dict[tuple[int, ...], int] = {}  # the least that each dead end leaves
        self.dead_ends = dict.fromkeys(held, 1)  # how many dead ends each card has led to
        self.unit = 1 if goal.close else 5  # every cost is a multiple of this
        self.prices: Prices | None = None

    def solve(self) -> list[Option] | None:
        """The options that leave least, or None if the goal cannot be met."""
        best = None
        # No cover leaves less than `least`, and none that leaves more than `most` is wanted.
        least, most = (1, 1) if self.goal.close else (0, _NEVER // 2)
        stride, patience = 0, PATIENCE
        while least <= most and self.steps < (MAX_STEPS if best else 2 * MAX_STEPS):
            self.limit, self.last_step = min(most, least + stride), self.steps + patience
            try:
                leaves = self._start()
            except _Impatient:
                if patience == PATIENCE and (prices := find_prices(self.index, self.cost)):
                    self.prices, self.index, self.seen = prices, prices.index, {}
                patience += patience // 4 + 1
                # Have some cover in hand well before the steps run out.
                if best is None and self.steps > MAX_STEPS // 4:
                    stride = 2 * stride + self.unit
                continue
            if leaves == _FOUND:
                best, most, stride = self.chosen, self.leaves - self.unit, _NEVER
            else:
                # When nothing near the first estimate will do, widen the search faster.
                stride = 2 * stride + self.unit if self.failures > 3 else stride
                least, self.failures = leaves + -leaves % self.unit, self.failures + 1
        return best

    def _start(self) -> int:
        self.left, self.chosen = dict(self.index.held), []
        alive, holding = self.index.affordable[self.wilds], self.goal.holding
        state = (self.wilds, self.table_room, 0, 0)
        if holding is None or is_wild(holding):
            return self._step(alive, *state)
        return self._branch(alive & self.index.using[holding], alive, *state)

    def _step(
        self,
        alive: int,
        wilds: int,  # not yet needed
        room: int,  # for further wilds, anywhere
        new_room: int,  # for further wilds, in new melds as they are first laid
        new_worth: int,
    ) -> int:
        """Finish the cover within the limit; or else return the least that it could leave."""
        self.steps += 1
        left, using, costs, dead_ends = self.left, self.index.using, self.cost, self.dead_ends
        free = alive & self.index.affordable[0]
        floor, layable, counts, claimed = 0, 0, 0, 0
        fewest, pick = float(_NEVER), None
        needy: list[int] = []  # the costs of cards that each need a wild of their own
        for card, count in left.items():
            counts <<= 2
            if not count:
                continue
            if not (ways := alive & using[card]):
                floor += costs[card] * count
                continue
            counts |= count
            layable += POINTS[card] * count
            plain = (ways & free).bit_count()
            if not plain and not ways & claimed:
                claimed |= ways
                needy += [costs[card]] * (1 if ways & self.index.using_both[card] else count)
            ease = (ways.bit_count() + 3 * plain) / (dead_ends[card] * count)
            if ease < fewest:
                fewest, pick = ease, card
        least = floor + sum(sorted(needy)[: len(needy) - wilds]) if len(needy) > wilds else floor
        if least > self.limit:
            return least
        if self.prices:
            thrifty = self.prices.affordable(alive, left, wilds, self.limit - floor)
            if thrifty is None:
                return self.limit + 1
            if thrifty != alive:
                return min(self.limit + 1, self._step(thrifty, wilds, room, new_room, new_worth))
        opening = self.goal.opening
        if alive & self.index.new:
            within_reach = layable + WILD_POINTS * wilds
        else:
            within_reach = WILD_POINTS * min(wilds, new_room)
        if new_worth + within_reach < opening:
            return _NEVER
        if pick is None:
            return self._finish(wilds, room, floor)
        opened = (min(new_room, wilds), new_worth) if new_worth < opening else ()
        useful_room = room if alive & self.index.crowding else min(room, wilds)
        key = (alive, counts, wilds, useful_room, *opened)
        if (least := floor + self.seen.get(key, 0)) > self.limit:
            return least
        if self.steps > self.last_step:
            raise _Impatient

        least = self._branch(alive & using[pick], alive, wilds, room, new_room, new_worth)
        if least == _FOUND:
            return least
        leaving = floor + costs[pick] * left[pick]
        if leaving <= self.limit:
            leaving = self._step(alive & ~using[pick], wilds, room, new_room, new_worth)
        if (least := min(least, leaving)) != _FOUND:
            self.seen[key] = least - floor
            dead_ends[pick] += 1
        return least

    def _branch(
        self, ways: int, alive: int, wilds: int, room: int, new_room: int, new_worth: int
    ) -> int:
        left, least = self.left, _NEVER
        while ways:
            bit = ways & -ways
            ways ^= bit
            option = self.index.options[bit.bit_length() - 1]
            naturals, need, gain, number, _, late_worth, late_room = option
            gone = self.index.extending[number] if number else 0
            for card in naturals:
                left[card] -= 1
                gone |= self.index.using_both[card] if left[card] else self.index.using[card]
            self.chosen.append(option)
            leaves = self._step(
                alive & ~gone & self.index.affordable[wilds - need],
                wilds - need,
                room + gain,
                new_room + (0 if number else gain - late_room),
                new_worth + (0 if number else points(naturals) - late_worth + WILD_POINTS * need),
            )
            if leaves == _FOUND:
                return leaves
            least = min(least, leaves)
            self.chosen.pop()
            for card in naturals:
                left[card] += 1
        return least

    def _finish(self, wilds: int, room: int, cost: int) -> int:
        stranded = max(0, wilds - room)
        holding = self.goal.holding
        if holding is not None and is_wild(holding) and stranded == self.wilds:
            return _NEVER
        self.leaves = cost + stranded * self.wild_cost
        return _FOUND if self.leaves <= self.limit else self.leaves
