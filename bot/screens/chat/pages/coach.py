"""Looking back on a finished hand: a player's review of it, and its turns with all cards open."""

from collections.abc import Hashable, Sequence

from bot.computer.review import Review
from bot.rhum.cards import Cards
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import RerunTap, ReviewTap, StepTap
from bot.screens.chat.live.board import DETAIL, MOVES, pile_line
from bot.screens.chat.names import marks_line, place, seat_names
from bot.screens.chat.pages.sheet import melds_by_side
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    Button,
    Keyboard,
    Paragraph,
    Picture,
    Screen,
    Shortenable,
    as_html,
    button,
    compose,
)
from bot.screens.pictures import Scene, draw_table
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import faces, in_order
from bot.screens.wording.review import moment_text, summary_text
from bot.screens.wording.turns import step_lines, step_title
from bot.table.people import Who
from bot.table.views import FinishedHandView, HandStep, TableView


def position(
    key: Hashable,
    board: Board,
    held: Sequence[Cards],
    since: int,
    who: Sequence[Who],
    words: Sequence[Paragraph],
    keyboard: Keyboard,
    audience: Audience,
) -> Screen:
    """`held` is by seat, and empty for a hand that stays closed. `since` marks the new cards."""
    held = tuple(in_order(cards, "suit") for cards in held)
    if audience.pictures:
        drawn = plain_names(who, audience)
        scene, marks = (
            Scene(board, drawn, since, held),
            Shortenable(marks_line(who, audience), DETAIL),
        )
        picture = Picture((key, drawn), lambda: draw_table(scene))
        return Screen(compose(*words, [marks], limit=CAPTION_LIMIT), keyboard, picture)
    names = seat_names(who, audience)
    hands = [f"🖐 {name}: {faces(cards)}" for name, cards in zip(names, held, strict=True) if cards]
    table: list[Paragraph] = [*melds_by_side(board, names), [pile_line(board, audience)], hands]
    return Screen(compose(words[0], *table, *words[1:]), keyboard)


def review_page(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    review: Review,
    dealt: Board,
    page: int,
    audience: Audience,
) -> Screen:
    """A page of a review. Page 0 is the summary, over the cards as they were dealt."""
    _, photo = audience.translator, audience.pictures
    page = min(page, len(review.moments))
    if page:
        moment = review.moments[page - 1]
        board, cards, turn = moment.view.board, moment.view.cards, moment.turn
        text = moment_text(moment, plain_names(hand.who, audience), _)
    else:
        board, cards, turn, text = dealt, review.deal.cards, 0, summary_text(review, _)
    labels = [_("Summary"), *(_("Turn {n}", n=moment.turn) for moment in review.moments)]
    pages = [
        button(label, ReviewTap(view.id, number, n, photo), "primary" if n == page else None)
        for n, label in enumerate(labels if review.moments else ())
    ]
    more = [
        [button(_("⏯ Step through"), StepTap(view.id, number, turn, photo))],
        [button(_("🔁 Play this deal again"), RerunTap(view.id, number))],
    ]
    title = _("🎓 <b>Review of hand {n}</b>", n=view.called(number)) + f" · {place(view, audience)}"
    return position(
        (view.id, "review", number, review.seat, len(board.log)),
        board,
        [cards if seat == review.seat else () for seat in range(len(hand.who))],
        max(1, turn - len(hand.who) + 1),
        hand.who,
        [[title], [as_html(text)]],
        [pages, *more] if pages else more,
        audience,
    )


def step_page(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    steps: Sequence[HandStep],
    at: int,
    reviewed: bool,
    audience: Audience,
) -> Screen:
    """One turn of a finished hand. `reviewed`: the reader played it, and so has a review."""
    _, last = audience.translator, len(steps) - 1
    step = steps[min(at, last)]
    title = _("⏯ <b>Hand {n}</b>", n=view.called(number)) + f" · {place(view, audience)}"

    def to(label: str, turn: int) -> Button:
        return button(label, StepTap(view.id, number, turn % len(steps), audience.pictures))

    # Back and Next are on every page, so that Next stays under the thumb. They wrap at the ends.
    back = _("« Back") if step.turn else _("« The end")
    on = _("Next »") if step.turn < last else _("The deal »")
    moving = [to(back, step.turn - 1), to(on, step.turn + 1)]
    review = button(_("🎓 Review"), ReviewTap(view.id, number, 0, audience.pictures))
    heading = [title, f"<b>{step_title(step.turn, last, _)}</b>"]
    told = step_lines(step, hand, plain_names(hand.who, audience), _)
    return position(
        (view.id, "step", number, step.turn),
        step.public_hand.board,
        step.held,
        max(1, step.turn),
        hand.who,
        [heading, [Shortenable(as_html(line.full), MOVES, as_html(line.brief)) for line in told]],
        [moving, [review]] if reviewed else [moving],
        audience,
    )
