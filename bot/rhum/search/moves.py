"""From the options that the search chose to moves: tidy melds, with each wild in a place."""

from dataclasses import dataclass

from bot.rhum.cards import Card, Cards, is_wild, rank_of, suit_of
from bot.rhum.melds import PLACES, Meld, arrangements, at_both_ends, naturals_of
from bot.rhum.moves import Add, Lay, Move, Moves
from bot.rhum.rules import Rules
from bot.rhum.search.cover import Goal
from bot.rhum.search.options import Option, room_in


@dataclass
class _Piece:
    option: Option
    meld: Meld | None
    wilds: Cards = ()


def moves_for(
    chosen: list[Option],
    cards: Cards,
    targets: tuple[tuple[int, Meld], ...],
    rules: Rules,
    goal: Goal,
) -> Moves:
    """The moves for the chosen options. A set that must be laid in stages is still whole here."""
    extended = {option.number: option for option in chosen}
    pieces = [_Piece(option, None) for option in chosen if not option.number]
    pieces += [_Piece(extended.get(n, Option((), 0, 0, n)), meld) for n, meld in targets]
    wilds = tuple(sorted(filter(is_wild, cards), key=lambda card: card != goal.holding))
    for piece in pieces:
        piece.wilds, wilds = wilds[: piece.option.need], wilds[piece.option.need :]
    # Spare wilds go to new melds first, where they count towards an opening; and to sets before
    # runs, where they would take a natural's place.
    rooms = []
    for piece in sorted(pieces, key=lambda p: (p.meld is not None, bool(p.option.places))):
        room = piece.option.room + (room_in(piece.meld, rules) if piece.meld else 0)
        rooms.append((piece, room - (piece.option.late_room if goal.opening > 1 else 0)))
    # A wild that is added to a new set does not count, so an opening leaves that room till last.
    if goal.opening > 1:
        rooms += [(piece, piece.option.late_room) for piece in pieces]
    for piece, room in rooms:
        piece.wilds, wilds = piece.wilds + wilds[:room], wilds[room:]

    new = [_new_meld(piece) for piece in pieces if piece.meld is None]
    moves: list[Move] = [Lay(_joined(new, rules))] if new else []
    for piece in pieces:
        if piece.meld and (piece.option.naturals or piece.wilds):
            moves += _additions(piece, piece.meld)
    return tuple(moves)


def _line_up(piece: _Piece, there: range) -> dict[int, Card]:
    """The card for each place of a run that is not among those already `there`."""
    placed = dict(zip(piece.option.places, piece.option.naturals, strict=True))
    taken = [*placed, *there]
    # Gaps first, then upwards, then downwards.
    free = (*range(min(taken), PLACES), *range(min(taken) - 1, -1, -1))
    placed.update(zip((p for p in free if p not in taken), piece.wilds, strict=False))
    return dict(sorted(placed.items()))


def _new_meld(piece: _Piece) -> Cards:
    if piece.option.places:
        return tuple(_line_up(piece, range(0)).values())
    return piece.option.naturals + piece.wilds


def _additions(piece: _Piece, meld: Meld) -> tuple[Add, ...]:
    number = piece.option.number
    if meld.start is None:
        return (Add(number, piece.option.naturals + piece.wilds),)
    placed = _line_up(piece, range(meld.start, meld.start + len(meld.cards)))
    low = tuple(card for place, card in placed.items() if place < meld.start)
    return at_both_ends(number, low, tuple(placed.values())[len(low) :])


def _joined(melds: list[Cards], rules: Rules) -> tuple[Cards, ...]:
    """Join melds that fit together: the search splits long ones, which players lay whole."""
    for i, first in enumerate(melds):
        for j, second in enumerate(melds[:i]):
            if _alike(first + second) and (wholes := arrangements(first + second, rules)):
                rest = [meld for k, meld in enumerate(melds) if k not in (i, j)]
                return _joined([*rest, wholes[-1]], rules)
    return tuple(sorted(melds))


def _alike(cards: Cards) -> bool:
    naturals = naturals_of(cards)
    return len(set(map(rank_of, naturals))) == 1 or len(set(map(suit_of, naturals))) == 1
