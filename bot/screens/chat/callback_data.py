"""What buttons carry. Data is the tag and the fields, joined by colons, in 64 bytes at most.

Buttons outlive a release in people's chats, so keep each tag and its fields. Any of it may be
stale or forged.
"""

import re
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple

from bot.computer.levels import Level
from bot.owners import OwnerAction, PageName
from bot.rhum.rules import Quick
from bot.table.actions import Motion
from bot.table.commands import ANY_LOBBY, Command, CommandName
from bot.table.people import Key, Order

Name = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.]{0,40}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Id = Annotated[int, Meta(ge=-4, le=2**53)]
ChatId = Annotated[int, Meta(ge=-(2**53), le=2**53)]
# "new" is home, in a new message.
CirclePageName = Literal["home", "new", "manage", "remove", "relink", "leave"]
TableCommand = Literal["pause", "resume", "endgame", "leave", "startgame"]


class Tap(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    @property
    def data(self) -> str:
        fields = (self.__struct_config__.tag, *astuple(self))
        return ":".join(["null" if field is None else str(field) for field in fields])


class TableTap(Tap, frozen=True):
    table: Name

    def as_command(self) -> Command | None:
        """The table's command that this tap stands for, if any."""
        return None


class AnyCommandTap(TableTap, frozen=True, tag="cmd"):
    """The tap of each command that has no tag of its own."""

    name: CommandName
    value: Count
    turn: Count

    def as_command(self) -> Command | None:
        # A command with a tag of its own is checked by that tag's handler, so cannot come here.
        command = Command(self.name, self.value, self.turn)
        return command if tap_for(self.table, command) == self else None


class NewGameTap(Tap, frozen=True, tag="new"):
    pass


class QuickGameTap(Tap, frozen=True, tag="quick"):
    quick: Quick


class EveningTap(Tap, frozen=True, tag="evening"):
    begins: Id = 0  # in Unix time; 0 is now


class LessonTap(Tap, frozen=True, tag="lesson"):
    pass


class HelpTap(Tap, frozen=True, tag="help"):
    rest: bool  # the commands that the menu leaves out


class RulesTap(Tap, frozen=True, tag="rules"):
    page: Count
    in_place: bool = True


class SettingsTap(Tap, frozen=True, tag="settings"):
    page: Name
    in_place: bool = True


class OwnSettingsTap(Tap, frozen=True, tag="mine"):
    pass


class WhichCircleTap(Tap, frozen=True, tag="which"):
    message: Id  # that holds the command


class SetTap(Tap, frozen=True, tag="set"):
    name: Name
    value: Name
    page: Name | None = None  # of the settings, to show again; None in a lobby


class MatchesTap(Tap, frozen=True, tag="matches"):
    purpose: Literal["score", "export"]
    below: Count | None = None  # where the page begins, as the service counts for that chat


class StatsTap(Tap, frozen=True, tag="stats"):
    page: Count


class TopTap(Tap, frozen=True, tag="top"):
    page: Count


class SeasonTap(Tap, frozen=True, tag="season"):
    period: Count  # a month, like 202612, or a year
    page: Count = 0


class CancelTap(Tap, frozen=True, tag="cancel"):
    pass


class ForgetTap(Tap, frozen=True, tag="forget"):
    person: Id
    sure: bool


class AdminTap(Tap, frozen=True, tag="admin"):
    page: PageName = "home"
    at: ChatId = 0  # or a list's page
    table: Name = ""


class OwnerTap(Tap, frozen=True, tag="owner"):
    action: OwnerAction
    at: ChatId = 0  # or an announcement's message, or a self-test's number
    table: Name = ""


class FriendsTap(Tap, frozen=True, tag="friends"):
    another: bool = False  # even if they have a circle already


class CircleTap(Tap, frozen=True, tag="circle"):
    page: CirclePageName = "home"
    person: Id = 0


class CircleActionTap(Tap, frozen=True, tag="member"):
    action: Literal["play", "mute", "unmute", "leave", "remove", "relink"]
    person: Id = 0


class StopWaitingTap(TableTap, frozen=True, tag="unqueue"):
    def as_command(self) -> Command:
        return Command("leave")


class StopAllWaitingTap(Tap, frozen=True, tag="unwait"):
    pass


class JoinTap(TableTap, frozen=True, tag="join"):
    seat: Count | None = None


class BackTap(TableTap, frozen=True, tag="back"):
    def as_command(self) -> Command:
        return Command("back")


class LeaveTap(TableTap, frozen=True, tag="leave"):
    def as_command(self) -> Command:
        return Command("leave")


class UnfoldTap(TableTap, frozen=True, tag="more"):
    unfolded: bool


class AddComputerTap(TableTap, frozen=True, tag="computer"):
    pass


class LevelTap(TableTap, frozen=True, tag="level"):
    who: Id
    level: Level | None


class PartnerTap(TableTap, frozen=True, tag="partner"):
    who: Id


class DealTap(TableTap, frozen=True, tag="deal"):
    fill: bool = False

    def as_command(self) -> Command:
        return Command("fill" if self.fill else "deal", ANY_LOBBY)


class DealSeenTap(TableTap, frozen=True, tag="go"):
    seen: Count
    fill: bool = False

    def as_command(self) -> Command:
        return Command("fill" if self.fill else "deal", self.seen)


class CommandTap(TableTap, frozen=True, tag="there"):
    """The answer to which table a typed command was for."""

    command: TableCommand


class NextHandTap(TableTap, frozen=True, tag="next"):
    turn: Count

    def as_command(self) -> Command:
        return Command("next_hand", turn=self.turn)


class CutTap(TableTap, frozen=True, tag="cut"):
    turn: Count
    depth: Count

    def as_command(self) -> Command:
        return Command("cut", self.depth, self.turn)


class CardTap(TableTap, frozen=True, tag="c"):
    turn: Count
    card: Count


class OfferTap(TableTap, frozen=True, tag="do"):
    turn: Count
    revision: Count
    offer: Name


class TakeBackTap(TableTap, frozen=True, tag="unlay"):
    turn: Count
    revision: Count
    card: Count


class PageTap(TableTap, frozen=True, tag="page"):
    turn: Count
    page: Count


class SortTap(TableTap, frozen=True, tag="sort"):
    order: Order


class RefreshTap(TableTap, frozen=True, tag="refresh"):
    pass


class MyHandTap(TableTap, frozen=True, tag="hand"):
    pass


class OpenTableTap(TableTap, frozen=True, tag="open"):
    """In a group: leads to the live table by way of the private chat."""


class ResumeTap(TableTap, frozen=True, tag="resume"):
    def as_command(self) -> Command:
        return Command("resume")


class ProposeTap(TableTap, frozen=True, tag="propose"):
    motion: Motion
    value: Count

    def as_command(self) -> Command | None:
        return None if self.motion == "end" else Command(self.motion, self.value)


class VoteTap(TableTap, frozen=True, tag="vote"):
    ballot: Count
    aye: bool

    def as_command(self) -> Command:
        return Command("aye" if self.aye else "no", self.ballot)


class KickTap(TableTap, frozen=True, tag="kick"):
    person: Id


class RematchTap(TableTap, frozen=True, tag="rematch"):
    def as_command(self) -> Command:
        return Command("again")


class ScoreTap(TableTap, frozen=True, tag="score"):
    page: Count | None = None
    in_place: bool = True


class SheetTap(TableTap, frozen=True, tag="sheet"):
    hand: Count


class HistoryTap(TableTap, frozen=True, tag="history"):
    hand: Count
    page: Count | None = None  # None opens it in a new message


class ReviewTap(TableTap, frozen=True, tag="review"):
    hand: Count
    at: Count | None = None  # its page. None opens it in a new message
    photo: bool = False  # whether the message with this button is one


class StepTap(TableTap, frozen=True, tag="step"):
    hand: Count
    at: Count | None = None  # the turn to show. None opens it in a new message
    photo: bool = False


class RerunTap(TableTap, frozen=True, tag="rerun"):
    hand: Count


class RerunAnywayTap(TableTap, frozen=True, tag="anyway"):
    """Even though another deal is half played."""

    hand: Count


class RetryTap(TableTap, frozen=True, tag="retry"):
    hand: Count
    page: Count  # of the review
    sure: bool = False  # even though another deal is half played


class DailyTap(Tap, frozen=True, tag="daily"):
    home: Annotated[int, Meta(ge=1, le=2**53)]
    action: Literal["play", "post", "stop", "own"]


class ChartTap(TableTap, frozen=True, tag="chart"):
    pass


class ExportTap(TableTap, frozen=True, tag="export"):
    pass


class AtTableTap(TableTap, frozen=True, tag="at"):
    message: Id


def tap_for(table: str, command: Command) -> TableTap:
    """The tap whose `as_command()` gives this command back."""
    tap: TableTap
    match command.name:
        case "deal" | "fill":
            tap = DealSeenTap(table, command.value, command.name == "fill")
        case "leave":
            tap = LeaveTap(table)
        case "cut":
            tap = CutTap(table, command.turn, command.value)
        case "next_hand":
            tap = NextHandTap(table, command.turn)
        case "back":
            tap = BackTap(table)
        case "resume":
            tap = ResumeTap(table)
        case "skip" | "clock":
            tap = ProposeTap(table, command.name, command.value)
        case "aye" | "no":
            tap = VoteTap(table, command.value, command.name == "aye")
        case "again":
            tap = RematchTap(table)
        case _:
            tap = AnyCommandTap(table, command.name, command.value, command.turn)
    return tap


@cache
def tap_kinds() -> dict[str, type[Tap]]:
    """Every class of tap, by its tag. A page may define taps of its own."""
    kinds = (*Tap.__subclasses__(), *TableTap.__subclasses__())
    return {str(kind.__struct_config__.tag): kind for kind in kinds if kind is not TableTap}


# These taps act on the chat that they are in, unless `in:KEY:` before them names a circle.
AboutHome = (
    SettingsTap
    | SetTap
    | MatchesTap
    | StatsTap
    | TopTap
    | SeasonTap
    | CircleTap
    | CircleActionTap
    | WhichCircleTap
    | EveningTap
)
_IN_CIRCLE = re.compile("(?:in:([0-9]{1,16}):)?(.*)", re.DOTALL)


def in_circle(circle: int, data: str) -> str:
    return (
        f"in:{circle}:{data}"
        if isinstance(read_tap(data), AboutHome) and not circle_of(data)
        else data
    )


def _split(data: str | None) -> tuple[str | None, str]:
    found = _IN_CIRCLE.match((data or "")[:100])
    assert found is not None
    return found[1], found[2]


def circle_of(data: str | None) -> Key:
    """The circle that a button's data names, or 0."""
    return Key(int(_split(data)[0] or 0))


def read_tap(data: str | None) -> Tap | None:
    parts = _split(data)[1].split(":")
    if (kind := tap_kinds().get(parts[0])) is None:
        return None
    try:
        return msgspec.convert([None if p == "null" else p for p in parts], kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        return None
