"""Whether a group's live message has scrolled away, as far as message ids tell."""

from collections import deque

from cachetools import LRUCache

SCROLLED_AWAY = 10  # messages


def is_supergroup(chat_id: int) -> bool:
    return chat_id < -(10**12)


class ScrollTracker:
    """A supergroup numbers its own messages. All other chats share one sequence."""

    def __init__(self) -> None:
        self._latest: LRUCache[int, int] = LRUCache(8000)
        self._shared: deque[tuple[int, int]] = deque(maxlen=2000)

    def saw(self, chat_id: int, message_id: int) -> None:
        if chat_id < 0:
            self._latest[chat_id] = max(message_id, self._latest.get(chat_id, 0))
        if not is_supergroup(chat_id):
            self._shared.append((chat_id, message_id))

    def buried(self, chat_id: int, message_id: int) -> bool:
        later = range(message_id + 1, self._latest.get(chat_id, 0) + 1)
        if len(later) < SCROLLED_AWAY or is_supergroup(chat_id):
            return len(later) >= SCROLLED_AWAY
        elsewhere = {other for chat, other in self._shared if chat != chat_id and other in later}
        return len(later) - len(elsewhere) >= SCROLLED_AWAY
