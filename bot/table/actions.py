"""Everything that can happen to a table."""

from typing import Literal

from msgspec import Struct

from bot.computer.levels import Level
from bot.rhum.cards import Card, Cards
from bot.rhum.moves import Moves
from bot.rhum.rules import Quick
from bot.table.people import Key, Options, Who
from bot.table.typed.parser import Intent

# Removed: from the group or the circle by an admin, or from the bot by an owner.
Departure = Literal["left", "left_group", "removed", "blocked", "forgotten"]
Motion = Literal["end", "skip", "clock"]


class BaseAction(Struct, frozen=True):
    """`by` is the actor. The service checks their permission, and no action claims one."""

    by: Key


class Playing(BaseAction, frozen=True):
    """An action that updates `touched`, so that the table does not count as abandoned."""


class ByBot(BaseAction, frozen=True):
    """What the bot does of its own accord."""


class Join(Playing, frozen=True):
    """Take a seat, or come back to one's own."""

    seat: int | None = None  # in a lobby, a chair
    invite: str = ""  # lets someone in from outside the table's home


class Leave(BaseAction, frozen=True):
    why: Departure = "left"


class Kick(BaseAction, frozen=True):
    person: Key


class ChangeChair(Playing, frozen=True):
    """Move in a lobby. Whoever sits in that chair gets the actor's."""

    chair: int


class AddComputer(Playing, frozen=True):
    chair: int | None = None


class SetComputer(Playing, frozen=True):
    who: Who
    level: Level | None  # None removes it


class Partner(Playing, frozen=True):
    """Seat this player opposite the first."""

    who: Who


class Unfold(BaseAction, frozen=True):
    """Show all of the lobby's buttons in the actor's chat, or only the first few again."""

    unfolded: bool


class Configure(ByBot, frozen=True):
    """A table follows its home's settings, which `Preferences` has let someone change."""

    options: Options


class Start(Playing, frozen=True):
    fill: bool = False  # the empty seats with computers
    seen: int | None = None  # the lobby's `digest`, as the actor saw it
    two: Literal["head_to_head", "together"] | None = None  # how one or two people choose to play
    quick: Quick | None = None


class NextHand(Playing, frozen=True):
    turn: int


class Cut(Playing, frozen=True):
    turn: int
    depth: int


class Pick(Playing, frozen=True):
    turn: int
    card: Card


class Press(Playing, frozen=True):
    """An action button: it does what its label said at that revision, or nothing."""

    turn: int
    revision: int
    offer: str


class TakeBack(Playing, frozen=True):
    """Undo, as often as it takes to bring this card back to the hand."""

    turn: int
    revision: int
    card: Card


class Place(Playing, frozen=True):
    """A Press on the live table, which sends the picked cards with it."""

    turn: int
    revision: int
    offer: str
    cards: Cards = ()


class Attend(Playing, frozen=True):
    """The player on turn is picking cards on the live table, so is not to be skipped."""

    turn: int


class TurnPage(Playing, frozen=True):
    turn: int
    page: int


class Typed(Playing, frozen=True):
    intent: Intent


class Pause(Playing, frozen=True):
    paused: bool


class Propose(BaseAction, frozen=True):
    motion: Motion
    value: int = 0


class Vote(BaseAction, frozen=True):
    ballot: int
    aye: bool


class Abandon(BaseAction, frozen=True):
    """End a practice table without a word, to make room for another."""


class Close(ByBot, frozen=True):
    """An owner of the bot ends the table."""

    owner: Key | None = None
    with_evening: bool = False  # no owner did: the table's evening was ended


class GoBack(ByBot, frozen=True):
    """The table has come back from a backup, and may have been played on since."""


class Ban(ByBot, frozen=True):
    """Repeat a kick that a restore has undone. The person may not have sat down yet."""

    person: Key


class Suspend(ByBot, frozen=True):
    """Hold a match whose group has removed the bot."""


class LookAway(ByBot, frozen=True):
    """Someone whom the interval waits for no longer has the live table in view."""

    turn: int
    person: Key


class SetStart(Playing, frozen=True):
    """Move an evening that has not begun."""

    begins: int  # in Unix time


class SetFormat(Playing, frozen=True):
    """Choose an evening's rounds and hands."""

    index: int  # in `FORMATS`


class Report(ByBot, frozen=True):
    """Tell an evening how one of its tables ended."""

    table: str
    totals: tuple[int, ...]
    away: tuple[Key, ...] = ()  # who had stopped playing by then


class TablesClosed(ByBot, frozen=True):
    """Tell an evening that was stopped that none of its tables is playing any more."""


class CallTime(ByBot, frozen=True):
    """A round's time is up, so the computer finishes this table."""


class Tick(ByBot, frozen=True):
    """The table's due time has come."""


class Delay(ByBot, frozen=True):
    """The player on turn had to wait this long for their screen, and gets that time back."""

    turn: int
    seconds: float


class ComputerActs(ByBot, frozen=True):
    """A computer's moves. They were planned outside the lock, so they name their position."""

    turn: int
    played: int  # moves so far in the hand
    moves: Moves = ()  # none for a cut


# A union, so that mypy refuses an action that is not listed here or has no case in `apply`.
Action = (
    Join | Leave | Kick | Ban | AddComputer | SetComputer | Partner | Configure | Start | NextHand
    | Cut | Pick | Press | Place | Attend | TurnPage | Typed | Pause | Suspend | Tick | Delay
    | ComputerActs | Propose | Vote | Abandon | Close | GoBack | LookAway | ChangeChair
    | SetStart | SetFormat | Report | TablesClosed | CallTime
    | Unfold | TakeBack
)  # fmt: skip
