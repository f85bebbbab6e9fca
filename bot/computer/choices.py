"""The choices open to a seat, each with the points that it should gain on the other sides."""

from operator import attrgetter
from typing import NamedTuple

from bot.computer.card_counts import ONE, WILDS_AT, distinct, holds
from bot.computer.features import Features, Numbers
from bot.computer.layings import Laying, Layings
from bot.computer.network import HAND, PILE, SCENE, TABLE, Moment, Networks
from bot.rhum.cards import Card
from bot.rhum.moves import Draw, Moves
from bot.rhum.rules import CLOSE_BONUS, CLOSE_IN_HAND_BONUS
from bot.rhum.view import View

# A laying this many points behind the best is not worth changing.
_HOPELESS = 40
# With this few cards kept, every discard is tried for every laying.
_FEW = 3


class Choice(NamedTuple):
    gain: float  # from now to the end of the hand
    sure: int  # the part of that which this choice itself scores
    moment: Moment
    laying: Laying
    discard: Card | None
    features: tuple[Numbers, ...]


def best(choices: list[Choice]) -> Choice:
    return max(choices, key=attrgetter("gain"))


class _Table(NamedTuple):
    """What a laying's discards have in common."""

    features: Numbers
    sums: int
    fits: int
    nearly: int
    needs: int


class Choices:
    def __init__(self, view: View, networks: Networks) -> None:
        self.view, self.networks = view, networks
        self.layings = Layings(view)
        self.features = Features(view)
        self._scene = self.features.scene()
        self._network = networks["discarding" if view.board.drawn else "drawing"]
        self._sums = self._network.bias + self._network.weigh(SCENE, self._scene)
        self._tables: dict[Laying, _Table] = {}
        self._piles: dict[Card, tuple[Numbers, int]] = {}
        self._found: dict[tuple[Laying, Card | None], Choice] = {}

    def moves(self, choice: Choice) -> Moves:
        if choice.moment == "drawing" and not choice.sure:
            return (Draw(),)
        return self.layings.moves(choice.laying, choice.discard)

    def draws(self) -> list[Choice]:
        """The draw, then the takes."""
        draw = self._beginning(self.layings.nothing, self.features.reading.pile)
        return [draw, *(self._beginning(take, 0) for take in self.layings.takes())]

    def discards(self, laying: Laying) -> list[Choice]:
        """Every way to end the turn after a laying."""
        if laying.size < 2:
            return [self._close(laying)]
        return [self._discard(laying, card) for card in distinct(laying.hand)]

    def ending(self, laying: Laying, discard: Card | None) -> Choice:
        """One way to end the turn. A laying that keeps one card or none is a close."""
        if discard is None or laying.size < 2:
            return self._close(laying)
        return self._discard(laying, discard)

    def endings(self, rounds: int) -> list[Choice]:
        """Ways to end the turn, starting from the exact search's layings.

        Each round takes the best laying not yet taken, and tries changing one of its melds.
        """
        layings = self.layings
        starts = layings.fullest()
        if (layings.nothing.hand - starts[0].hand) >> WILDS_AT:
            starts.append(layings.without_wilds())
        keenest: list[Card] = []
        for laying in starts:
            keenest = self._keenest(laying) + keenest
        self._try(layings.nothing, keenest)
        taken: set[Laying] = set()
        for _ in range(rounds):
            found = list(self._found.values())
            fresh = [choice for choice in found if choice.laying not in taken]
            if not fresh or (next_best := best(fresh)).gain < best(found).gain - _HOPELESS:
                break
            taken.add(next_best.laying)
            keenest = self._keenest(next_best.laying) + keenest
            for other in layings.around(next_best.laying):
                self._try(other, keenest)
        self.discards(best(list(self._found.values())).laying)
        return list(self._found.values())

    def _keenest(self, laying: Laying) -> list[Card]:
        """The cards kept, the best discard first."""
        ranked = sorted(self.discards(laying), key=attrgetter("gain"), reverse=True)
        return [choice.discard for choice in ranked if choice.discard is not None]

    def _try(self, laying: Laying, keenest: list[Card]) -> None:
        """Weigh a laying with the discard that served its neighbours best."""
        if laying.size > _FEW:
            for card in keenest:
                if holds(laying.hand, ONE[card]):
                    self._discard(laying, card)
                    return
        self.discards(laying)

    def _discard(self, laying: Laying, card: Card) -> Choice:
        if choice := self._found.get((laying, card)):
            return choice
        network, features = self._network, self.features
        if not (table := self._tables.get(laying)):
            opened = self.view.me.opened or laying.worth > 0
            numbers, fits, nearly = features.table(laying, opened, features.reading.pile)
            sums = self._sums + network.weigh(TABLE, numbers)
            needs = 0 if opened else self.view.me.needs
            table = self._tables[laying] = _Table(numbers, sums, fits, nearly, needs)
        if card not in self._piles:
            numbers = features.discard(card)
            self._piles[card] = numbers, network.weigh(PILE, numbers)
        pile, sums = self._piles[card]
        kept = laying.hand - ONE[card]
        hand = features.hand(kept, laying.size - 1, table.fits, table.nearly, table.needs)
        gain = laying.worth + network.value(table.sums + sums + network.weigh(HAND, hand))
        groups = (self._scene, table.features, hand, pile)
        choice = Choice(gain, laying.worth, "discarding", laying, card, groups)
        self._found[laying, card] = choice
        return choice

    def _close(self, laying: Laying) -> Choice:
        in_hand = self.view.me.opened_on in (None, self.view.board.turn)
        sure = laying.worth + (CLOSE_IN_HAND_BONUS if in_hand else CLOSE_BONUS)
        # What is left in the other hands has nothing to do with how we close.
        network = self.networks["closing"]
        gain = sure + network.value(network.bias + network.weigh(SCENE, self._scene))
        card = distinct(laying.hand)[0] if laying.size else None
        choice = Choice(gain, sure, "closing", laying, card, (self._scene,))
        self._found[laying, card] = choice
        return choice

    def _beginning(self, laying: Laying, pile: int) -> Choice:
        network, features, me = self._network, self.features, self.view.me
        opened = me.opened or laying.worth > 0
        table, fits, nearly = features.table(laying, opened, pile)
        hand = features.hand(laying.hand, laying.size, fits, nearly, 0 if opened else me.needs)
        # In the place of a discard's features: whether this is a take, and may close in hand.
        left = (
            *features.lying(pile, len(self.view.board.pile) if pile else 0),
            laying.worth > 0,
            not me.opened,
        )
        sums = network.weigh(TABLE, table) + network.weigh(HAND, hand) + network.weigh(PILE, left)
        gain = laying.worth + network.value(self._sums + sums)
        return Choice(gain, laying.worth, "drawing", laying, None, (self._scene, table, hand, left))
