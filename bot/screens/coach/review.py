"""A player's own review: a summary, and a page for each moment that mattered."""

from bot.computer.review import Review
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.callback_data import RerunTap, ReviewTap, StepTap
from bot.screens.coach.position import position
from bot.screens.live.names import place
from bot.screens.screen import Screen, as_html, button
from bot.screens.text.names import plain_names
from bot.screens.text.review import moment_text, summary_text
from bot.table.views import FinishedHandView, TableView


def review_page(
    view: TableView,
    number: int,
    hand: FinishedHandView,
    review: Review,
    dealt: Board,
    page: int,
    audience: Audience,
) -> Screen:
    """Page 0 is the summary, over the cards as they were dealt."""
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
