"""One hand, from the cut to the scores."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from bot.rhum.cards import Cards, is_red_three, is_wild, points
from bot.rhum.moves import Discard, Move
from bot.rhum.rules import BIG_OPENING, CLOSE_BONUS, CLOSE_IN_HAND_BONUS, HAND_SIZE, Rules
from bot.rhum.view import Board, Standing, View, side_of
from bot.structs import replace

# Given the cards to shuffle, bottom of the pile first, and the number of this reshuffle in
# the hand, counted from 1, returns them in their new order, top first.
Shuffle = Callable[[Cards, int], Cards]


class Sheet(Struct, frozen=True):
    """The scores of a finished hand, by seat."""

    laid: tuple[int, ...]
    left: tuple[Cards, ...]
    closer: int | None
    bonus: int

    def bonus_of(self, seat: int) -> int:
        return self.bonus if seat == self.closer else 0

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            laid - points(self.left[seat]) + self.bonus_of(seat)
            for seat, laid in enumerate(self.laid)
        )


class Hand(Struct, frozen=True):
    """A hand in play, hidden cards included. `play` returns a new one."""

    board: Board
    held: tuple[Cards, ...]
    stock: Cards  # top card first
    fresh: Cards = ()  # what the player on turn has just had from the stock
    reshuffles: tuple[Cards, ...] = ()

    def view(self, seat: int | None = None) -> View:
        """What a seat can see; by default, the seat on turn."""
        seat = self.board.to_play if seat is None else seat
        return View(seat, self.held[seat], self.board)

    def play(self, move: Move, shuffle: Shuffle) -> "Hand":
        """The hand after a move by the player on turn, or IllegalMove."""
        view = self.view().after(move)
        board = view.board
        count = len(self.stock) - board.stock
        fresh, stock = self.stock[:count], self.stock[count:]
        if not stock and board.shown is not None:
            me = replace(view.me, known=(*view.me.known, board.shown))
            seats = tuple(me if i == view.seat else seat for i, seat in enumerate(board.seats))
            board = replace(board, shown=None, seats=seats)
        cards = tuple(sorted(view.cards + fresh))
        held = tuple(cards if i == view.seat else old for i, old in enumerate(self.held))
        hand = Hand(board, held, stock, fresh or self.fresh, self.reshuffles)
        return hand._next_turn(shuffle) if isinstance(move, Discard) and not board.over else hand

    def _next_turn(self, shuffle: Shuffle) -> "Hand":
        board, stock, reshuffles = self.board, self.stock, self.reshuffles
        if len(stock) < 2:
            under = board.pile[:-1]
            if board.rules.empty_stock == "end" or len(stock) + len(under) < 2:
                return replace(self, board=replace(board, over=True))
            reshuffles += (shuffle(under, len(reshuffles) + 1),)
            stock += reshuffles[-1]
            board = replace(board, pile=board.pile[-1:], stock=len(stock), shown=None)
        to_play = (board.to_play + 1) % len(self.held)
        board = replace(board, to_play=to_play, turn=board.turn + 1, drawn=False)
        return Hand(board, self.held, stock, (), reshuffles)

    def sheet(self) -> Sheet:
        """The scores, once the hand is over."""
        board = self.board
        laid = tuple(seat.laid for seat in board.seats)
        if self.held[board.to_play]:
            return Sheet(laid, self.held, None, 0)
        in_hand = board.seats[board.to_play].opened_on == board.turn
        return Sheet(
            laid, self.held, board.to_play, CLOSE_IN_HAND_BONUS if in_hand else CLOSE_BONUS
        )


def cutter_of(dealer: int, players: int) -> int:
    return (dealer - 1) % players


def deal(
    rules: Rules, players: int, dealer: int, totals: Sequence[int], deck: Cards, cut: int
) -> Hand:
    """Cut a shuffled pack, top card first, and deal it."""
    if tuple(sorted(deck)) != rules.pack:
        raise ValueError("the deck is not the pack of these rules")
    if not 0 < cut < len(deck):
        raise ValueError(f"the cut must be from 1 to {len(deck) - 1}")
    pack = list(deck[cut:] + deck[:cut])
    kept: Cards = ()
    while len(kept) < HAND_SIZE and (is_wild(pack[-1]) or is_red_three(pack[-1])):
        kept += (pack.pop(),)
    cutter = cutter_of(dealer, players)
    held = [list(kept if seat == cutter else ()) for seat in range(players)]
    for step in range(1, players * HAND_SIZE + 1):
        cards = held[(dealer + step) % players]
        if len(cards) < HAND_SIZE:
            cards.append(pack.pop(0))
    seats = tuple(
        Standing(
            HAND_SIZE,
            BIG_OPENING if totals[side_of(seat, players)] >= rules.big_opening_from else 0,
            known=kept if seat == cutter else (),
        )
        for seat in range(players)
    )
    upcard, *stock = pack
    first = (dealer + 1) % players
    board = Board(rules, tuple(totals), seats, first, (upcard,), len(stock), stock[-1])
    return Hand(board, tuple(tuple(sorted(cards)) for cards in held), tuple(stock))
