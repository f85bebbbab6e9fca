"""Looking back on the live table: a finished hand's turns, each as a frame."""

from collections.abc import Sequence

from bot.rhum.cards import points
from bot.screens.audience import Audience
from bot.screens.mini_app.commands import Button
from bot.screens.mini_app.frame import Frame, Score, Seat, Sheet, frame, melds_on, sides_of
from bot.screens.text.names import plain_names
from bot.screens.text.phrases import in_order
from bot.screens.text.text import as_line, joined
from bot.screens.text.turns import step_lines, step_title
from bot.structs import replace
from bot.table.views import FinishedHandView, HandStep, TableView

FAR = 10_000  # turns: as far as it goes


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
        prompt=(),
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
            as_line(joined(" · ", (line.full for line in step_lines(step, hand, names, _)))),
            (),
        ),
    )
