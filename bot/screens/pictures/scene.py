"""What a picture of the table shows."""

from msgspec import Struct

from bot.rhum.cards import Cards
from bot.rhum.moves import Discard
from bot.rhum.view import Board, count_sides


class Scene(Struct, frozen=True):
    """The board as everyone sees it."""

    board: Board
    names: tuple[str, ...]  # by seat, as their owners wrote them
    since: int  # cards laid or discarded from this turn on are marked as new
    caught: tuple[Cards, ...] = ()  # by seat, once the hand is over: what each still held
    nearest: int | None = None  # a side to draw last, beside the pile

    @property
    def sides(self) -> dict[int, range]:
        """Each side's seats, in the order in which they are drawn."""
        players = len(self.board.seats)
        sides = count_sides(players)
        order = sorted(range(sides), key=lambda side: side == self.nearest)
        return {side: range(side, players, sides) for side in order}

    @property
    def new_in_pile(self) -> int:
        """How many cards at the top of the pile are new."""
        log = self.board.log
        discards = sum(isinstance(p.move, Discard) for p in log if p.turn >= self.since)
        # A take or a reshuffle removes the oldest, and then all that is left is new.
        return min(discards, len(self.board.pile))
