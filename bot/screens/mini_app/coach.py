"""Looking back on the live table: a finished hand's steps as frames, and its review."""

from collections.abc import Sequence

from msgspec import Struct

from bot.computer.review import Review
from bot.rhum.cards import points
from bot.screens.coach.steps import step_lines, step_title
from bot.screens.mini_app.commands import Button
from bot.screens.mini_app.frame import Frame, Score, Seat, Sheet, frame, melds_on, sides_of
from bot.screens.screen import Audience, plain
from bot.screens.text.names import plain_names, seat_names
from bot.screens.text.phrases import in_order
from bot.screens.text.review import moment_text, summary_text
from bot.structs import replace
from bot.table.views import FinishedHandView, HandStep, TableView

FAR = 10_000  # turns: as far as it goes


class Section(Struct, frozen=True):
    text: str
    turn: int | None = None  # at which to step in


def sections(review: Review, hand: FinishedHandView, audience: Audience) -> tuple[Section, ...]:
    _, names = audience.translator, seat_names(hand.who, audience)
    moments = (Section(plain(moment_text(m, names, _)), m.turn) for m in review.moments)
    return (Section(plain(summary_text(review, _))), *moments)


def step_frame(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    steps: Sequence[HandStep],
    at: int,
    audience: Audience,
) -> Frame:
    """Every seat's cards lie open where the score sheet would. Its commands are the page's own."""
    _, names, last = audience.translator, plain_names(hand.who, audience), len(steps) - 1
    step = steps[min(at, last)]
    board = step.course.board
    hands = (
        Score(name, "", -points(cards), in_order(cards, "suit"))
        for name, cards in zip(names, step.held, strict=True)
    )
    totals = zip(sides_of(view, board, names), board.totals, strict=True)
    return replace(
        frame(replace(view, own_turn=None, cards=(), ballots=()), None, "suit", audience),
        phase="replay",
        role="watching" if view.role == "watching" else "onlooker",
        hand=number,
        turn=step.turn,
        to_act=None if board.over else board.to_play,
        deadline=None,
        seats=tuple(
            Seat(name, board.side_of(seat), len(step.held[seat]), "")
            for seat, name in enumerate(names)
        ),
        sides=tuple(replace(side, total=total) for side, total in totals),
        melds=melds_on(board, board, None, since=step.turn),
        pile=board.pile,
        stock=board.stock,
        shown=board.shown,
        drawn=False,
        prompt="",
        news=(),
        brief_news=(),
        commands=(
            Button("step", _("Start"), -FAR),
            Button("step", _("« Back"), -1),
            Button("step", _("Next »"), 1),
            Button("close", _("Close"), 0),
        ),
        menu=(),
        sheet=Sheet(
            number,
            step_title(step.turn, last, _),
            tuple(hands),
            " · ".join(line.text for line in step_lines(step, hand, names, _)),
        ),
    )
