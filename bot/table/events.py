"""What happens at a table, as data. It is put into words, and given names, when it is told."""

from typing import Literal

from msgspec import Struct

from bot.rhum.cards import Card, Cards
from bot.rhum.match import DealerDraw
from bot.table.actions import Departure
from bot.table.people import Who

Absence = Literal[Departure, "missed", "kicked"]
Ending = Literal["won", "agreed", "expired", "taught", "closed", "rerun"]  # closed: by the host


class Notice(Struct, frozen=True, tag=True):
    """Anything that a chat is to be told. Class names are stored as tags: rename none."""


class AtTable(Notice, frozen=True):
    table: str


class Seated(AtTable, frozen=True):
    pass


class Queued(AtTable, frozen=True):
    """To someone who is to play next."""

    gave_way: bool = False


class SeatOffered(AtTable, frozen=True):
    pass


class LobbyOpened(AtTable, frozen=True):
    pass


class Shuffled(AtTable, frozen=True):
    hand: int
    dealer: int
    seal: str
    draw: DealerDraw = ()


class PackCut(AtTable, frozen=True):
    """Only the first release announced it. The cut is now the first line of a hand's moves."""

    cutter: int
    depth: int
    kept: Cards
    shown: Card | None


class HandScored(AtTable, frozen=True):
    hand: int
    browsing: bool = False  # opened from /score, and leading back to it
    next_seal: str = ""


class Ended(AtTable, frozen=True):
    how: Ending


class WentBack(AtTable, frozen=True):
    """The table was restored from a backup."""

    dealt_again: bool


class AskAboutNights(Notice, frozen=True):
    """To a home that has chosen a slow clock."""


class MonthWon(AtTable, frozen=True):
    month: int
    winners: tuple[Who, ...]
    wins: int


class EndedWithoutYou(AtTable, frozen=True):
    """To someone who had left, and has no seat in a rematch."""


class Absent(AtTable, frozen=True):
    who: Who
    why: Absence


class SeatTaken(AtTable, frozen=True):
    who: Who
    instead_of: Who


class Returned(AtTable, frozen=True):
    who: Who


class SkipProposed(AtTable, frozen=True):
    ballot: int


class PauseChanged(AtTable, frozen=True):
    paused: bool


class ClockChanged(AtTable, frozen=True):
    clock: int


class Reminder(AtTable, frozen=True):
    turn: int
    seconds: int


class TurnMissed(AtTable, frozen=True):
    draft_dropped: bool


class BallotBox(AtTable, frozen=True, omit_defaults=True):
    """It carries its question, which the table drops when the vote closes."""

    ballot: int
    about: Literal["match", "lobby", "skip", "clock"] | None = None
    value: int = 0  # the clock proposed, or whose turn is to be skipped
    who: Who = 0  # asked for the vote, if that is known


Event = (
    Seated
    | Queued
    | SeatOffered
    | LobbyOpened
    | Shuffled
    | PackCut
    | HandScored
    | Ended
    | EndedWithoutYou
    | WentBack
    | AskAboutNights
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
