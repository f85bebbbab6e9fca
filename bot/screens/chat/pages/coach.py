"""Looking back on a finished hand: a player's review of it, and its turns with all cards open."""

from collections.abc import Hashable, Sequence

from bot.computer.review import Review
from bot.rhum.cards import Cards
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import RerunTap, RetryTap, ReviewTap, StepTap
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
from bot.screens.pictures import Scene, draw_rows, draw_table
from bot.screens.wording.card_rows import rows_text
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import faces, in_order
from bot.screens.wording.review import pages
from bot.screens.wording.text import Bold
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
    view: TableView, number: int, who: Sequence[Who], review: Review, at: int, audience: Audience
) -> Screen:
    """A page of a review. Page 0 has the best move, and each other one a lesson."""
    _, photo = audience.translator, audience.pictures
    every = pages(review, plain_names(who, audience), _)
    at = min(at, len(every) - 1)
    page = every[at]

    def to(label: str, n: int) -> Button:
        return button(label, ReviewTap(view.id, number, n, photo))

    neighbours = ((_("« Back"), at - 1), (_("Next »"), at + 1))
    moving = [to(label, n) for label, n in neighbours if 0 <= n < len(every)]
    again = (
        # Translators: a button that puts the reader back in this position, to find the move.
        button(_("🎯 Try it"), RetryTap(view.id, number, at), "primary")
        if at
        else button(_("🔁 Play this deal again"), RerunTap(view.id, number))
    )
    steps = button(_("⏯ Step through"), StepTap(view.id, number, page.turn, photo))
    keyboard = [row for row in (moving, [again], [steps]) if row]
    title = _("🎓 <b>Review of hand {n}</b>", n=view.called(number))
    title += f" · {at + 1}/{len(every)}" if at else f" · {place(view, audience)}"
    lesson = [as_html((Bold((page.title,)),)) if page.title else "", as_html(page.text)]
    if not (photo and page.rows):
        cards = as_html(rows_text(page.rows))
        return Screen(compose([title], lesson, [cards], [as_html(page.note)]), keyboard)
    text = compose([title], lesson, [as_html(page.note)], limit=CAPTION_LIMIT)
    return Screen(text, keyboard, Picture(page.rows, lambda: draw_rows(page.rows)))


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
    # Translators: a button that goes from the deal to the hand's last turn.
    last_turn = _("« The end")
    # Translators: a button that goes from the hand's last turn to the cards as they were dealt.
    first_turn = _("The deal »")
    back = _("« Back") if step.turn else last_turn
    on = _("Next »") if step.turn < last else first_turn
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
