"""Tells the database what has been sent and drawn, so that a restart repeats little."""

from contextlib import suppress

from bot.chat.outbound.chat_queue import Numbered
from bot.service.concurrency import Tasks
from bot.service.service import Service, StorageError
from bot.table.people import Key
from bot.table.state import Table


class Progress:
    def __init__(self, service: Service, tasks: Tasks) -> None:
        self._service, self._tasks = service, tasks
        self._behind: dict[str, set[Key]] = {}  # by table
        self._versions: dict[str, int] = {}

    def behind(self, table_id: str, chat: Key) -> None:
        self._behind.setdefault(table_id, set()).add(chat)

    def is_behind(self, table_id: str, chat: Key) -> bool:
        return chat in self._behind.get(table_id, ())

    def changed(self, table: Table) -> None:
        """Call it after noting the chats that the change has left behind."""
        if table.id in self._behind:
            self._versions[table.id] = table.version
        else:
            self._service.messages.drawn(table.id, table.version)

    def caught_up(self, table_id: str, chat: Key) -> None:
        self._behind[table_id].discard(chat)
        if not self._behind[table_id]:
            del self._behind[table_id]
            if version := self._versions.pop(table_id, None):
                self._service.messages.drawn(table_id, version)

    def mark_sent(self, *letters: Numbered) -> None:
        if numbers := [number for number, _ in letters if number]:
            self._tasks.start(self._mark_sent(numbers))

    async def _mark_sent(self, numbers: list[int]) -> None:
        with suppress(StorageError):  # then they are sent once more after a restart
            await self._service.outbox.sent(*numbers)
