"""What the page needs to play back the cut and the latest turns. All of it is public."""

from typing import Literal

from msgspec import Struct

from bot.rhum.cards import Card, Cards
from bot.rhum.moves import Add, Discard, Draw, Lay, Move, Take
from bot.rhum.view import Board
from bot.table.views import PublicHand

MoveKind = Literal["draw", "take", "meld", "add", "discard"]
_KINDS: dict[type[Move], MoveKind] = {
    Draw: "draw",
    Take: "take",
    Lay: "meld",
    Add: "add",
    Discard: "discard",
}


class Cut(Struct, frozen=True):
    seat: int
    depth: int
    kept: Cards
    shown: Card | None


class Played(Struct, frozen=True):
    index: int  # among the hand's moves, from 0
    seat: int
    kind: MoveKind
    melds: tuple[int, ...]  # the numbers of those that it laid, or added to
    cards: Cards  # what it put down


def recent_cut(hand: PublicHand | None) -> Cut | None:
    """The hand's cut, while its first round lasts."""
    if hand is None or (cut := hand.cut) is None or hand.board.turn > len(hand.board.seats):
        return None
    return Cut(cut.seat, cut.depth, cut.kept, cut.shown)


def recent_moves(board: Board) -> tuple[Played, ...]:
    """The moves of the last two turns that have any."""
    moves, melds_laid = [], 0
    for index, played in enumerate(board.log):
        move, before = played.move, melds_laid
        melds_laid += len(move.melds) if isinstance(move, Take | Lay) else 0
        if played.turn >= board.log[-1].turn - 1:
            melds = (move.number,) if isinstance(move, Add) else range(before + 1, melds_laid + 1)
            moves.append(Played(index, played.seat, _KINDS[type(move)], tuple(melds), move.spent))
    return tuple(moves)
