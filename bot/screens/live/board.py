"""The public part of a hand, as lines of text and as a picture. Group and players share it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.i18n.translator import Translator
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.rhum.search import worth
from bot.rhum.view import Board, Played
from bot.screens.pictures import Scene, draw_table
from bot.screens.screen import CAPTION_LIMIT, TEXT_LIMIT, Audience, Picture, Spare
from bot.screens.text.names import plain_names, seat_names, side_names
from bot.screens.text.phrases import FACES, faces, figure, meld_text, melds_text
from bot.table.views import TableView

# The order in which lines give way when a message is too long.
MOVES, PILE, DETAIL, LAST = range(1, 5)


def limit_for(audience: Audience) -> int:
    return CAPTION_LIMIT if audience.pictures else TEXT_LIMIT


def picture(view: TableView, board: Board, audience: Audience) -> Picture | None:
    """Two a turn, before the draw and after it, and every chat shares both.

    Neither shows a hand, which would need another upload for each meld, Undo and Sort.
    """
    if not audience.pictures:
        return None
    names = plain_names(view.who, audience)
    scene = Scene(board, names, board.turn - len(names) + 1)
    return Picture((view.id, view.turn, names, len(board.log)), lambda: draw_table(scene))


def moves_made(
    view: TableView, board: Board, audience: Audience, but_for: int | None = None
) -> Iterator[str | Spare]:
    """The last round, a line for each turn. In brief if a picture marks the new cards."""
    _, names = audience.translator, seat_names(view.who, audience)
    since = board.turn - len(names)
    recent = [played for played in board.log if played.turn >= since and played.seat != but_for]
    for (turn, seat), played in groupby(recent, key=lambda played: (played.turn, played.seat)):
        moves, name = list(played), names[seat]
        if turn in view.computers_turns and view.seats[seat].person:
            name = _("🤖 for {name}", name=name)
        deeds = [_deed(played, _) for played in moves if isinstance(played.move, Draw | Discard)]
        if isinstance(moves[0].move, Take):
            deeds.insert(0, _("took the pile"))
        if laid := worth(tuple(played.move for played in moves)):
            deeds.insert(1, _("laid {points} points", points=laid))
        brief = f"{name} {', '.join(deeds)}"
        if audience.pictures:
            yield Spare(brief, MOVES)
        else:
            yield Spare(f"{name} {', '.join(_deed(p, _) for p in moves)}", MOVES, brief)
    if view.reshuffled_on and view.reshuffled_on > since:
        yield Spare(_("🔀 The stock ran out, so the pile was shuffled under it."), DETAIL)


def _deed(played: Played, _: Translator) -> str:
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


def _player_line(view: TableView, board: Board, seat: int, name: str, _: Translator) -> str:
    standing = board.seats[seat]
    facts = [_.ngettext("{n} card", "{n} cards", standing.held)]
    if not standing.opened:
        facts.append(_("needs {n}", n=standing.needs) if standing.needs else _("not opened"))
    if view.seats[seat].minded:
        facts.append(_("away 🤖"))
    return f"{name}: {', '.join(facts)}"


def meld_lines(board: Board, side: int, unless_in: Board | None = None) -> Iterator[str]:
    for number, meld in board.melds_of(side):
        if unless_in is None or unless_in.melds[number - 1 : number] != (meld,):
            yield f"{number}) {meld_text(meld.cards)}"


def side_totals(board: Board, names: Sequence[str]) -> list[str]:
    totals = zip(side_names(names), board.totals, strict=True)
    return [f"<b>{side}</b> · {figure(total)}" for side, total in totals]


def sides(
    view: TableView, board: Board, names: Sequence[str], _: Translator, first: int = 0
) -> Iterator[list[str]]:
    """All that a picture would show of the sides: a paragraph for each."""
    totals = side_totals(board, names)
    for side in sorted(range(len(totals)), key=lambda side: side != first):
        seats = (seat for seat in range(len(names)) if board.side_of(seat) == side)
        players = (_player_line(view, board, seat, names[seat], _) for seat in seats)
        yield [totals[side], *players, *meld_lines(board, side)]


def away_line(view: TableView, names: Sequence[str], _: Translator) -> str:
    away = [name for seat, name in zip(view.seats, names, strict=True) if seat.minded]
    return _("🤖 is playing for: {names}", names=", ".join(away)) if away else ""


def pile_line(board: Board, _: Translator) -> Spare:
    stock = _("Stock: {n}", n=board.stock)
    if not board.pile:
        return Spare(" · ".join((_("Pile: empty"), stock)), PILE, stock)
    top = _("<b>{card}</b> on top", card=FACES[board.pile[-1]])

    def line(under: str) -> str:
        cards = f"{under} {top}".strip()
        return " · ".join((_("Pile: {cards}", cards=cards), stock))

    return Spare(line(faces(board.pile[:-1])), PILE, line("…" if board.pile[1:] else ""))


def hold_line(view: TableView, _: Translator) -> str:
    if view.paused:
        return _("⏸ <b>The match is paused.</b>")
    return _("⏸ <b>Everyone is away.</b> Play goes on when someone is back.") if view.held else ""
