"""A match: who deals, the totals, and who has won."""

from collections.abc import Callable

from msgspec import Struct

from bot.rhum.cards import POINTS, Card, Cards, rank_of
from bot.rhum.hand import Hand, Sheet, cutter_of, deal
from bot.rhum.rules import PLAYERS, Rules
from bot.rhum.view import count_sides, side_of
from bot.structs import replace

# Each round of the draw for dealer: the seats still in it, with their cards.
DealerDraw = tuple[tuple[tuple[int, Card], ...], ...]


class Match(Struct, frozen=True):
    """A match between hands. `deal` starts the next one and `scored` counts it."""

    rules: Rules
    players: int
    dealer: int
    totals: tuple[int, ...]  # by side
    hands: tuple[tuple[int, ...], ...] = ()  # each finished hand's points, by side
    winner: int | None = None

    @classmethod
    def new(cls, rules: Rules, players: int, dealer: int) -> "Match":
        if players not in PLAYERS or not 0 <= dealer < players:
            raise ValueError("a match has two, three or four players, one of whom deals")
        return cls(rules, players, dealer, (0,) * count_sides(players))

    @property
    def cutter(self) -> int:
        return cutter_of(self.dealer, self.players)

    def deal(self, deck: Cards, cut: int) -> Hand:
        return deal(self.rules, self.players, self.dealer, self.totals, deck, cut)

    def scored(self, sheet: Sheet) -> "Match":
        gains = [0] * len(self.totals)
        for seat, score in enumerate(sheet.scores):
            gains[side_of(seat, self.players)] += score
        totals = tuple(total + gain for total, gain in zip(self.totals, gains, strict=True))
        best = max(totals)
        rules, played = self.rules, len(self.hands) + 1
        played_out = best >= rules.target if rules.is_race else played >= (rules.hands or 1)
        won = played_out and totals.count(best) == 1
        return replace(
            self,
            dealer=(self.dealer + 1) % self.players,
            totals=totals,
            hands=(*self.hands, tuple(gains)),
            winner=totals.index(best) if won else None,
        )


def draw_for_dealer(players: int, shuffled: Callable[[], Cards]) -> tuple[int, DealerDraw]:
    """The dealer, and the cards drawn. Each round takes the top cards of a fresh shuffle."""
    seats = list(range(players))
    rounds = []
    while len(seats) > 1:
        drawn = tuple(zip(seats, shuffled(), strict=False))
        rounds.append(drawn)
        height = {seat: (POINTS[card], rank_of(card)) for seat, card in drawn}
        seats = [seat for seat in seats if height[seat] == max(height.values())]
    return seats[0], tuple(rounds)
