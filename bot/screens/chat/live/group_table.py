"""The group's live table."""

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import HistoryTap, JoinTap, MyHandTap, ScoreTap
from bot.screens.chat.commands import command_buttons
from bot.screens.chat.live import board as lines
from bot.screens.chat.names import html_sides, marks_line, seat_names
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    Keyboard,
    Paragraph,
    Screen,
    Shortenable,
    as_html,
    button,
    compose,
    in_rows,
)
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import figure
from bot.screens.wording.status import between_hands, hold_text, progress_text
from bot.table.views import TableView


def group_table(view: TableView, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.who, audience)
    heading = as_html(progress_text(view, _))
    keyboard = _keyboard(view, audience)
    if (board := view.board) is None:
        return Screen(compose([heading, as_html(between_hands(view, audience))]), keyboard)
    now: Paragraph = [
        lines.on_turn_line(view, audience),
        as_html(hold_text(view, _)),
        Shortenable(lines.queue_line(view, audience), lines.DETAIL),
    ]
    if audience.pictures:
        sides = zip(html_sides(names), board.totals, strict=True)
        score = [f"{side}: <b>{figure(total)}</b>" for side, total in sides] * any(board.totals)
        notes = [lines.away_line(view, names, _), marks_line(view.who, audience)]
        text = compose([heading, *score, *notes, *now], limit=CAPTION_LIMIT)
    else:
        news, pile = lines.moves_made(view, audience), lines.pile_line(board, audience)
        text = compose([heading], *lines.sides(view, board, names, _), news, [pile, *now])
    return Screen(text, keyboard, lines.picture(view, board, audience))


def seat_buttons(view: TableView, audience: Audience) -> Keyboard:
    _ = audience.translator
    return [
        # Translators: a button, up to 30 letters. Names cannot be declined.
        [button(_("Take the seat of {name}", name=name), JoinTap(view.id, index))]
        for index, name in enumerate(plain_names(view.who, audience))
        if index in view.seats_on_offer
    ]


def _keyboard(view: TableView, audience: Audience) -> Keyboard:
    _ = audience.translator
    rows = [
        [
            # Translators: a button, up to 11 letters. It sends the cards that I hold.
            button(_("My hand"), MyHandTap(view.id), "primary"),
            # Translators: a button, up to 11 letters. A noun: the match's points.
            button(_("Score"), ScoreTap(view.id, in_place=False)),
        ]
    ]
    if view.public_hand:
        # Translators: a button, up to 11 letters. The moves made in this hand.
        rows[0].insert(1, button(_("History"), HistoryTap(view.id, view.hand_number)))
    more = command_buttons("next_hand", view, _, "success")
    more += command_buttons("resume", view, _, "success")
    absent = (seat.who for seat in view.seats if seat.presence in ("away", "left"))
    # Whoever has no name has been forgotten.
    if any(who in audience.names and who not in audience.departed for who in absent):
        more += command_buttons("back", view, _)
    # Translators: a button, up to 16 letters. It puts me in the queue for a seat at a full table.
    more.append(button(_("Play next") if view.is_full else _("Take a seat"), JoinTap(view.id)))
    more += command_buttons("skip", view, _)
    return rows + in_rows(more, 2)
