"""What is waiting to go to one chat, and what the scheduler has learnt about that chat."""

import asyncio
from collections import deque
from typing import Literal

from bot.chat.outbound.rate_limits import ChatRateLimiter
from bot.service.outbox import Letter

Numbered = tuple[int, Letter]  # number 0 is a letter that could not be stored
# Check whether the screen is behind; or draw it again even if it does not seem so.
Want = Literal["check", "redraw"]


class ChatState:
    """Outlives a queue. Losing it costs at most a refused call."""

    __slots__ = ("limiter", "no_photos_until")

    def __init__(self, limits: bool) -> None:
        self.limiter = ChatRateLimiter(limits)
        self.no_photos_until = float("-inf")


class ChatQueue:
    def __init__(self, state: ChatState) -> None:
        self.state = state
        self.notices: deque[Numbered] = deque()
        self.replies: list[Numbered] = []
        self.tables: dict[str, Want] = {}
        self.to_remove: dict[int, Literal["delete", "unbutton"]] = {}
        self.in_hand: Numbered | None = None
        self.closed_topics: set[int] = set()
        self.muted_until = float("-inf")
        self.resting = False  # until its time comes, or something changes
        self.in_line = False  # for a share of the bot's rate
        self.changed = asyncio.Event()

    def add_reply(self, numbered: Numbered, most: int) -> list[Numbered]:
        """Queue a reply. Returns those that it displaces, so that nobody can flood the queue."""
        letter = numbered[1]
        queued = [other for other in self.replies if other is not self.in_hand]

        def outdated(other: Letter) -> bool:
            if letter.replaces:
                return other.replaces == letter.replaces
            return (other.notice, other.thread, other.replaces) == (
                letter.notice,
                letter.thread,
                None,
            )

        displaced = [other for other in queued if outdated(other[1])]
        own = [
            other for other in queued if other[1].asker == letter.asker and other not in displaced
        ]
        displaced += own[: max(0, len(own) + 1 - most)]
        self.replies = [other for other in self.replies if other not in displaced] + [numbered]
        return displaced

    def remove(self, numbered: Numbered) -> None:
        if self.notices and self.notices[0] is numbered:
            self.notices.popleft()
        else:
            self.replies = [other for other in self.replies if other is not numbered]
