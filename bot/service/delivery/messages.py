"""Where each table's live messages and prompts are, and which tables have been drawn."""

import msgspec
from msgspec import Struct

from bot.service.events import Events, PromptsDropped
from bot.service.formats import as_json
from bot.table.events import Notice
from bot.table.people import Key
from storage.change import Change
from storage.store import Store


class LiveMessage(Struct, frozen=True):
    id: int
    edition: str
    photo: bool
    supergroup: bool = False  # a message does not survive its group's upgrade


class MessageIndex:
    def __init__(self, store: Store, events: Events) -> None:
        self._store, self._events = store, events
        self._drawn: dict[str, int] = {}

    async def get(self, table_id: str, chat: Key) -> LiveMessage | None:
        text = await self._store.message(table_id, chat)
        return None if text is None else msgspec.json.decode(text, type=LiveMessage)

    async def all_in(self, chat: Key) -> list[LiveMessage]:
        texts = await self._store.messages_in(chat)
        return [msgspec.json.decode(text, type=LiveMessage) for text in texts]

    async def save(
        self, table_id: str, chat: Key, message: LiveMessage | None, owed: bool = False
    ) -> None:
        """`owed`: the chat does without a message for now, and a restart must send it one."""
        change = Change()
        if message:
            change.save_message(table_id, chat, as_json(message))
        else:
            change.drop_message(table_id, chat)
        if owed:
            self._drawn.pop(table_id, None)
            change.mark_undrawn(table_id)
        await self._store.commit(change)

    async def prompts(self, table_id: str) -> list[tuple[Key, int, str]]:
        return [(Key(row[0]), row[1], row[2]) for row in await self._store.prompts(table_id)]

    async def prompts_in(self, chat: Key) -> list[tuple[str, int, str]]:
        return [(row[0], row[1], row[2]) for row in await self._store.prompts_in(chat)]

    async def tables_shown_in(self, chat: Key) -> list[str]:
        """The tables with a live message or a prompt in a chat."""
        return await self._store.tables_shown_in(chat)

    async def tables_shown(self) -> list[str]:
        """The tables with a live message or a prompt in any chat."""
        return await self._store.tables_shown()

    async def links_drawn(self) -> str:
        """A mark of where the buttons that open the live table lead, in all these messages."""
        return await self._store.meta("links_drawn") or ""

    async def set_links_drawn(self, mark: str) -> None:
        change = Change()
        change.set_meta("links_drawn", mark)
        await self._store.commit(change)

    async def save_prompt(
        self, table_id: str, chat: Key, message: int, notice: Notice | None
    ) -> None:
        change = Change()
        if notice:
            change.add_prompt(table_id, chat, message, as_json(notice))
        else:
            change.drop_prompt(table_id, chat, message)
        await self._store.commit(change)

    async def drop_prompts_in(self, chat: Key) -> None:
        change = Change()
        change.drop_prompts_in(chat)
        await self._store.commit(change)
        self._events.publish(PromptsDropped())

    async def undrawn(self) -> list[str]:
        return await self._store.undrawn_tables()

    def drawn(self, table_id: str, version: int) -> None:
        """Note that a version is on screen. It is stored in bulk, as a loss costs only a redraw."""
        self._drawn[table_id] = version

    def flush_into(self, change: Change) -> None:
        drawn, self._drawn = self._drawn, {}
        for table_id, version in drawn.items():
            change.mark_drawn(table_id, version)
