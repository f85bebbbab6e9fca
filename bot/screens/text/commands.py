"""The labels of a table's commands."""

from bot.i18n.translator import Translator
from bot.screens.text.phrases import clock_text
from bot.table.commands import Listed


def command_label(listed: Listed, _: Translator) -> str:
    command = listed.command
    return clock_text(command.value, _) if command.name == "clock" else _(listed.label)
