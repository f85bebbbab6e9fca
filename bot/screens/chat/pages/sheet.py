"""The pages of one hand: its score sheet, with the table as it was left, and its history."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.i18n.translator import Translator
from bot.rhum.cards import points
from bot.rhum.rules import BIG_OPENING
from bot.rhum.view import Board, side_of
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import CancelTap, HistoryTap, ReviewTap, ScoreTap, StepTap
from bot.screens.chat.grid import WIDE, column_widths, grid, grid_names
from bot.screens.chat.live.board import DETAIL, meld_lines
from bot.screens.chat.names import html_sides, marks_line, place, seal_link, seat_names
from bot.screens.chat.pages.scores import HANDS_A_PAGE
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    Paragraph,
    Picture,
    Screen,
    Shortenable,
    as_html,
    button,
    compose,
)
from bot.screens.pictures import Scene, draw_table
from bot.screens.wording.feats import new_feats
from bot.screens.wording.names import minded_names, plain_names
from bot.screens.wording.phrases import faces, figure, in_order, signed
from bot.screens.wording.status import ending_text
from bot.screens.wording.turns import turn_lines
from bot.structs import replace
from bot.table.events import HandScored
from bot.table.views import FinishedHandView, TableView


def sheet(
    notice: HandScored, view: TableView, hand: FinishedHandView, audience: Audience
) -> Screen:
    _, public_hand = audience.translator, hand.public_hand
    names = minded_names(seat_names(hand.who, audience), hand.minded)
    # From /score the sheet takes the place of a text, which cannot be turned back from a picture.
    audience = audience._replace(
        pictures=audience.pictures and bool(public_hand) and not notice.browsing
    )
    # Translators: the title of a deal's score sheet.
    title = _("📋 <b>Hand {n}</b>", n=view.called(notice.hand))
    title += f" · {place(view, audience)}" if audience.private else ""
    ending: list[str | Shortenable] = [title, ending_text(hand, names, _)]
    melds, picture = [], None
    if public_hand:
        since, players = public_hand.board.turn, plain_names(hand.who, audience)
        *_before, last = turn_lines(public_hand, hand.who, players, _, since)
        ending.append(as_html(last.terse if audience.pictures else last.full))
        if audience.pictures:
            picture = _picture(notice, view, hand, public_hand.board, audience)
            ending.append(Shortenable(marks_line(hand.who, audience), DETAIL))
        else:
            melds = list(melds_by_side(public_hand.board, names))
    # In private, the cutter is given the seal.
    sealed = notice.next_seal and (view.kind.chatless or not audience.private)
    label = _("Seal of hand {n}", n=notice.hand + 1)
    seal = seal_link(notice.next_seal, label, view, audience) if sealed else ""
    parts: list[Paragraph] = [
        ending,
        *melds,
        [_columns(hand, audience), *([] if picture else _cards_left(hand, names, _))],
        [Shortenable(as_html(line), DETAIL + 1) for line in new_feats(hand, audience)],
        [*_totals(notice, view, hand, names, _), seal],
    ]
    text = compose(chain(*parts), limit=CAPTION_LIMIT) if picture else compose(*parts)
    row = [button(_("History"), HistoryTap(view.id, notice.hand))] if public_hand else []
    if notice.browsing:
        row.insert(0, button(_("« Back"), ScoreTap(view.id, (notice.hand - 1) // HANDS_A_PAGE)))
    looking_back = [
        button(_("🎓 Review"), ReviewTap(view.id, notice.hand)),
        # Translators: a button, up to 16 letters. Replay the hand, turn by turn.
        button(_("⏯ Step through"), StepTap(view.id, notice.hand)),
    ]
    rows = [looking_back if public_hand and not view.kind.guided else [], row]
    return Screen(text, [row for row in rows if row], picture)


def _picture(
    notice: HandScored, view: TableView, hand: FinishedHandView, board: Board, audience: Audience
) -> Picture:
    names = plain_names(hand.who, audience)
    caught = tuple(in_order(left, "suit") for left in hand.sheet.left)
    scene = Scene(
        board if view.is_compared else replace(board, totals=hand.totals), names, board.turn, caught
    )
    return Picture((notice.table, "end", notice.hand, names), lambda: draw_table(scene))


def melds_by_side(board: Board, names: Sequence[str]) -> Iterator[list[str]]:
    for side, name in enumerate(html_sides(names)):
        if lines := list(meld_lines(board, side)):
            yield [f"<b>{name}</b>", *lines]


def _columns(hand: FinishedHandView, audience: Audience) -> str:
    _, result = audience.translator, hand.sheet
    rows = [
        [
            # Translators: a column, at most 5 letters: the points put on the table.
            _.pgettext("column", "laid"),
            # Translators: a column, at most 5 letters: the points of the cards still held.
            _.pgettext("column", "left"),
            # Translators: a column, at most 5 letters: the points for closing.
            _.pgettext("column", "bonus"),
            "=",
        ]
    ]
    for seat, score in enumerate(result.scores):
        parts = (result.laid[seat], -points(result.left[seat]), result.bonus_of(seat))
        # The sum has a sign, or "30 430" is one number wherever a space parts the thousands.
        rows.append([*(figure(part) if part else "·" for part in parts), signed(score)])
    room = WIDE - sum(column + 1 for column in column_widths(rows))
    names = ["", *grid_names(hand.who, audience, room)]
    return grid([[name, *row] for name, row in zip(names, rows, strict=True)])


def _cards_left(hand: FinishedHandView, names: Sequence[str], _: Translator) -> Iterator[str]:
    for name, left in zip(names, hand.sheet.left, strict=True):
        if left:
            # Translators: guess no gender: use the present tense, or a label.
            yield _("{name} was left with {cards}", name=name, cards=faces(in_order(left, "suit")))


def _totals(
    notice: HandScored, view: TableView, hand: FinishedHandView, names: Sequence[str], _: Translator
) -> Iterator[str]:
    if view.is_compared:
        return  # its points go to no total
    for side, (name, total) in enumerate(zip(html_sides(names), hand.totals, strict=True)):
        own = (s for seat, s in enumerate(hand.sheet.scores) if side_of(seat, len(names)) == side)
        # Translators: {gain} is a side's points in this hand, like +120.
        line = _(
            "{name}: {gain}, total <b>{total}</b>",
            name=name,
            gain=signed(sum(own)),
            total=figure(total),
        )
        big_opening = notice.next_seal and total >= view.options.rules.big_opening_from
        yield f"{line} · " + _("opens with {n}", n=BIG_OPENING) if big_opening else line


LINES_A_PAGE = 24  # so many fit in a message even if they lay the whole pack


def history(
    number: int,
    page: int | None,
    view: TableView,
    hand: FinishedHandView | None,
    audience: Audience,
) -> Screen:
    """A page of the history of a finished hand, or else of the one in play."""
    _, public_hand, who = audience.translator, (hand or view).public_hand, (hand or view).who
    title = _("📜 <b>History of hand {n}</b>", n=view.called(number))
    title += f" · {place(view, audience)}" if audience.private else ""
    # Translators: a button, up to 11 letters.
    names, close = plain_names(who, audience), [button(_("Hide"), CancelTap())]
    lines = list(turn_lines(public_hand, who, names, _)) if public_hand else []
    if not lines:
        return Screen(compose([title, _("There are no moves to show.")]), [close])
    last = (len(lines) - 1) // LINES_A_PAGE
    page = last if page is None else min(page, last)
    shown = lines[page * LINES_A_PAGE : (page + 1) * LINES_A_PAGE]
    closed = hand and hand.sheet.closer is not None and page == last
    # A blank line parts the rounds.
    rounds: dict[int, list[str]] = {}
    for line in shown:
        rounds.setdefault(max(0, line.turn - 1) // len(who), []).append(as_html(line.full))
    # Translators: under the last move of a hand.
    ending = _("🏁 That closed the hand.") if closed else ""
    paging = [button(_("« Earlier"), HistoryTap(view.id, number, page - 1))] if page else []
    paging += [button(_("Later »"), HistoryTap(view.id, number, page + 1))] if page < last else []
    return Screen(
        compose([title], *rounds.values(), [ending]), [*([paging] if paging else []), close]
    )
