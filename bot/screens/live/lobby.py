"""The lobby."""

from collections.abc import Sequence
from typing import TypeVar

from bot.computer.levels import LEVELS
from bot.rhum.faults import N_
from bot.screens.callback_data import (
    AddComputerTap,
    DealTap,
    JoinTap,
    LeaveTap,
    LevelTap,
    PartnerTap,
    SetTap,
    SettingsTap,
)
from bot.screens.screen import Audience, Keyboard, Screen, button, compose
from bot.screens.text.house_rules import changed, rule_text
from bot.screens.text.names import plain_names, seat_names, side_names
from bot.screens.text.phrases import clock_text
from bot.table.lobby import SEATS
from bot.table.people import CLOCKS
from bot.table.state import Table

T = TypeVar("T")
_LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}


def after(value: T, values: Sequence[T]) -> T:
    """The next value, for a button that goes round them."""
    return values[(values.index(value) + 1) % len(values)]


def lobby(table: Table, audience: Audience) -> Screen:
    _, options, names = audience.translator, table.options, seat_names(table.who, audience)
    seats = [
        f"{i}. {name}" + ("" if seat.person else f" ({_(_LEVELS[seat.level])})")
        for i, (seat, name) in enumerate(zip(table.seats, names, strict=True), 1)
    ]
    if len(names) == SEATS:
        state = _(
            "{first} against {second}",
            **dict(zip(("first", "second"), side_names(names), strict=True)),
        )
    elif len(names) == 3:
        state = _("Three play each for themselves. A fourth makes it two against two.")
    else:
        state = _("Three or four can play. Tap Join, or fill the seats with computers.")
    rules = [
        rule_text(options.rules, name, _) for name in changed(options.rules) if name != "target"
    ]
    rules += [] if options.ideas else [_("Ideas and Lay all are off")]
    title = _("🃏 <b>Practice match</b>") if table.practice else _("🃏 <b>Rhum: who is in?</b>")
    summary = f"{rule_text(options.rules, 'target', _)} · ⏱ {clock_text(options.clock, _)}"
    text = compose([title], seats, [state], [summary, *(f"• {rule}" for rule in rules)])
    return Screen(text, _keyboard(table, audience), loud=not table.practice)


def _keyboard(table: Table, audience: Audience) -> Keyboard:
    _, options, rows = audience.translator, table.options, []
    if not table.practice:
        rows.append(
            [
                button(_("Join"), JoinTap(table.id), "success"),
                button(_("Leave"), LeaveTap(table.id)),
            ]
        )
    for seat, name in zip(table.seats, plain_names(table.who, audience), strict=True):
        if seat.person is None:
            level = LevelTap(table.id, seat.who, after(seat.level, LEVELS))
            rows.append(
                [
                    button(f"{name}: {_(_LEVELS[seat.level])} ↻", level),
                    button(_("Remove"), LevelTap(table.id, seat.who, None)),
                ]
            )
    if len(table.seats) < SEATS:
        seating = button(_("Add computer"), AddComputerTap(table.id))
    else:
        seating = button(_("Partners ↻"), PartnerTap(table.id, table.who[1]))
    rows.append([seating, button(_("Settings"), SettingsTap("", in_place=False))])
    short = options.rules.target == 2000
    length = _("Short match: 1000") if short else _("Full match: 2000")
    clock = SetTap("clock", str(after(options.clock, list(CLOCKS))))
    rows.append([button(length, SetTap("target", "1000" if short else "2000"))])
    if not table.practice:
        rows[-1].append(button(f"⏱ {clock_text(options.clock, _)} ↻", clock))
    if len(table.seats) < 3:
        rows.append([button(_("Play now with computers"), DealTap(table.id, fill=True))])
    rows.append([button(_("Deal"), DealTap(table.id), "primary" if len(table.seats) > 2 else None)])
    return rows
