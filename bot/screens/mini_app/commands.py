"""The live table's buttons that have nothing to do with cards, and its votes."""

from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.screens.pages.questions import ballot_box
from bot.screens.screen import Audience, plain
from bot.screens.text.commands import command_label
from bot.structs import replace
from bot.table.commands import Command, Listed
from bot.table.views import BallotView, TableView


class Button(Struct, frozen=True):
    name: str  # of a table's command, or of one that the page obeys by itself
    label: str
    value: int


class Ballot(Struct, frozen=True):
    id: int
    text: str
    answers: tuple[Button, ...]


def buttons(section: Literal["main", "menu"], view: TableView, _: Translator) -> tuple[Button, ...]:
    return _buttons([listed for listed in view.commands if listed.section == section], view, _)


def _buttons(commands: list[Listed], view: TableView, _: Translator) -> tuple[Button, ...]:
    if view.role == "watching" and view.phase != "over":
        return ()  # the service takes no action from a watcher's page
    return tuple(
        Button(listed.command.name, command_label(listed, _), listed.command.value)
        for listed in commands
        if listed.command != Command("clock", view.options.clock)
    )


def ballots(view: TableView, audience: Audience) -> tuple[Ballot, ...]:
    return tuple(_ballot(ballot, view, audience) for ballot in view.ballots)


def _ballot(ballot: BallotView, view: TableView, audience: Audience) -> Ballot:
    text = plain(ballot_box(replace(ballot.box, who=0), view, audience).text)
    return Ballot(ballot.id, text, _buttons(view.answers(ballot.id), view, audience.translator))
