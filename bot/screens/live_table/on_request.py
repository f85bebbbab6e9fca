"""What the page shows only when asked: the rules, and a hand's history, review and replay."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.computer.review import Review
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.screens.audience import Audience
from bot.screens.live_table.controls import Button
from bot.screens.live_table.frame import Frame, Seat, frame, melds_on, sides_of
from bot.screens.live_table.playback import recent_cut, recent_moves
from bot.screens.live_table.sheet import Score, Sheet
from bot.screens.wording.card_rows import CardRow
from bot.screens.wording.names import plain_names
from bot.screens.wording.review import pages
from bot.screens.wording.rules import rule_sections
from bot.screens.wording.text import Line, as_line, joined
from bot.screens.wording.turns import step_lines, step_title, turn_lines
from bot.structs import replace
from bot.table.views import FinishedHandView, HandStep, TableView

Topic = Literal["history", "rules"]


class Section(Struct, frozen=True):
    title: str
    text: Line


class ReviewPage(Struct, frozen=True):
    title: str
    text: Line
    rows: tuple[CardRow, ...]
    note: Line
    turn: int  # at which to step into the hand


def history(hand: TableView | FinishedHandView, audience: Audience) -> tuple[Line, ...]:
    _, names = audience.translator, plain_names(hand.who, audience)
    if hand.public_hand is None:
        return ((_("There are no moves to show."),),)
    return tuple(as_line(line.full) for line in turn_lines(hand.public_hand, hand.who, names, _))


def rules(view: TableView, audience: Audience) -> tuple[Section, ...]:
    sections = rule_sections(view.options.rules, audience.translator)
    return tuple(Section(title, as_line(text)) for title, text in sections)


def review(review: Review, hand: FinishedHandView, audience: Audience) -> tuple[ReviewPage, ...]:
    return tuple(
        ReviewPage(page.title, as_line(page.text), page.rows, as_line(page.note), page.turn)
        for page in pages(review, plain_names(hand.who, audience), audience.translator)
    )


def step_frame(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    steps: Sequence[HandStep],
    at: int,
    audience: Audience,
) -> Frame:
    """A turn of a replay, with all cards open in the sheet. The page moves through it itself."""
    _, names, last = audience.translator, plain_names(hand.who, audience), len(steps) - 1
    step = steps[min(at, last)]
    board = step.public_hand.board
    bonus = hand.sheet.bonus if board.over else 0
    closer = hand.sheet.closer if board.over else None
    scores = (
        Score.of(name, board.seats[seat].laid, step.held[seat], bonus if seat == closer else 0)
        for seat, name in enumerate(names)
    )
    sides = (
        replace(side, total=total, to_go=board.rules.to_go(total), hands=side.hands[: number - 1])
        for side, total in zip(sides_of(view, board, names), board.totals, strict=True)
    )
    return replace(
        frame(replace(view, own_turn=None, cards=(), ballots=()), None, "suit", audience),
        phase="replay",
        role="watching" if view.seat is None else "onlooker",
        hand=number,
        turn=step.turn,
        to_act=None if board.over else board.to_play,
        last_turn=last,
        dealer=(view.first_dealer + number - 1) % len(names),
        dealer_draw=(),
        interval=False,
        cut=recent_cut(step.public_hand),
        played=len(board.log),
        moves=recent_moves(board),
        deadline=None,
        seats=tuple(
            Seat.of(hand.who[seat], name, board.side_of(seat), len(step.held[seat]))
            for seat, name in enumerate(names)
        ),
        sides=tuple(sides),
        melds=melds_on(board, board, None, since=step.turn),
        pile=board.pile,
        stock=board.stock,
        shown=board.shown,
        drawn=False,
        prompt=(),
        news=(),
        brief_news=(),
        # Translators: a button, up to 10 letters. It shuts a panel. Not the game's word for
        # closing a hand.
        commands=(Button("close", _("Close"), 0),),
        menu=(),
        seats_to_take=(),
        sheet=Sheet(
            hand=number,
            ending=step_title(step.turn, last, _),
            closer=closer,
            in_hand=bonus == CLOSE_IN_HAND_BONUS,
            scores=tuple(scores),
            gains=(),
            remarks=(),
            note=as_line(joined(" · ", (line.full for line in step_lines(step, hand, names, _)))),
            comparison=(),
            feats=(),
        ),
        result=None,
    )
