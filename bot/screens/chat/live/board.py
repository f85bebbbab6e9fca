"""The public part of a hand, as lines of text and as a picture. Group and players share it."""

from collections.abc import Iterator, Sequence

from msgspec import msgpack

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards
from bot.rhum.moves import Draw
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.chat.names import html_sides, seat_names
from bot.screens.chat.screen import Picture, Shortenable, as_html
from bot.screens.pictures import TALLEST, Scene, draw_table
from bot.screens.wording.names import LONGEST, SHORT_NAME, plain_names
from bot.screens.wording.phrases import faces, figure, meld_text
from bot.screens.wording.status import clock_end, to_go_text, unopened_text
from bot.screens.wording.text import FACES
from bot.screens.wording.turns import turn_lines
from bot.structs import replace
from bot.table.views import TableView

# The order in which lines give way when a message is too long.
MOVES, PILE, DETAIL, LAST = range(1, 5)
SHOWN_WAITING = 4
SHOWN_TURNS = 3  # under a picture


def picture(
    view: TableView, board: Board, audience: Audience, hand: Cards = (), room: int = TALLEST
) -> Picture | None:
    """The table's picture, with the reader's side nearest to their cards."""
    if not audience.pictures:
        return None
    names = plain_names(view.who, audience)
    nearest = None if view.seat is None else board.side_of(view.seat)
    scene = Scene(board, names, board.turn - len(names) + 1, (), nearest, hand, room)
    key = (view.id, view.turn, names, len(board.log), board.melds, *scene.sides, hand, room)
    # The key is kept for each chat, and as bytes it keeps no old board alive.
    return Picture(msgpack.encode(key), lambda: draw_table(scene))


def turn_by_turn(view: TableView) -> TableView:
    """The view before this turn's draw, which tells watchers nothing and would cost a picture."""
    public_hand = view.public_hand
    if public_hand is None or not public_hand.board.log or public_hand.board.log[-1].move != Draw():
        return view
    board = public_hand.board
    seats = tuple(
        replace(seat, held=seat.held - 2) if index == board.to_play else seat
        for index, seat in enumerate(board.seats)
    )
    board = replace(board, seats=seats, stock=board.stock + 2, drawn=False, log=board.log[:-1])
    return replace(view, public_hand=replace(public_hand, board=board))


def moves_made(view: TableView, audience: Audience) -> list[Shortenable]:
    """A line for each turn since the reader's last; for the group, the last round."""
    if (public_hand := view.public_hand) is None:
        return []
    board, players = public_hand.board, len(view.seats)
    since = board.turn - players
    if view.seat is not None:
        own = board.turn - ((board.to_play - view.seat) % players or players)
        # The reader has not seen a turn that the computer played for them.
        since = own if own < 1 or own in public_hand.computers_turns else own + 1
    names = plain_names(view.who, audience, SHORT_NAME if audience.pictures else LONGEST)
    told = turn_lines(public_hand, view.who, names, audience.translator, since)
    lines = [line for line in told if not (view.own_turn and line.turn == board.turn)]
    if audience.pictures:
        return [Shortenable(as_html(line.terse), MOVES) for line in lines[-SHOWN_TURNS:]]
    return [Shortenable(as_html(line.full), MOVES, as_html(line.brief)) for line in lines]


def clock_line(view: TableView, audience: Audience) -> str:
    _, ends = audience.translator, as_html(clock_end(view, audience))
    # Translators: of the turn. {when} is a whole phrase, like "in 2 minutes".
    return _("⏱ ends {when}", when=ends) if ends else ""


def on_turn_line(view: TableView, audience: Audience) -> str:
    _, name = audience.translator, seat_names(view.who, audience)[view.to_act]
    # Translators: it is this player's turn. Names cannot be declined.
    now = _("▶️ <b>{name}</b> to play", name=name)
    return " · ".join(filter(None, (now, clock_line(view, audience))))


def _player_line(view: TableView, board: Board, seat: int, name: str, _: Translator) -> str:
    standing = board.seats[seat]
    facts = [_.ngettext("{n} card", "{n} cards", standing.held)]
    if not standing.opened:
        facts.append(unopened_text(standing, _))
    if view.seats[seat].minded:
        # Translators: beside a player whom the computer plays for, up to 12 letters. Guess no
        # gender.
        facts.append(_("away 🤖"))
    return f"{name}: {', '.join(facts)}"


def meld_lines(board: Board, side: int) -> Iterator[str]:
    return (f"{number}) {as_html(meld_text(meld.cards))}" for number, meld in board.melds_of(side))


def _side_totals(board: Board, names: Sequence[str], _: Translator) -> list[str]:
    """Each side's total, what it has laid in this hand, and what it still needs to win."""
    lines = []
    for side, (name, total) in enumerate(zip(html_sides(names), board.totals, strict=True)):
        # Translators: a side's points: in the match, and on the table in this hand.
        facts = _("total {total} · laid {laid}", total=figure(total), laid=board.laid_by(side))
        to_go = to_go_text(board.rules.to_go(total), _) if board.rules.is_race else ""
        lines.append(" · ".join(filter(None, (f"<b>{name}</b>", facts, to_go))))
    return lines


def sides(
    view: TableView, board: Board, names: Sequence[str], _: Translator, last: int | None = None
) -> Iterator[list[str]]:
    """All that a picture would show of the sides: a paragraph for each."""
    totals = _side_totals(board, names, _)
    for side in sorted(range(len(totals)), key=lambda side: side == last):
        seats = (seat for seat in range(len(names)) if board.side_of(seat) == side)
        players = (_player_line(view, board, seat, names[seat], _) for seat in seats)
        yield [totals[side], *players, *meld_lines(board, side)]


def away_line(view: TableView, names: Sequence[str], _: Translator) -> str:
    away = [name for seat, name in zip(view.seats, names, strict=True) if seat.minded]
    # Translators: the computer stands in for these absent players.
    return _("🤖 is playing for: {names}", names=_.listed(away)) if away else ""


def pile_line(board: Board, audience: Audience) -> Shortenable:
    """The pile and the stock, for a reader with no picture."""
    _ = audience.translator
    # Translators: the stock is the cards to draw, face down. {n} is how many.
    stock = _("Stock: {n}", n=board.stock)
    if not board.pile:
        # Translators: the pile is the discards, face up.
        return Shortenable(" · ".join((_("Pile: empty"), stock)), PILE, stock)
    # Translators: the pile's top card, at the end of a row of its cards.
    top = _("<b>{card}</b> on top", card=FACES[board.pile[-1]])

    def line(under: str) -> str:
        cards = f"{under} {top}".strip()
        return " · ".join((_("Pile: {cards}", cards=cards), stock))

    return Shortenable(line(faces(board.pile[:-1])), PILE, line("…" if board.pile[1:] else ""))


def queue_line(view: TableView, audience: Audience) -> str:
    _, names = audience.translator, seat_names(view.queue[:SHOWN_WAITING], audience)
    more = " …" if view.queue[SHOWN_WAITING:] else ""
    # Translators: those who queue for a seat in the next match.
    return _("⏳ Next to play: {names}", names=", ".join(names) + more) if names else ""
