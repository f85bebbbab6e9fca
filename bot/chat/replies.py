"""Answers to commands and buttons, as data. They wait in the outbox beside the game's events."""

from typing import Literal

from bot.owners import Announcement, OwnerNotice
from bot.screens.callback_data import CirclePageName, TableCommand
from bot.service.outbox import Letter
from bot.table.events import AtTable, Event, Notice
from bot.table.people import Key
from bot.table.remarks import Remark


class Said(Notice, frozen=True):
    remarks: tuple[Remark, ...]


class Repost(AtTable, frozen=True):
    """Send the table's live message again."""


class Invitation(AtTable, frozen=True):
    """The Join buttons, for someone whose command could not seat them."""

    why: Remark | None = None


class KickWhom(AtTable, frozen=True):
    pass


class Score(AtTable, frozen=True):
    page: int | None = None  # of the hands' buttons; None is the last


class History(AtTable, frozen=True):
    hand: int
    page: int | None = None  # None is the last


class Review(AtTable, frozen=True):
    """Of the hand as the person whom it is sent to played it."""

    hand: int
    page: int = 0
    photo: bool = False  # whether the message that it replaces is one


class Steps(AtTable, frozen=True):
    hand: int
    turn: int = 0
    photo: bool = False


class Chart(AtTable, frozen=True):
    pass


class Export(AtTable, frozen=True):
    pass


class Matches(Notice, frozen=True):
    """The matches of the chat that it is sent to, to choose one from."""

    purpose: Literal["score", "export"]
    below: int | None = None


class WhichTable(Notice, frozen=True):
    message: int
    tables: tuple[str, ...]


class WhichTableFor(Notice, frozen=True):
    command: TableCommand
    tables: tuple[str, ...]


class SaidAt(AtTable, frozen=True):
    """In private, about a table that has to be named."""

    remark: Remark


class ClockPanel(AtTable, frozen=True):
    """The settings during a match."""


class Stats(Notice, frozen=True):
    person: Key
    page: int = 0


class Top(Notice, frozen=True):
    person: Key | None = None  # whose place is shown on every page
    page: int = 0
    period: int = 0  # a month or a year; 0 is all time


class SettingsPage(Notice, frozen=True):
    page: str = ""


class RulesPage(Notice, frozen=True):
    page: int = 0


class Page(Notice, frozen=True):
    name: Literal["greeting", "welcome", "help", "privacy", "lesson", "start_first"]


class Circles(Notice, frozen=True):
    """A person's circles, to choose one from: to open, or for its /top of this period."""

    period: int | None = None


class CirclePage(Notice, frozen=True):
    page: CirclePageName = "home"
    person: int = 0


class AskToForget(Notice, frozen=True):
    person: Key


Reply = (
    Said
    | Repost
    | Invitation
    | KickWhom
    | Score
    | History
    | Review
    | Steps
    | Chart
    | Export
    | Matches
    | WhichTable
    | WhichTableFor
    | SaidAt
    | ClockPanel
    | Stats
    | Top
    | SettingsPage
    | RulesPage
    | Page
    | Circles
    | CirclePage
    | AskToForget
)


class StoredLetter(Letter, frozen=True, omit_defaults=True):
    """A letter as it is read back, for which every kind of notice must be known."""

    notice: Event | Reply | OwnerNotice | Announcement
