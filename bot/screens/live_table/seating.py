"""What the page offers about seats: a lobby's buttons, and those of someone who watches."""

from typing import Literal, TypeGuard, get_args

from bot.computer.levels import Level
from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.live_table.controls import Button, buttons
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import command_label
from bot.table import actions
from bot.table.commands import CommandName
from bot.table.people import Key
from bot.table.views import SEATS, TableView

# The value of the first three is a chair or a seat. That of the rest is a computer's number.
SeatingName = Literal["sit", "change_chair", "add_computer", "remove_computer", Level]
ANY_SEAT = SEATS
_DEALS = ("deal", "fill", "head_to_head", "together")  # the bar has those that fit the lobby


def is_seating(name: str) -> TypeGuard[SeatingName]:
    return name in get_args(SeatingName)


def action_for(name: SeatingName, value: int, by: Key) -> actions.Action:
    match name:
        case "sit":
            return actions.Join(by, value if value < ANY_SEAT else None)
        case "change_chair":
            return actions.ChangeChair(by, value)
        case "add_computer":
            return actions.AddComputer(by, value)
        case "remove_computer":
            return actions.SetComputer(by, -1 - value, None)
        case _:
            return actions.SetComputer(by, -1 - value, name)


def _named(view: TableView, _: Translator, *names: CommandName) -> tuple[Button, ...]:
    return tuple(
        Button(name, command_label(listed, _), listed.command.value)
        for name in names
        for listed in view.listed(name)
    )


def main_buttons(view: TableView, audience: Audience) -> tuple[Button, ...]:
    _ = audience.translator
    if view.seat is None and view.role != "away":
        return _for_watcher(view, _)
    if view.phase != "lobby":
        return buttons("main", view, _)
    if len(view.seats) == 1:
        return _named(view, _, "head_to_head", "fill")
    return _named(
        view, _, *(("head_to_head", "together") if view.listed("together") else ("deal",))
    )


def menu_buttons(view: TableView, _: Translator) -> tuple[Button, ...]:
    if view.seat is None:
        return ()
    if view.phase == "lobby":
        others = (listed.command.name for listed in view.commands if listed.section != "vote")
        return _named(view, _, *(name for name in dict.fromkeys(others) if name not in _DEALS))
    return buttons("menu", view, _)


def _for_watcher(view: TableView, _: Translator) -> tuple[Button, ...]:
    waits = view.role == "watching"
    if view.phase == "over":
        return buttons("main", view, _) if waits else ()
    stop = (Button("leave", _("Stop waiting"), 0),) if waits else ()
    if view.may_take:
        return (*stop, Button("choose_seat", _("Take a seat"), 0))  # the page obeys it by itself
    if view.is_full:
        return stop or (Button("sit", _("Play next"), ANY_SEAT),)
    return stop if view.playing else (Button("sit", _("Join"), ANY_SEAT),)


def seats_to_take(view: TableView, audience: Audience) -> tuple[Button, ...]:
    _, names = audience.translator, plain_names(view.who, audience) if view.may_take else ()
    return tuple(
        Button("sit", _("Take the seat of {name}", name=names[seat]), seat)
        for seat in view.may_take
    )
