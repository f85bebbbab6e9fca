"""Everything that can happen to a table."""

from typing import Literal

from msgspec import Struct

from bot.computer.levels import Level
from bot.rhum.cards import Card
from bot.rhum.moves import Moves
from bot.table.people import Key, Options, Who
from bot.table.state import Motion
from bot.table.turn.parsing import Intent

Absence = Literal["left", "left_group", "blocked", "missed", "kicked", "forgotten"]


class Action(Struct, frozen=True):
    pass


class ByPerson(Action, frozen=True):
    by: Key


class Join(ByPerson, frozen=True):
    """Take a seat, or come back to one's own."""

    seat: int | None = None


class Leave(ByPerson, frozen=True):
    why: Absence = "left"


class Kick(Action, frozen=True):
    """Whoever submits it has checked that an admin asked."""

    person: Key


class AddComputer(ByPerson, frozen=True):
    pass


class SetComputer(ByPerson, frozen=True):
    who: Who
    level: Level | None  # None removes it


class Partner(ByPerson, frozen=True):
    """Seat this player opposite the first."""

    who: Who


class Configure(Action, frozen=True):
    options: Options


class Start(ByPerson, frozen=True):
    fill: bool = False  # the empty seats with computers


class Cut(ByPerson, frozen=True):
    turn: int
    depth: int


class Pick(ByPerson, frozen=True):
    turn: int
    card: Card


class Press(ByPerson, frozen=True):
    """An action button: it does what its label said at that revision, or nothing."""

    turn: int
    revision: int
    offer: str


class TurnPage(ByPerson, frozen=True):
    turn: int
    page: int


class Typed(ByPerson, frozen=True):
    intent: Intent


class Pause(ByPerson, frozen=True):
    paused: bool
    admin: bool = False


class Propose(Action, frozen=True):
    by: Key
    motion: Motion
    value: int = 0
    admin: bool = False


class Vote(Action, frozen=True):
    by: Key
    ballot: int
    aye: bool
    admin: bool = False


class Abandon(Action, frozen=True):
    """End a practice table at its player's word, or a table whose group is gone."""


class Suspend(Action, frozen=True):
    """Hold a match whose group has removed the bot."""


class Tick(Action, frozen=True):
    """The table's due time has come."""


class ComputerActs(Action, frozen=True):
    """Worked out away from the table, so it names the position that it was for."""

    turn: int
    played: int  # moves so far in the hand
    moves: Moves = ()  # none for a cut
