"""A view's commands, as the chat's buttons."""

from bot.i18n.translator import Translator
from bot.screens.chat.callback_data import tap_for
from bot.screens.chat.screen import Button, Style, button
from bot.screens.wording.phrases import command_label
from bot.table.commands import CommandName, Listed
from bot.table.views import TableView

# Commands that a screen places itself, or that are typed. One left out gets a button.
_PLACED: set[CommandName] = {
    "deal", "fill", "leave", "cut", "next_hand", "back", "pause", "resume", "skip", "clock", "end",
    "aye", "no", "again", "head_to_head", "together", "one_hand", "to_500",
}  # fmt: skip


def command_button(
    listed: Listed, view: TableView, _: Translator, style: Style | None = None
) -> Button:
    return button(command_label(listed, _), tap_for(view.id, listed.command), style)


def command_buttons(
    name: CommandName, view: TableView, _: Translator, style: Style | None = None
) -> list[Button]:
    """The buttons for a command: none unless the view lists it."""
    return [command_button(listed, view, _, style) for listed in view.listed(name)]


def other_commands(view: TableView, _: Translator) -> list[Button]:
    """Buttons for the commands that no message has a spot for, so that none goes unshown."""
    others = (listed for listed in view.commands if listed.command.name not in _PLACED)
    return [command_button(listed, view, _) for listed in others]
