"""What happens at a table, as data. It is put into words, and given names, when it is told."""

from typing import Literal

from msgspec import Struct, field

from bot.rhum.cards import Card, Cards
from bot.rhum.match import DealerDraw
from bot.table.actions import Departure
from bot.table.feedback import Feedback
from bot.table.people import Key, Who

Absence = Literal[Departure, "missed", "kicked"]
# A table is "closed" by the host.
Ending = Literal["won", "agreed", "expired", "taught", "closed", "rerun", "daily"]


class Notice(Struct, frozen=True, tag=True):
    """Anything that a chat is to be told. Its tag is stored, and never changes."""


class AtTable(Notice, frozen=True):
    table: str


class Said(Notice, frozen=True, tag="Said"):
    lines: tuple[Feedback, ...] = field(name="remarks")


class SaidAt(AtTable, frozen=True, tag="SaidAt"):
    """Feedback sent in private, which must name the table that it is about."""

    feedback: Feedback = field(name="remark")


class Seated(AtTable, frozen=True, tag="Seated"):
    waited: bool = False  # the person was in the queue


class Queued(AtTable, frozen=True, tag="Queued"):
    """Tells someone that they are in the queue to play next."""

    gave_way: bool = False


class SeatOffered(AtTable, frozen=True, tag="SeatOffered"):
    pass


class LobbyOpened(AtTable, frozen=True, tag="LobbyOpened"):
    pass


class EveningNear(AtTable, frozen=True, tag="EveningNear"):
    """The one reminder of an evening that has a set time."""


class DealAsked(AtTable, frozen=True, tag="DealAsked"):
    """Asks one or two people who have tapped Deal whom they want to play against."""


class Shuffled(AtTable, frozen=True, tag="Shuffled"):
    hand: int
    dealer: int
    seal: str
    draw: DealerDraw = ()


class PackCut(AtTable, frozen=True, tag="PackCut"):
    """The cut. Only the first release sent this; it is now the first line of a hand's moves."""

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
    """Asks a home that has chosen a slow clock whether it should stop at night."""


class DayRanked(Notice, frozen=True, tag="DayRanked"):
    """A home's deal of the day, with its results. A chat keeps one such message for each deal."""

    home: Key
    day: int
    in_place: bool = False  # edit that message, if the chat has it, instead of replacing it


class MonthWon(AtTable, frozen=True, tag="MonthWon"):
    month: int
    winners: tuple[Who, ...]
    wins: int


class EndedWithoutYou(AtTable, frozen=True, tag="EndedWithoutYou"):
    """Tells someone who had left that the match is over. They have no seat in a rematch."""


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
    """A vote's message. It carries its question, which the table drops when the vote closes."""

    ballot: int
    about: Literal["match", "lobby", "evening", "skip", "clock"] | None = None
    value: int = 0  # the clock proposed, or whose turn is to be skipped
    who: Who = 0  # who asked for the vote, if that is known


TableNotice = (
    Seated
    | SaidAt
    | Queued
    | SeatOffered
    | LobbyOpened
    | EveningNear
    | DealAsked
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
