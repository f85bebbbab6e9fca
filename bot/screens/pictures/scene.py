"""What a picture of the table shows."""

from msgspec import Struct

from bot.rhum.cards import Cards
from bot.rhum.moves import Discard
from bot.rhum.view import Board, count_sides


class Scene(Struct, frozen=True):
    """The board as one seat sees it, or as everyone does."""

    board: Board
    names: tuple[str, ...]  # by seat, as their owners wrote them
    since: int  # cards laid or discarded from this turn on are marked as new
    seat: int | None = None  # None for the picture that everyone shares
    cards: Cards = ()  # that seat's hand, in the order to show

    @property
    def hand(self) -> Cards:
        """The cards to show. The shared picture has none, whatever it was given."""
        return () if self.seat is None else self.cards

    @property
    def sides(self) -> dict[int, list[int]]:
        """Each side's seats, clockwise from the viewer."""
        players = len(self.board.seats)
        seats = [((self.seat or 0) + step) % players for step in range(players)]
        sides = count_sides(players)
        return {self.board.side_of(seats[i]): seats[i::sides] for i in range(sides)}

    @property
    def new_in_pile(self) -> int:
        """How many cards at the top of the pile are new."""
        log = self.board.log
        discards = sum(isinstance(p.move, Discard) for p in log if p.turn >= self.since)
        # A take or a reshuffle removes the oldest, and then all that is left is new.
        return min(discards, len(self.board.pile))
