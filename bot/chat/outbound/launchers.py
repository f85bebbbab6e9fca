"""The messages from whose button an open page may have been launched.

Telegram for Android cites that message to its servers each minute, and closes the page at any
error. So it is not deleted while the page may be open: it is edited into a note, and goes later.
All this is kept in memory, so a restart leaves the note in the chat.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from bot.chat.outbound.chat_queue import Removal
from bot.service.events import PageOpened, PagesClosed
from bot.service.service import Service
from bot.table.people import MINUTE, Key

KEPT_FOR = 10 * MINUTE  # after the socket closes, since a locked phone's page is still open


@dataclass(slots=True)
class _Page:
    launch: int
    table: str
    notes: list[int] = field(default_factory=list)
    first_later: float = inf  # the id of the first message sent since the launch
    kept_until: float = inf


class Launchers:
    def __init__(self, service: Service, delete: Callable[[Key, int], None]) -> None:
        self._clock, self._delete = service.clock, delete
        self._pages: dict[Key, _Page] = {}
        service.events.subscribe(PageOpened, self._opened)
        service.events.subscribe(PagesClosed, self._closed)

    def sent(self, chat: Key, message: int) -> None:
        if page := self._pages.get(chat):
            page.first_later = min(page.first_later, message)

    def removal(self, chat: Key, table_id: str, message: int, photo: bool) -> Removal:
        """How to remove a message whose button opens this table."""
        page = self._pages.get(chat)
        if not (page and table_id and page.table == table_id and message < page.first_later):
            return "delete"
        page.notes.append(message)
        return "note_as_caption" if photo else "note_as_text"

    def _opened(self, event: PageOpened) -> None:
        old = self._pages.get(event.person)
        if old and old.launch == event.launch:
            old.kept_until = inf
            return
        if old and old.kept_until < inf:
            self._forget(event.person)
        notes = old.notes if old and old.kept_until == inf else []  # open on another device too
        self._pages[event.person] = _Page(event.launch, event.table, notes)

    def _closed(self, event: PagesClosed) -> None:
        if page := self._pages.get(event.person):
            page.kept_until = self._clock.now() + KEPT_FOR

    async def run(self) -> None:
        while True:
            await self._clock.sleep(MINUTE)
            now = self._clock.now()
            for person in [key for key, page in self._pages.items() if page.kept_until <= now]:
                self._forget(person)

    def _forget(self, person: Key) -> None:
        for message in self._pages.pop(person).notes:
            self._delete(person, message)
