"""The live table's buttons that have nothing to do with cards, and its votes."""

from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.screens.pages.questions import ballot_box
from bot.screens.screen import Audience, plain
from bot.screens.text.phrases import clock_text
from bot.table.events import BallotBox
from bot.table.people import CLOCKS
from bot.table.views import CUT_DEPTHS, BallotView, TableView

CommandName = Literal[
    "deal", "cut", "next_hand", "back", "pause", "resume", "again",
    "end", "skip", "clock", "aye", "no",
]  # fmt: skip


class Command(Struct, frozen=True):
    name: CommandName | Literal["step", "leave"]  # the last two are never sent back
    label: str
    value: int = 0


class Ballot(Struct, frozen=True):
    id: int
    text: str
    answers: tuple[Command, ...]


def awaited(view: TableView, _: Translator) -> tuple[Command, ...]:
    """What the table is waiting for this reader to do, or that they can do to move it on."""
    if view.role == "watching" and view.phase != "over":
        return ()
    if view.phase == "lobby":
        return (Command("deal", _("Deal"), view.digest),)
    if view.phase == "over" and view.rerun:
        return (Command("again", _("🔁 Play this deal again")),)
    if view.phase == "over":
        return (Command("again", _("Practice match") if view.lesson else _("Rematch")),)
    if view.role == "away":
        return (Command("back", _("I'm back")),)
    if view.paused:
        return (Command("resume", _("Resume")),)
    if view.role == "cutting":
        return tuple(Command("cut", f"✂️ {depth}", depth) for depth in CUT_DEPTHS)
    return (Command("next_hand", _("Next hand")),) if view.awaits_next_hand else ()


def menu(view: TableView, _: Translator) -> tuple[Command, ...]:
    if not view.playing or view.role in ("away", "watching"):
        return ()
    commands = [] if view.paused or view.lesson else [Command("pause", _("Pause"))]
    if view.can_skip and view.seat != view.to_act:
        commands.append(Command("skip", _("Skip turn"), view.turn))
    clocks = (clock for clock in CLOCKS if clock != view.options.clock and not view.lesson)
    commands += [Command("clock", clock_text(clock, _), clock) for clock in clocks]
    return (*commands, Command("end", _("End the match")))


def ballots(view: TableView, audience: Audience) -> tuple[Ballot, ...]:
    return tuple(_ballot(ballot, view, audience) for ballot in view.ballots)


def _ballot(ballot: BallotView, view: TableView, audience: Audience) -> Ballot:
    if ballot.motion == "end":
        box = BallotBox(view.id, ballot.id, "match" if view.playing else "lobby")
    else:
        value = view.who[view.to_act] if ballot.motion == "skip" else ballot.value
        box = BallotBox(view.id, ballot.id, ballot.motion, value)
    screen = ballot_box(box, view, audience)
    aye, no = screen.keyboard[0]
    answers = (Command("aye", aye.text, ballot.id), Command("no", no.text, ballot.id))
    # Nobody votes on their own turn: picking a card ends that vote.
    own = ballot.motion == "skip" and view.seat == view.to_act
    return Ballot(
        ballot.id, plain(screen.text), () if own or view.role in ("away", "watching") else answers
    )
