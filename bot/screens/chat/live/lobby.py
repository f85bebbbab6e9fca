"""The lobby. It shows the few buttons that start a game, and More unfolds the rest."""

from collections.abc import Sequence
from typing import TypeVar

from bot.computer.levels import LEVELS
from bot.rhum.faults import N_
from bot.rhum.rules import STYLES
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    AddComputerTap,
    CircleTap,
    JoinTap,
    LevelTap,
    PartnerTap,
    SetTap,
    SettingsTap,
    Tap,
    UnfoldTap,
)
from bot.screens.chat.commands import command_buttons
from bot.screens.chat.live.board import queue_line
from bot.screens.chat.names import html_sides, place, seat_names
from bot.screens.chat.screen import (
    Button,
    Keyboard,
    Screen,
    button,
    compose,
    escape,
    link_button,
)
from bot.screens.links import share_link
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import LEVEL_NAMES, clock_text, quiet_text, turn_time_text
from bot.screens.wording.rules import changed, rule_text
from bot.table.people import CLOCKS
from bot.table.views import SEATS, TableView

T = TypeVar("T")
_STYLES = {
    "classic": (
        # Translators: a style of play, on a button of up to 14 letters.
        N_("Classic"),
        # Translators: follows "Classic: ".
        N_("quick hands. Any three of a rank make a set."),
    ),
    "tactical": (
        # Translators: a style of play, on a button of up to 14 letters.
        N_("Tactical"),
        # Translators: follows "Tactical: ".
        N_("longer hands. A new set has no suit twice."),
    ),
}


def choice(text: str, chosen: bool, tap: Tap) -> Button:
    return button(f"✓ {text}" if chosen else text, tap, "primary" if chosen else None)


def after(value: T, values: Sequence[T]) -> T:
    """The next value, for a button that goes round them."""
    return values[(values.index(value) + 1) % len(values)]


def invitation(audience: Audience) -> str:
    _ = audience.translator
    return _("Whoever opens this link joins you:") + "\n" + escape(audience.circle_link)


def lobby_screen(view: TableView, audience: Audience) -> Screen:
    _, options, names = audience.translator, view.options, seat_names(view.who, audience)
    seats = [
        f"{i}. {name}" + ("" if seat.person else f" ({_(LEVEL_NAMES[seat.level])})")
        for i, (seat, name) in enumerate(zip(view.seats, names, strict=True), 1)
    ]
    if len(names) == SEATS:
        # Translators: each is a pair, "Anna & Carla". Names cannot be declined.
        state = _(
            "{first} against {second}",
            **dict(zip(("first", "second"), html_sides(names), strict=True)),
        )
    elif len(names) == 3:
        state = _("Three play each for themselves. A fourth makes it two against two.")
    elif len(names) == 2:
        state = _("Two can play head to head, and there is room for two more.")
    elif view.kind.chatless or audience.live_table:
        state = _("Two to four can play. Computers can fill the empty seats.")
    else:
        # Translators: Join is the button's label.
        state = _("Tap Join to play. Computers can fill the empty seats.")
    said = ("target", "sets") if options.rules.style else ("target",)
    rules = [rule_text(options.rules, n, _) for n in changed(options.rules) if n not in said]
    styles = [
        ("✓ " if style == options.rules.style else "") + f"<b>{_(name)}</b>: {_(line)}"
        for style, (name, line) in _STYLES.items()
        if view.unfolded or style == options.rules.style != "classic"
    ]
    # Translators: Ideas and Lay all are the labels of two buttons.
    rules += [] if options.ideas else [_("Ideas and Lay all are off")]
    rules += [quiet_text(options, _)] if options.quiet else []
    title = _("🃏 <b>Practice match</b>") if view.kind.solo else _("🃏 <b>Rhum: who is in?</b>")
    title = f"🃏 <b>{place(view, audience)}</b>" if view.kind.chatless else title
    summary = rule_text(options.rules, "target", _)
    if options.clock or not view.kind.solo:
        summary += f" · ⏱ {turn_time_text(options.clock, _)}"
    link = invitation(audience) if audience.circle_link else ""
    text = compose(
        [title, *seats],
        [state, queue_line(view, audience)],
        [link],
        styles,
        [summary, *(f"• {rule}" for rule in rules)],
    )
    return Screen(text, _keyboard(view, audience), loud=not view.kind.solo)


def _keyboard(view: TableView, audience: Audience) -> Keyboard:
    """Five buttons at most until it is unfolded: the live table's makes six."""
    _ = audience.translator
    fold = button(
        # Translators: a button, up to 14 letters. This and "More …" fold and unfold the lobby's
        # options.
        _("« Less") if view.unfolded else _("More …"),
        UnfoldTap(view.id, not view.unfolded),
    )
    last = [fold, *command_buttons("deal", view, _, "primary")]
    if view.unfolded:
        return [*_options(view, audience), last]
    quick = [*command_buttons("one_hand", view, _), *command_buttons("to_500", view, _)]
    return [row for row in (_company(view, audience), quick, last) if row]


def _company(view: TableView, audience: Audience) -> list[Button]:
    """The button that says who else plays."""
    _ = audience.translator
    if view.kind.solo:
        return command_buttons("head_to_head", view, _)
    if audience.circle_link:
        # Translators: a button, up to 28 letters.
        return [link_button(_("Invite a friend"), share_link(audience.circle_link))]
    join = _("Join")
    if audience.live_table and not view.unfolded:  # unfolded, it shares a row
        # Translators: a button, up to 28 letters, under "Sit at the table". It seats the reader and
        # opens no page.
        join = _("Join and play in the chat")
    return [button(_("Play next") if view.is_full else join, JoinTap(view.id), "success")]


def _options(view: TableView, audience: Audience) -> Keyboard:
    """Rows that come and go are at the top, so that those below stay under the thumb."""
    _, options, rows = audience.translator, view.options, []
    for seat, name in zip(view.seats, plain_names(view.who, audience), strict=True):
        if seat.person is None:
            level = LevelTap(view.id, seat.who, after(seat.level, LEVELS))
            rows.append(
                [
                    button(f"{name}: {_(LEVEL_NAMES[seat.level])} ↻", level),
                    # Translators: a button, up to 14 letters. It takes a computer player out of
                    # the lobby.
                    button(_("Remove"), LevelTap(view.id, seat.who, None)),
                ]
            )
    # Translators: a button, up to 14 letters. It opens the page of a circle: friends who play with
    # no group.
    circle = [button(_("Circle"), CircleTap("new"))] if audience.circle_link else []
    if company := [*_company(view, audience), *circle, *command_buttons("leave", view, _)]:
        rows.append(company)
    if len(view.seats) < SEATS:
        # Translators: a button, up to 16 letters.
        seating = button(_("Add computer"), AddComputerTap(view.id))
    else:
        # Translators: a button, up to 16 letters. It changes who plays with whom.
        seating = button(_("Partners ↻"), PartnerTap(view.id, view.who[1]))
    # Translators: a button, up to 16 letters.
    rows.append([seating, button(_("Settings"), SettingsTap("", in_place=False))])
    rows.append(
        [
            choice(_(name), style == options.rules.style, SetTap("sets", STYLES[style]))
            for style, (name, _line) in _STYLES.items()
        ]
    )
    short = options.rules.target == 2000
    # Translators: a button, up to 16 letters. This and the next set the points that win the match.
    length = _("Shorten to 1000") if short else _("Lengthen to 2000")
    clock = SetTap("clock", str(after(options.clock, list(CLOCKS))))
    rows.append([button(length, SetTap("target", "1000" if short else "2000"))])
    if not view.kind.solo:
        rows[-1].append(button(f"⏱ {clock_text(options.clock, _)} ↻", clock))
    return rows
