"""A finished hand, turn by turn, with all cards open."""

from collections.abc import Sequence

from bot.i18n.translator import Translator
from bot.screens.callback_data import ReviewTap, StepTap
from bot.screens.coach.position import position
from bot.screens.live.board import MOVES
from bot.screens.pages.sheet import ending_text
from bot.screens.screen import Audience, Button, Screen, Spare, button
from bot.screens.text.names import place, seat_names
from bot.screens.text.phrases import faces
from bot.screens.text.turns import turn_lines
from bot.table.views import FinishedHandView, HandStep, TableView


def step_title(at: int, last: int, _: Translator) -> str:
    return _("Turn {n} of {last}", n=at, last=last) if at else _("The deal")


def step_lines(
    step: HandStep, hand: FinishedHandView, names: Sequence[str], _: Translator
) -> list[Spare]:
    """What that turn did. What came from the stock is no secret any more."""
    told = (line for line in turn_lines(step.course, hand.who, names, _, step.turn))
    lines = [Spare(line.full, MOVES, line.brief) for line in told if line.turn == step.turn]
    if step.drawn:
        lines.append(Spare(_("From the stock: {cards}", cards=faces(step.drawn)), MOVES))
    if step.course.board.over:
        lines.append(Spare(ending := ending_text(hand, names, _), MOVES, ending))
    return lines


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
    return position(
        (view.id, "step", number, step.turn),
        step.course.board,
        step.held,
        max(1, step.turn),
        hand.who,
        [heading, step_lines(step, hand, seat_names(hand.who, audience), _)],
        [moving, [review]] if reviewed else [moving],
        audience,
    )
