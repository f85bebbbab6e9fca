"""A finished hand, turn by turn, with all cards open."""

from collections.abc import Sequence

from bot.screens.audience import Audience
from bot.screens.callback_data import ReviewTap, StepTap
from bot.screens.coach.position import position
from bot.screens.live.board import MOVES
from bot.screens.live.names import place
from bot.screens.screen import Button, Screen, Spare, as_html, button
from bot.screens.text.names import plain_names
from bot.screens.text.turns import step_lines, step_title
from bot.table.views import FinishedHandView, HandStep, TableView


def step_page(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    steps: Sequence[HandStep],
    at: int,
    reviewed: bool,
    audience: Audience,
) -> Screen:
    """`reviewed`: the reader played this hand, and so has a review to go back to."""
    _, last = audience.translator, len(steps) - 1
    step = steps[min(at, last)]
    title = _("⏯ <b>Hand {n}</b>", n=view.called(number)) + f" · {place(view, audience)}"

    def to(label: str, turn: int) -> Button:
        return button(label, StepTap(view.id, number, turn % len(steps), audience.pictures))

    # Both on every page, so that Next stays under the thumb. At either end it goes round.
    back = _("« Back") if step.turn else _("« The end")
    on = _("Next »") if step.turn < last else _("The deal »")
    moving = [to(back, step.turn - 1), to(on, step.turn + 1)]
    review = button(_("🎓 Review"), ReviewTap(view.id, number, 0, audience.pictures))
    heading = [title, f"<b>{step_title(step.turn, last, _)}</b>"]
    told = step_lines(step, hand, plain_names(hand.who, audience), _)
    return position(
        (view.id, "step", number, step.turn),
        step.course.board,
        step.held,
        max(1, step.turn),
        hand.who,
        [heading, [Spare(as_html(line.full), MOVES, as_html(line.brief)) for line in told]],
        [moving, [review]] if reviewed else [moving],
        audience,
    )
