"""What the bot's owners see and are told, as data. None of it holds a card."""

from typing import Literal

from msgspec import Struct

from bot.table.events import AskAboutNights, DayRanked, Notice, Said
from bot.table.people import Key, Who

Access = Literal["open", "invited"]
Verdict = Literal["asked", "allowed", "refused"]
IncidentKind = Literal[
    "new_database", "ledger",
    "database", "no_updates", "second_copy", "not_sending", "crowded", "backup", "stuck",
    "live_table", "errors", "review", "connections", "tunnel", "main_app",
]  # fmt: skip
LiveTableState = Literal["off", "starting", "on", "down"]
# The pages of /admin, and what can be done from them.
PageName = Literal[
    "home", "matches", "table", "end", "groups", "people", "chat", "block", "door", "requests",
    "blocked", "owners", "dismiss", "announce",
]  # fmt: skip
OwnerAction = Literal[
    "allow", "refuse", "refuse_all", "shut_out", "block", "unblock", "end", "invite", "dismiss",
    "announce", "withdraw", "back_up", "self_test", "tested",
]  # fmt: skip

LONGEST_ANNOUNCEMENT = 1000


class Entry(Struct, frozen=True, omit_defaults=True):
    """What the door knows of a group or a person."""

    chat_id: int
    name: str = ""
    language: str | None = None
    verdict: Verdict | None = None
    blocked: bool = False  # kept apart from the verdict, which holds again after an unblock
    date: float = 0  # of the verdict
    asker: str = ""  # the name of whoever asked for a group
    start: str = ""  # the parameter of the link by which a person came, to be given back

    @property
    def is_group(self) -> bool:
        return self.chat_id < 0


class Incident(Struct, frozen=True):
    """One period during which something was wrong with the bot."""

    kind: IncidentKind
    began: float
    ended: float | None = None
    detail: str = ""


class RuntimeStats(Struct, frozen=True):
    """Figures that only the running bot knows. It stores them for `rhum status`."""

    access: Access = "open"
    last_move: float | None = None
    send_limit_used: float = 0  # the share of the last minute's calls
    send_limit_peak: float = 0  # in the busiest minute since the start
    live_table: LiveTableState = "off"
    live_table_detail: str = ""  # its address while it is on, and the cause while it is down


class Figures(Struct, frozen=True):
    """The object that `rhum status --json` prints. Dates are in Unix time."""

    running: bool
    matches_on: int
    last_move: float | None
    groups: int
    players_this_week: int
    send_limit_used: float
    send_limit_peak: float
    access: Access
    requests: int
    backups: Literal["on", "off", "pg_dump"]
    last_backup: float | None
    trouble: tuple[Incident, ...]  # the latest first
    live_table: LiveTableState


class TableCard(Struct, frozen=True):
    """Enough of a table to tell whether it is stuck."""

    id: str
    state: Literal["lobby", "playing", "paused", "deserted", "stuck", "unreadable"]
    home: Entry
    seats: tuple[Who, ...] = ()
    people: dict[Key, Entry] = {}
    hand: int = 0
    awaited: Who = 0
    idle: float = 0  # seconds


class ChatCard(Struct, frozen=True):
    entry: Entry
    may_play: bool
    is_owner: bool
    table: TableCard | None


class Check(Struct, frozen=True):
    """One step of the self-test."""

    name: str
    result: Literal["ok", "FAILED", "skipped"]
    detail: str = ""


# Notices


class ForOwner(Notice, frozen=True):
    """A notice that is sent only if its reader is still an owner by then."""


class Request(ForOwner, frozen=True, tag="Request"):
    chat_id: int


class Alert(ForOwner, frozen=True, tag="Alert"):
    """Tells an owner that an incident has begun, or is over."""

    trouble: Incident


class Preview(ForOwner, frozen=True, tag="Preview"):
    message: int  # the id of the message that holds the announcement


class Announcement(Notice, frozen=True, tag="Announcement"):
    text: str
    at_night: bool = False  # if so, it is sent without sound


class Admitted(Notice, frozen=True, tag="Admitted"):
    """Tells a chat that has asked at the door that it may now play."""

    start: str = ""  # the parameter of the link by which the chat came


ServiceNotice = (
    Request | Alert | Preview | Announcement | Admitted | Said | AskAboutNights | DayRanked
)
