"""What is waiting to go to one chat, and what the scheduler has learnt about that chat."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from bot.chat.outbound.rate_limits import ChatRateLimiter
from bot.service.events import Envelope
from bot.table.events import BallotBox, PauseChanged

# "check": redraw if the message is behind. "redraw": even if it does not seem so. "missing": send
# only a message that is missing, for a table that has long been idle.
RefreshMode = Literal["check", "redraw", "missing"]
# The last two leave a note in place of a message from which a page may have been opened.
Removal = Literal["delete", "delete_alone", "unbutton", "note_as_text", "note_as_caption"]


@dataclass(slots=True)
class Tries:
    """How the attempts to send one message have gone so far."""

    refusals: int = 0
    timeouts: int = 0
    not_before: float = -inf
    plain: bool = False  # send the message without its picture


@dataclass(slots=True, eq=False)
class Queued:
    number: int  # 0 for an envelope that could not be stored
    envelope: Envelope
    tries: Tries = field(default_factory=Tries)

    @property
    def urgent(self) -> bool:
        """Votes and pauses go first: stopping a match must not wait behind other replies."""
        return isinstance(self.envelope.notice, BallotBox | PauseChanged)


@dataclass(slots=True)
class PendingRefresh:
    """A live message that may be behind its table."""

    mode: RefreshMode
    asked: bool = False  # by this chat's own tap or command
    tries: Tries = field(default_factory=Tries)


@dataclass(slots=True)
class ChatState:
    """A chat's limits, which outlive its emptied queue. They are kept in memory only."""

    limiter: ChatRateLimiter
    no_photos_until: float = -inf
    muted_until: float = -inf


class ChatQueue:
    def __init__(self, state: ChatState) -> None:
        self.state = state
        self.notices: deque[Queued] = deque()
        self.replies: list[Queued] = []
        self.tables: dict[str, PendingRefresh] = {}
        self.to_remove: dict[int, Removal] = {}
        self.being_sent: Queued | None = None
        self.closed_topics: set[int] = set()
        self.resting = False  # the worker waits for a time, its turn, or a change
        self.changed = asyncio.Event()

    def __bool__(self) -> bool:
        return bool(self.notices or self.replies or self.tables or self.to_remove)

    def wake(self) -> None:
        self.resting = False
        self.changed.set()

    def add_reply(self, new: Queued, most: int) -> list[Queued]:
        """Queue a reply. Returns those that it displaces, so that nobody can flood the queue."""
        envelope = new.envelope
        queued = [other for other in self.replies if other is not self.being_sent]

        def outdated(other: Envelope) -> bool:
            if envelope.replaces or other.replaces:
                return other.replaces == envelope.replaces
            return (other.notice, other.thread) == (envelope.notice, envelope.thread)

        displaced = [other for other in queued if outdated(other.envelope)]
        own = [o for o in queued if o.envelope.asker == envelope.asker and o not in displaced]
        own.sort(key=lambda other: other.urgent)
        displaced += own[: max(0, len(own) + 1 - most)]
        self.replies = [other for other in self.replies if other not in displaced] + [new]
        self.replies.sort(key=lambda other: not other.urgent)
        return displaced

    def remove(self, queued: Queued) -> None:
        for envelopes in (self.notices, self.replies):
            if queued in envelopes:
                envelopes.remove(queued)
