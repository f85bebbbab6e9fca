"""What one seat can see of a hand, and the one check of a move's legality."""

from msgspec import Struct

from bot.rhum.cards import Card, Cards, lacking, points, without
from bot.rhum.faults import Fault, IllegalMove
from bot.rhum.melds import Meld, check_meld, judge_meld
from bot.rhum.moves import Add, Discard, Draw, Lay, Move, Moves, Take
from bot.rhum.rules import Rules
from bot.structs import replace

_MISFITS = (Fault.NEITHER_SET_NOR_RUN, Fault.NOT_CONSECUTIVE)


def side_of(seat: int, players: int) -> int:
    return seat % 2 if players == 4 else seat


def count_sides(players: int) -> int:
    return 2 if players == 4 else players


class Played(Struct, frozen=True, array_like=True):
    """A move as everyone saw it."""

    turn: int
    seat: int
    move: Move
    pile: Cards = ()  # what a take picked up


class Standing(Struct, frozen=True, array_like=True):
    """What everyone knows about one seat."""

    held: int
    needs: int  # what its opening must be worth: 0 or 150
    opened_on: int | None = None  # the turn in which it opened
    laid: int = 0  # points
    known: Cards = ()  # cards that it was seen to pick up and has not been seen to play

    @property
    def opened(self) -> bool:
        return self.opened_on is not None

    @property
    def still_needs(self) -> int:
        return 0 if self.opened else self.needs


class Board(Struct, frozen=True):
    """Everything about a hand that lies in the open."""

    rules: Rules
    totals: tuple[int, ...]  # by side, before this hand
    seats: tuple[Standing, ...]
    to_play: int
    pile: Cards  # top card last
    stock: int
    shown: Card | None  # the card shown at the cut, while it is the last of the stock
    melds: tuple[Meld, ...] = ()
    turn: int = 1
    drawn: bool = False
    over: bool = False
    log: tuple[Played, ...] = ()

    def side_of(self, seat: int) -> int:
        return side_of(seat, len(self.seats))

    def laid_by(self, side: int) -> int:
        """The points that a side has laid."""
        return sum(s.laid for seat, s in enumerate(self.seats) if self.side_of(seat) == side)

    def melds_of(self, side: int) -> list[tuple[int, Meld]]:
        """A side's melds, each with its number."""
        return [(n, meld) for n, meld in enumerate(self.melds, 1) if meld.side == side]


class View(Struct, frozen=True):
    """A seat's own cards and the board: all that a player, or a computer, may know."""

    seat: int
    cards: Cards
    board: Board

    @property
    def me(self) -> Standing:
        return self.board.seats[self.seat]

    @property
    def side(self) -> int:
        return self.board.side_of(self.seat)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    def after(self, *moves: Move) -> "View":
        """The view after this seat's moves, or IllegalMove.

        Cards still to come from the stock are missing from it, and a discard does not pass
        the turn: both are the business of the Hand, which knows the stock.
        """
        view = self
        for move in moves:
            view = view._after(move)
        return view

    def allows(self, moves: Moves) -> bool:
        try:
            self.after(*moves)
        except IllegalMove:
            return False
        return True

    def _after(self, move: Move) -> "View":
        board, me = self.board, self.me
        if board.over:
            raise IllegalMove(Fault.HAND_OVER)
        if isinstance(move, Draw | Take) == board.drawn:
            raise IllegalMove(Fault.ALREADY_DREW if board.drawn else Fault.DRAW_FIRST)
        taken = board.pile if isinstance(move, Take) else ()
        spent = move.spent
        if missing := lacking(self.cards + taken, spent):
            raise IllegalMove(Fault.NOT_HELD_OR_IN_PILE if taken else Fault.NOT_HELD, missing)

        melds, pile = board.melds, board.pile
        match move:
            case Take() | Lay():
                melds += self._new_melds(move)
                pile = () if taken else pile
            case Add():
                melds = self._extended(move)
            case Discard():
                pile += spent
        cards = tuple(sorted(without(self.cards + taken, spent)))
        from_stock = 2 if isinstance(move, Draw) else 1 if taken else 0
        laying = isinstance(move, Take | Lay | Add)
        me = replace(
            me,
            held=me.held + len(taken) + from_stock - len(spent),
            opened_on=board.turn if laying and not me.opened else me.opened_on,
            laid=me.laid + (points(spent) if laying else 0),
            known=without(me.known + taken, spent),
        )
        board = replace(
            board,
            seats=(*board.seats[: self.seat], me, *board.seats[self.seat + 1 :]),
            melds=melds,
            pile=pile,
            stock=board.stock - from_stock,
            drawn=True,
            over=me.held == 0,
            log=(*board.log, Played(board.turn, self.seat, move, taken)),
        )
        return View(self.seat, cards, board)

    def _new_melds(self, move: Take | Lay) -> tuple[Meld, ...]:
        if not move.melds:
            raise IllegalMove(Fault.NO_CARDS)
        melds = tuple(
            Meld(self.side, cards, check_meld(cards, self.rules), (self.board.turn,) * len(cards))
            for cards in move.melds
        )
        if isinstance(move, Take) and self.board.pile[-1] not in move.spent:
            raise IllegalMove(Fault.TOP_CARD_UNUSED, self.board.pile[-1:])
        if not self.me.opened and (worth := points(move.spent)) < self.me.needs:
            raise IllegalMove(Fault.OPENING_TOO_SMALL, worth=worth, need=self.me.needs)
        return melds

    def _extended(self, move: Add) -> tuple[Meld, ...]:
        melds, number = self.board.melds, move.number
        if not move.cards:
            raise IllegalMove(Fault.NO_CARDS)
        if not self.me.opened:
            raise IllegalMove(Fault.NOT_OPENED)
        if not 1 <= number <= len(melds):
            raise IllegalMove(Fault.NO_SUCH_MELD, number=number)
        meld = melds[number - 1]
        if meld.side != self.side:
            raise IllegalMove(Fault.OPPONENTS_MELD, number=number)
        now = (self.board.turn,) * len(move.cards)
        if move.low and meld.start is not None:
            cards, laid_on = move.cards + meld.cards, now + meld.laid_on
        else:
            cards, laid_on = meld.cards + move.cards, meld.laid_on + now
        start = judge_meld(cards, self.rules, adding=True)
        # A run of two aces and eleven wilds does not turn into a set.
        if start in _MISFITS or (start is None and meld.start is not None):
            raise IllegalMove(Fault.DOES_NOT_FIT, move.cards, number=number)
        if isinstance(start, Fault):
            raise IllegalMove(start)
        return (*melds[: number - 1], Meld(meld.side, cards, start, laid_on), *melds[number:])
