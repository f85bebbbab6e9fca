"""Messages to send, as data. They are put into words, and given names, when they go out."""

from typing import Literal

from msgspec import Struct

from bot.rhum.cards import Card, Cards
from bot.rhum.match import DealerDraw
from bot.table.actions import Absence
from bot.table.people import Key, Who
from bot.table.remarks import Remark


class _Notice(Struct, frozen=True, tag=True):
    """Class names are stored as tags: rename none."""


class AtTable(_Notice, frozen=True):
    table: str


# What happened at a table


class Seated(AtTable, frozen=True):
    pass


class LobbyOpened(AtTable, frozen=True):
    pass


class Shuffled(AtTable, frozen=True):
    hand: int
    dealer: int
    seal: str
    draw: DealerDraw = ()


class PackCut(AtTable, frozen=True):
    cutter: int
    depth: int
    kept: Cards
    shown: Card | None


class HandScored(AtTable, frozen=True):
    hand: int
    browsing: bool = False  # opened from /score, and leading back to it


class Ended(AtTable, frozen=True):
    how: Literal["won", "agreed", "expired", "taught"]


class Absent(AtTable, frozen=True):
    who: Who
    why: Absence


class SeatTaken(AtTable, frozen=True):
    who: Who
    instead_of: Who


class PauseChanged(AtTable, frozen=True):
    paused: bool


class ClockChanged(AtTable, frozen=True):
    clock: int


class Reminder(AtTable, frozen=True):
    turn: int
    seconds: int


class TurnMissed(AtTable, frozen=True):
    draft_dropped: bool


# Answers


class Said(_Notice, frozen=True):
    remarks: tuple[Remark, ...]


class Repost(AtTable, frozen=True):
    """Send the table's live message again."""


class BallotBox(AtTable, frozen=True):
    ballot: int


class Invitation(AtTable, frozen=True):
    """The Join buttons, for someone whose command could not seat them."""

    why: Remark | None = None


class KickWhom(AtTable, frozen=True):
    pass


class Score(AtTable, frozen=True):
    page: int | None = None  # of the hands' buttons; None is the last


class Chart(AtTable, frozen=True):
    pass


class Export(AtTable, frozen=True):
    pass


class Matches(_Notice, frozen=True):
    """The matches of the chat that it is sent to, to choose one from."""

    purpose: Literal["score", "export"]
    below: int | None = None


class WhichTable(_Notice, frozen=True):
    message: int
    tables: tuple[str, ...]


class Stats(_Notice, frozen=True):
    person: Key


class Top(_Notice, frozen=True):
    pass


class SettingsPage(_Notice, frozen=True):
    page: str = ""


class RulesPage(_Notice, frozen=True):
    page: int = 0


class Page(_Notice, frozen=True):
    name: Literal["greeting", "welcome", "help", "privacy", "lesson", "start_first"]


class AskToForget(_Notice, frozen=True):
    person: Key


Notice = (
    Seated
    | LobbyOpened
    | Shuffled
    | PackCut
    | HandScored
    | Ended
    | Absent
    | SeatTaken
    | PauseChanged
    | ClockChanged
    | Reminder
    | TurnMissed
    | Said
    | Repost
    | BallotBox
    | Invitation
    | KickWhom
    | Score
    | Chart
    | Export
    | Matches
    | WhichTable
    | Stats
    | Top
    | SettingsPage
    | RulesPage
    | Page
    | AskToForget
)


class Letter(Struct, frozen=True, omit_defaults=True):
    """A notice with its address."""

    to: Key
    notice: Notice
    thread: int | None = None
    replaces: int | None = None  # a message to edit, instead of sending one
    asker: Key | None = None  # set on a reply, which gives way to the game's own messages
