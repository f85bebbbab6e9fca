"""People and groups, and what each has chosen."""

from typing import ClassVar, Literal, NewType

from msgspec import Struct

from bot.computer.levels import Level
from bot.rhum.cards import Cards
from bot.rhum.rules import Rules
from bot.table.feedback import Say

# Our own number for a person or a group. Tables, records and statistics hold only this, so
# removing one profile removes a person's Telegram id and name from all of them.
Key = NewType("Key", int)
# Two actors with no profile. An admin who is anonymous acts under the group's own key.
BOT, STRANGER = Key(2**53), Key(2**53 - 1)
# Whoever sits in a seat: a person's key, or a computer's number counted from -1 down.
Who = int

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
# Each turn clock in seconds, with how long before its end the reminder comes. 0 is off.
CLOCKS = {2 * MINUTE: 30, 5 * MINUTE: MINUTE, HOUR: 10 * MINUTE, DAY: 3 * HOUR, 0: 0}
DUSKS, DAWNS = (21, 22, 23, 0, 1, 2), (6, 7, 8, 9, 10, 11)
USUAL_NIGHT = (23, 8)

Order = Literal["suit", "rank"]
Preference = Literal["muted", "silent", "large", "calm"]  # fields of `Person`
HandOrder = Order | Cards  # sorted, or as its player has arranged it


class Options(Struct, frozen=True, omit_defaults=True):
    """How a group plays."""

    rules: Rules = Rules()
    clock: int = 5 * MINUTE
    ideas: bool = True
    zone: str = "UTC"
    quiet: tuple[int, int] | None = None  # the hours at which the night begins and ends

    @property
    def slow(self) -> bool:
        return self.clock >= HOUR

    @property
    def sleeps(self) -> bool:
        """Whether the turn clock stands still at night."""
        return self.slow and self.quiet is not None


class _Profile(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="kind"):
    key: Key
    chat_id: int
    name: str
    language: str | None = None  # chosen; else `spoken` counts
    spoken: str | None = None  # Telegram's language code
    pictures: bool = True
    reachable: bool = False  # whether the bot can write to this chat

    has_chat: ClassVar[bool] = True  # in Telegram, to show its tables in

    def excludes(self, person: Key) -> Say | None:
        """Why someone is known not to belong to this home."""
        return None

    @property
    def reads(self) -> str | None:
        """The chat's language, if that is known."""
        return self.language or self.spoken


class Person(_Profile, frozen=True, omit_defaults=True, kw_only=True, tag="person"):
    options: Options = Options(clock=0)  # for practice matches
    levels: tuple[Level, ...] = ()  # of the computers in the last practice match
    order: Order = "suit"
    # These four are for the live table.
    muted: bool = False  # sees no reactions
    silent: bool = False  # hears no sounds
    large: bool = False  # has large cards
    calm: bool = False  # has a slower pace
    page_only: bool = False  # sat down at the live table, although the bot could not write to them
    taught: bool = False  # has been offered the guided hand
    typed: tuple[int, str] | None = None  # a message and its move, until they say at which table
    groups: tuple[Key, ...] = ()  # in which they have been seen while the door was closed
    circles: tuple[Key, ...] = ()  # may include some that the person has left
    command: tuple[int, str, str] | None = (
        None  # a message, command and words, until they say for which circle
    )
    earlier_commands: tuple[tuple[int, str, str], ...] = ()
    # An owner's announcements that await Send, each as its message and its text.
    announcement: tuple[int, str] | None = None
    earlier_announcements: tuple[tuple[int, str], ...] = ()

    @property
    def drafts(self) -> tuple[tuple[int, str], ...]:
        return (*self.earlier_announcements, *filter(None, [self.announcement]))


class Group(_Profile, frozen=True, omit_defaults=True, kw_only=True, tag="group"):
    options: Options = Options()
    greeted: bool = False
    greeting_owed: bool = False  # the greeting failed, and goes with the first command
    departed: tuple[Key, ...] = ()  # people who have left the group, until they are seen in it
    erase_at: float | None = None
    nights: Literal["unasked", "asked", "answered"] = "unasked"  # whether its slow clock sleeps

    def excludes(self, person: Key) -> Say | None:
        return Say.NOT_IN_GROUP if person in self.departed else None

    def to_call(self) -> set[Key]:
        """Who is told in private of a new lobby. A group sees it in its own chat."""
        return set()


class Circle(Group, frozen=True, omit_defaults=True, kw_only=True, tag="circle"):
    """A group with no chat: what it would see goes to each of its players."""

    members: tuple[Key, ...] = ()  # by seniority
    invite: str = ""
    muted_by: tuple[Key, ...] = ()  # members who are not called to a new match
    barred: tuple[str, ...] = ()  # marks of those who were removed
    called: float = 0  # when the members were last called, in Unix time

    has_chat: ClassVar[bool] = False

    def excludes(self, person: Key) -> Say | None:
        return None if person in self.members else Say.NOT_IN_CIRCLE

    def to_call(self) -> set[Key]:
        return set(self.members).difference(self.muted_by)

    @property
    def admin(self) -> Key | None:
        return self.members[0] if self.members else None


def circle_id(key: Key) -> int:
    """A circle's stand-in for a Telegram id: below zero like a group's, and longer than any."""
    return -(2**52) - key


Profile = Person | Group | Circle
