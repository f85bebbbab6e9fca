"""The live table's buttons that have nothing to do with cards, and its votes."""

from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.text.names import plain_place
from bot.screens.text.phrases import command_label
from bot.screens.text.status import vote_count, vote_question
from bot.screens.text.text import as_plain, joined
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
    where = (plain_place(view, audience),) if view.circle else ()
    lines = (where, (vote_question(ballot.box, view, audience),), vote_count(ballot, audience))
    text = as_plain(joined("\n", lines))
    return Ballot(ballot.id, text, _buttons(view.answers(ballot.id), view, audience.translator))
