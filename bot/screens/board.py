"""The public part of a hand, as lines of text and as a picture. Group and players share it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from bot.rhum.cards import Cards
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.rhum.search import worth
from bot.rhum.view import Board, Played
from bot.screens.names import plain_names, side_names
from bot.screens.phrases import FACES, faces, figure, meld_text, melds_text
from bot.screens.pictures import Scene, draw_table
from bot.screens.screen import CAPTION_LIMIT, TEXT_LIMIT, Audience, Picture, Spare
from bot.screens.words import Words
from bot.table.state import Table

# The order in which lines give way in a caption, whose picture shows the same.
MOVES, PILE, DETAIL, PLAYERS, LAST = range(1, 6)


def limit_for(audience: Audience) -> int:
    return CAPTION_LIMIT if audience.pictures else TEXT_LIMIT


def picture(
    table: Table, audience: Audience, seat: int | None = None, cards: Cards = ()
) -> Picture | None:
    """One for each turn: what happens during the turn is told in the caption."""
    if not audience.pictures:
        return None
    board, names = table.the_hand().board, tuple(plain_names(table.who, audience))
    scene = Scene(board, names, board.turn - len(names) + 1, seat, cards)
    return Picture((table.id, table.turn, seat, names), partial(draw_table, scene))


def moves_made(
    board: Board, names: Sequence[str], _: Words, but_for: int | None = None
) -> list[Spare]:
    """The last round, a line for each turn."""
    since = board.turn - len(names)
    recent = [played for played in board.log if played.turn >= since and played.seat != but_for]
    lines = []
    for seat, turn in groupby(recent, key=lambda played: played.seat):
        moves = list(turn)
        full = ", ".join(_deed(played, _) for played in moves)
        brief = [_deed(played, _) for played in moves if isinstance(played.move, Draw | Discard)]
        if isinstance(moves[0].move, Take):
            brief.insert(0, _("took the pile"))
        if laid := worth(tuple(played.move for played in moves)):
            brief.insert(1, _("laid {points} points", points=laid))
        lines.append(Spare(f"{names[seat]} {full}", MOVES, f"{names[seat]} {', '.join(brief)}"))
    return lines


def _deed(played: Played, _: Words) -> str:
    match move := played.move:
        case Draw():
            return _("drew")
        case Take():
            return _(
                "took the pile ({n}) with {melds}", n=len(played.pile), melds=melds_text(move.melds)
            )
        case Lay():
            return _("laid {melds}", melds=melds_text(move.melds))
        case Add():
            return _("added {cards} to {n}", cards=faces(move.cards), n=move.number)
        case Discard():
            return _("discarded {card}", card=FACES[move.card])


def player_line(table: Table, board: Board, seat: int, name: str, _: Words) -> str:
    standing = board.seats[seat]
    facts = [_.ngettext("{n} card", "{n} cards", standing.held)]
    if not standing.opened:
        facts.append(_("needs {n}", n=standing.needs) if standing.needs else _("not opened"))
    if table.seats[seat].person and not table.seats[seat].attended:
        facts.append(_("away 🤖"))
    return f"{name}: {', '.join(facts)}"


def meld_lines(board: Board, side: int, changed_since: int = 0) -> Iterator[str]:
    for number, meld in board.melds_of(side):
        if max(meld.laid_on) >= changed_since:
            yield f"{number}) {meld_text(meld.cards)}"


def sides(
    table: Table, board: Board, names: Sequence[str], audience: Audience, first: int = 0
) -> list[list[str | Spare]]:
    """A paragraph a side: its total, its players, and its melds unless a picture has them."""
    _, labels, paragraphs = audience.words, side_names(names), []
    for side in sorted(range(len(labels)), key=lambda side: side != first):
        seats = [seat for seat in range(len(names)) if board.side_of(seat) == side]
        lines: list[str | Spare] = [f"<b>{labels[side]}</b> · {figure(board.totals[side])}"]
        lines += [Spare(player_line(table, board, s, names[s], _), PLAYERS) for s in seats]
        paragraphs.append(lines if audience.pictures else [*lines, *meld_lines(board, side)])
    return paragraphs


def pile_line(board: Board, _: Words) -> Spare:
    stock = _("Stock: {n}", n=board.stock)
    if not board.pile:
        return Spare(" · ".join((_("Pile: empty"), stock)), PILE, stock)
    top = _("<b>{card}</b> on top", card=FACES[board.pile[-1]])

    def line(under: str) -> str:
        cards = f"{under} {top}".strip()
        return " · ".join((_("Pile: {cards}", cards=cards), stock))

    return Spare(line(faces(board.pile[:-1])), PILE, line("…" if board.pile[1:] else ""))


def hold_line(table: Table, _: Words) -> str:
    if table.paused:
        return _("⏸ <b>Paused.</b> /resume goes on.")
    return _("⏸ <b>Everyone is away.</b> Play goes on when someone is back.") if table.held else ""
