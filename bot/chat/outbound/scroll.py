"""Whether a group's live message has scrolled away, as far as the bot can tell."""

from collections import deque

from cachetools import LRUCache

from bot.service.clock import Clock

SCROLLED_AWAY = 10  # messages
# Privacy mode hides people's chat, so a message counts as scrolled away after this long.
UNSEEN_TURNS, UNSEEN_SECONDS = 4, 60


def is_supergroup(chat_id: int) -> bool:
    return chat_id < -(10**12)


class ScrollTracker:
    """Counts later messages by id. A supergroup has its own ids; all other chats share theirs."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._first_edited: LRUCache[tuple[int, int], tuple[int, float]] = LRUCache(8000)
        self._latest: LRUCache[int, int] = LRUCache(8000)
        self._shared: deque[tuple[int, int]] = deque(maxlen=2000)

    def latest(self, chat_id: int) -> int:
        """The id of a chat's newest message, or 0 if none has been seen."""
        return self._latest.get(chat_id, 0)

    def saw(self, chat_id: int, message_id: int) -> None:
        self._latest[chat_id] = max(message_id, self.latest(chat_id))
        if not is_supergroup(chat_id):
            self._shared.append((chat_id, message_id))

    def buried(self, chat_id: int, message_id: int, turn: int) -> bool:
        if chat_id > 0:
            return False
        now = self._clock.now()
        first_turn, since = self._first_edited.setdefault((chat_id, message_id), (turn, now))
        if turn - first_turn >= UNSEEN_TURNS - 1 and now - since >= UNSEEN_SECONDS:
            return True
        later = range(message_id + 1, self.latest(chat_id) + 1)
        if len(later) < SCROLLED_AWAY or is_supergroup(chat_id):
            return len(later) >= SCROLLED_AWAY
        elsewhere = {other for chat, other in self._shared if chat != chat_id and other in later}
        return len(later) - len(elsewhere) >= SCROLLED_AWAY
