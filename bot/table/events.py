"""What happens at a table, as data. It is put into words, and given names, when it is told."""

from typing import Literal

from msgspec import Struct, field

from bot.rhum.cards import Card, Cards
from bot.rhum.match import DealerDraw
from bot.table.actions import Departure
from bot.table.feedback import Feedback
from bot.table.people import Who

Absence = Literal[Departure, "missed", "kicked"]
Ending = Literal["won", "agreed", "expired", "taught", "closed", "rerun"]  # closed: by the host


class Notice(Struct, frozen=True, tag=True):
    """Anything that a chat is to be told. Its tag is stored, and never changes."""


class AtTable(Notice, frozen=True):
    table: str


class Said(Notice, frozen=True, tag="Said"):
    lines: tuple[Feedback, ...] = field(name="remarks")


class SaidAt(AtTable, frozen=True, tag="SaidAt"):
    """In private, about a table that has to be named."""

    feedback: Feedback = field(name="remark")


class Seated(AtTable, frozen=True, tag="Seated"):
    waited: bool = False  # in the queue, so this is what they have been waiting for


class Queued(AtTable, frozen=True, tag="Queued"):
    """To someone who is to play next."""

    gave_way: bool = False


class SeatOffered(AtTable, frozen=True, tag="SeatOffered"):
    pass


class LobbyOpened(AtTable, frozen=True, tag="LobbyOpened"):
    pass


class Shuffled(AtTable, frozen=True, tag="Shuffled"):
    hand: int
    dealer: int
    seal: str
    draw: DealerDraw = ()


class PackCut(AtTable, frozen=True, tag="PackCut"):
    """Only the first release announced it. The cut is now the first line of a hand's moves."""

    cutter: int
    depth: int
    kept: Cards
    shown: Card | None


class HandScored(AtTable, frozen=True, tag="HandScored"):
    hand: int
    browsing: bool = False  # opened from /score, and leading back to it
    next_seal: str = ""


class Ended(AtTable, frozen=True, tag="Ended"):
    how: Ending


class WentBack(AtTable, frozen=True, tag="WentBack"):
    """The table was restored from a backup."""

    dealt_again: bool


class AskAboutNights(Notice, frozen=True, tag="AskAboutNights"):
    """To a home that has chosen a slow clock."""


class MonthWon(AtTable, frozen=True, tag="MonthWon"):
    month: int
    winners: tuple[Who, ...]
    wins: int


class EndedWithoutYou(AtTable, frozen=True, tag="EndedWithoutYou"):
    """To someone who had left, and has no seat in a rematch."""


class Absent(AtTable, frozen=True, tag="Absent"):
    who: Who
    why: Absence


class SeatTaken(AtTable, frozen=True, tag="SeatTaken"):
    who: Who
    instead_of: Who


class Returned(AtTable, frozen=True, tag="Returned"):
    who: Who


class SkipProposed(AtTable, frozen=True, tag="SkipProposed"):
    ballot: int


class PauseChanged(AtTable, frozen=True, tag="PauseChanged"):
    paused: bool


class ClockChanged(AtTable, frozen=True, tag="ClockChanged"):
    clock: int


class Reminder(AtTable, frozen=True, tag="Reminder"):
    turn: int
    seconds: int


class TurnMissed(AtTable, frozen=True, tag="TurnMissed"):
    draft_dropped: bool


class BallotBox(AtTable, frozen=True, omit_defaults=True, tag="BallotBox"):
    """It carries its question, which the table drops when the vote closes."""

    ballot: int
    about: Literal["match", "lobby", "skip", "clock"] | None = None
    value: int = 0  # the clock proposed, or whose turn is to be skipped
    who: Who = 0  # asked for the vote, if that is known


Event = (
    Seated
    | SaidAt
    | Queued
    | SeatOffered
    | LobbyOpened
    | Shuffled
    | PackCut
    | HandScored
    | Ended
    | EndedWithoutYou
    | WentBack
    | MonthWon
    | Absent
    | SeatTaken
    | Returned
    | SkipProposed
    | PauseChanged
    | ClockChanged
    | Reminder
    | TurnMissed
    | BallotBox
)
