"""Tells the service what has been sent and drawn: for a restart, and for the clocks."""

from contextlib import suppress

from bot.chat.outbound.chat_queue import Queued
from bot.service.concurrency import Tasks
from bot.service.service import Service, StorageError
from bot.table.people import Key
from bot.table.state import Table


class Progress:
    def __init__(self, service: Service, tasks: Tasks) -> None:
        self._service, self._tasks = service, tasks
        self._behind: dict[str, set[Key]] = {}  # by table
        self._versions: dict[str, int] = {}
        self._delays = service.deadlines.delays
        self._awaited: dict[str, tuple[Key, int]] = {}  # by table: who is on which turn

    def behind(self, table_id: str, chat: Key) -> None:
        self._behind.setdefault(table_id, set()).add(chat)

    def is_behind(self, table_id: str, chat: Key) -> bool:
        return chat in self._behind.get(table_id, ())

    def changed(self, table: Table, since: float | None = None) -> None:
        """Note a table's new state. Call `behind` first, for each chat that now lags it."""
        if (person := table.person_to_act) and self.is_behind(table.id, person):
            self._awaited[table.id] = (person, table.turn)
            self._delays.begin(table, since)
        if table.id in self._behind:
            self._versions[table.id] = table.version
        else:
            self._drawn(table.id, table.version)

    def shown(self, table: Table, chat: Key) -> None:
        """A chat has been sent this state. Any wait for a later state starts now."""
        if self._awaited.get(table.id) == (chat, table.turn):
            self._delays.end(table.id, table.turn)
            self._delays.begin(table)

    def caught_up(self, table_id: str, chat: Key) -> None:
        if self._awaited.get(table_id, (None,))[0] == chat:
            self._delays.end(table_id, self._awaited.pop(table_id)[1])
        self._behind[table_id].discard(chat)
        if not self._behind[table_id]:
            del self._behind[table_id]
            if version := self._versions.pop(table_id, None):
                self._drawn(table_id, version)

    def _drawn(self, table_id: str, version: int) -> None:
        # A restart forgets who was at the live table, and must then give them their messages.
        if not self._service.presence.anyone_at(table_id):
            self._service.messages.drawn(table_id, version)

    def mark_sent(self, *envelopes: Queued) -> None:
        if numbers := [queued.number for queued in envelopes if queued.number]:
            self._tasks.start(self._mark_sent(numbers))

    async def _mark_sent(self, numbers: list[int]) -> None:
        with suppress(StorageError):  # the envelopes are then sent again after a restart
            await self._service.outbox.sent(*numbers)
