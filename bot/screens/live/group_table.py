"""The group's live table."""

from bot.screens.callback_data import BackTap, JoinTap, MyHandTap, ProposeTap, ResumeTap, ScoreTap
from bot.screens.live import board as lines
from bot.screens.screen import Audience, Keyboard, Screen, button, compose, in_rows
from bot.screens.text.names import marks_line, plain_names, seat_names
from bot.screens.text.phrases import clock_text
from bot.table.views import TableView


def group_table(view: TableView, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.who, audience)
    heading = _(
        "<b>Hand {n}</b> · first to {target}",
        n=view.hand_number,
        target=view.options.rules.target,
    )
    name, keyboard = names[view.to_act], _keyboard(view, audience)
    if (board := view.board) is None:
        now = lines.hold_line(view, _) or _("✂️ <b>{name}</b> is cutting the pack.", name=name)
        return Screen(compose([heading, now]), keyboard)
    now = _("▶️ <b>{name}</b> to play", name=name)
    if view.options.clock and view.seats[view.to_act].attended:
        now += f" · ⏱ {clock_text(view.options.clock, _)}"
    if audience.pictures:
        sides = [[heading, *lines.side_totals(board, names), lines.away_line(view, names, _)]]
        sides[0].append(marks_line(view.who, audience))
    else:
        sides = [[heading], *lines.sides(view, board, names, _)]
    text = compose(
        *sides,
        lines.moves_made(view, board, audience),
        [lines.pile_line(board, _), now, lines.hold_line(view, _)],
        limit=lines.limit_for(audience),
    )
    return Screen(text, keyboard, lines.picture(view, board, audience))


def seat_buttons(view: TableView, audience: Audience) -> Keyboard:
    _ = audience.translator
    return [
        [button(_("Take the seat of {name}", name=name), JoinTap(view.id, index))]
        for index, name in enumerate(plain_names(view.who, audience))
        if index in view.seats_on_offer
    ]


def _keyboard(view: TableView, audience: Audience) -> Keyboard:
    _ = audience.translator
    rows = [
        [
            button(_("My hand"), MyHandTap(view.id), "primary"),
            button(_("Score"), ScoreTap(view.id, in_place=False)),
        ]
    ]
    more = []
    if view.paused:
        more.append(button(_("Resume"), ResumeTap(view.id), "success"))
    absent = (seat.who for seat in view.seats if seat.presence in ("away", "left"))
    # Whoever has no name has been forgotten.
    if any(who in audience.names and who not in audience.departed for who in absent):
        more.append(button(_("I'm back"), BackTap(view.id)))
    if view.seats_on_offer:
        more.append(button(_("Take a seat"), JoinTap(view.id)))
    if view.can_skip:
        more.append(button(_("Skip turn"), ProposeTap(view.id, "skip", view.turn)))
    return rows + in_rows(more, 2)
