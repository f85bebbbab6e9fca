"""The one stream by which the service tells its parts, the chat and the live table of a change.

Listeners are plain functions, called at once. An event about stored state is published in the step
that commits it, which no cancellation can part.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct

from bot.owners import Incident
from bot.table.events import Notice
from bot.table.people import Key, Person
from bot.table.state import Table
from storage.errors import StorageError


class Envelope(Struct, frozen=True, omit_defaults=True):
    """A notice with its address. Only the chat knows what a thread or a message is."""

    to: Key
    notice: Notice
    thread: int | None = None
    replaces: int | None = None  # a message to edit, instead of sending one
    asker: Key | None = None  # set on a reply, which gives way to the game's own messages
    home: Key | None = None  # the circle that the notice is about, if it was asked for in one


@dataclass(frozen=True, slots=True)
class Event:
    pass


@dataclass(frozen=True, slots=True)
class TableStored(Event):
    table: Table
    unseated: frozenset[Key] = frozenset()  # who has just left its seats or its queue
    hidden: bool = False  # only the draft has changed, which its player alone sees


@dataclass(frozen=True, slots=True)
class MessageQueued(Event):
    number: int  # in the outbox; 0 if the database could not store it
    envelope: Envelope


@dataclass(frozen=True, slots=True)
class CommitFailed(Event):
    error: StorageError


@dataclass(frozen=True, slots=True)
class DeadlineMoved(Event):
    """After an outage, a table's deadline falls at a later time of day than its screens show."""

    table: Table


@dataclass(frozen=True, slots=True)
class HandArranged(Event):
    table: str
    person: Key


@dataclass(frozen=True, slots=True)
class PreferenceChanged(Event):
    table: str
    person: Key


@dataclass(frozen=True, slots=True)
class InterfaceChanged(Event):
    """A player has moved from the chat to the live table, or has asked for the chat again."""

    table: str
    person: Key


@dataclass(frozen=True, slots=True)
class SeenOnPage(Event):
    """A player's live table shows the table as it is now, and they have touched it."""

    table: str
    person: Key


@dataclass(frozen=True, slots=True)
class LeftPage(Event):
    """A player's live table has gone out of view, or lies unattended."""

    table: str
    person: Key
    told: bool  # whether they know of their latest call to act


@dataclass(frozen=True, slots=True)
class PageOpened(Event):
    """A page has signed in, for the first time or after a break."""

    person: Key
    table: str  # the one that it asked for, if any
    launch: int  # the same each time that one page signs in


@dataclass(frozen=True, slots=True)
class PagesClosed(Event):
    """The last of a person's pages has lost its socket."""

    person: Key


@dataclass(frozen=True, slots=True)
class PersonChanged(Event):
    """The bot can now write to a person, or has forgotten them."""

    person: Key


@dataclass(frozen=True, slots=True)
class MemberLeft(Event):
    """Someone has left a group or a circle, or been removed. They may have no profile."""

    home: Key
    chat_id: int


@dataclass(frozen=True, slots=True)
class PromptsDropped(Event):
    """A group has become a supergroup, in which the ids of its old messages mean nothing."""


@dataclass(frozen=True, slots=True)
class MiniAppChanged(Event):
    """`Service.mini_app.launch` is new: the live table has moved, come or gone."""


@dataclass(frozen=True, slots=True)
class ReviewWorkerLost(Event):
    pass


@dataclass(frozen=True, slots=True)
class EarlierDatabaseFound(Event):
    incident: Incident
    owners: list[Person]  # the earlier database's owners by link, unknown to this one


E = TypeVar("E", bound=Event)


class Events:
    def __init__(self) -> None:
        self._listeners: defaultdict[type[Event], list[Callable[[Any], None]]] = defaultdict(list)

    def subscribe(self, kind: type[E], listener: Callable[[E], None]) -> None:
        self._listeners[kind].append(listener)

    def publish(self, event: Event) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
