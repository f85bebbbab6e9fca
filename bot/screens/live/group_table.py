"""The group's live table."""

from bot.screens.callback_data import BackTap, JoinTap, MyHandTap, ProposeTap, ResumeTap, ScoreTap
from bot.screens.live import board as lines
from bot.screens.screen import Audience, Keyboard, Screen, button, compose, in_rows
from bot.screens.text.names import plain_names, seat_names
from bot.screens.text.phrases import clock_text
from bot.table.state import Table
from bot.table.votes import can_skip


def group_table(table: Table, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(table.who, audience)
    heading = _(
        "<b>Hand {n}</b> · first to {target}",
        n=table.hand_number,
        target=table.options.rules.target,
    )
    name, keyboard = names[table.to_act], _keyboard(table, audience)
    if table.hand is None:
        now = lines.hold_line(table, _) or _("✂️ <b>{name}</b> is cutting the pack.", name=name)
        return Screen(compose([heading, now]), keyboard)
    board = table.hand.board
    now = _("▶️ <b>{name}</b> to play", name=name)
    if table.options.clock and table.seats[table.to_act].attended:
        now += f" · ⏱ {clock_text(table.options.clock, _)}"
    if audience.pictures:
        sides = [[heading, *lines.side_totals(board, names), lines.away_line(table, names, _)]]
    else:
        sides = [[heading], *lines.sides(table, board, names, _)]
    text = compose(
        *sides,
        lines.moves_made(board, names, audience),
        [lines.pile_line(board, _), now, lines.hold_line(table, _)],
        limit=lines.limit_for(audience),
    )
    return Screen(text, keyboard, lines.picture(table, audience))


def seat_buttons(table: Table, audience: Audience) -> Keyboard:
    _ = audience.translator
    return [
        [button(_("Take the seat of {name}", name=name), JoinTap(table.id, index))]
        for index, name in enumerate(plain_names(table.who, audience))
        if table.seats[index].open
    ]


def _keyboard(table: Table, audience: Audience) -> Keyboard:
    _ = audience.translator
    rows = [
        [
            button(_("My hand"), MyHandTap(table.id), "primary"),
            button(_("Score"), ScoreTap(table.id, in_place=False)),
        ]
    ]
    more = []
    if table.paused:
        more.append(button(_("Resume"), ResumeTap(table.id), "success"))
    if any(seat.person and seat.presence in ("away", "left") for seat in table.seats):
        more.append(button(_("I'm back"), BackTap(table.id)))
    if any(seat.open for seat in table.seats):
        more.append(button(_("Take a seat"), JoinTap(table.id)))
    if can_skip(table):
        more.append(button(_("Skip turn"), ProposeTap(table.id, "skip", table.turn)))
    return rows + in_rows(more, 2)
