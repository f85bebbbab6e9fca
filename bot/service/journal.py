"""Transactions: each holds a change, the letters that it causes, and the update's id."""

import logging
from array import array
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from bot.table.notices import Letter, Notice
from bot.table.people import Key
from storage.change import RING, Change
from storage.store import Store

log = logging.getLogger(__name__)
_encoder = msgspec.json.Encoder()


def as_json(value: object) -> str:
    return _encoder.encode(value).decode()


class Origin(NamedTuple):
    """The update behind an action, and where its answer goes."""

    update_id: int
    chat: Key
    sender: Key  # for an anonymous sender, the group's own key
    thread: int | None = None
    spoken: bool = False  # a command or a typed move: it is answered by a message, not a toast

    def reply(self, notice: Notice, replaces: int | None = None) -> Letter:
        return Letter(self.chat, notice, self.thread, replaces, self.sender)


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_letter: Callable[[int, Letter], None] = lambda number, letter: None
        self.commits = 0
        # Each slot starts with an id that belongs in another, and so matches none.
        self._handled = array("q", range(1, RING + 1))
        self._numbers = count(1)

    async def start(self) -> None:
        """Recall which updates were handled, and hand over the letters that were never sent."""
        for update_id in await self.store.handled():
            self.note_handled(update_id)
        for number, text in await self.store.letters():
            self._numbers = count(number + 1)
            try:
                self.on_letter(number, msgspec.json.decode(text, type=Letter))
            except msgspec.DecodeError:
                log.error("letter %d cannot be read, and is not sent", number)

    def handled(self, update_id: int) -> bool:
        return self._handled[update_id % RING] == update_id

    def note_handled(self, update_id: int) -> None:
        self._handled[update_id % RING] = update_id

    async def commit(
        self, change: Change, letters: Sequence[Letter] = (), origin: Origin | None = None
    ) -> None:
        numbered = [(next(self._numbers), letter) for letter in letters]
        for number, letter in numbered:
            change.add_letter(number, letter.to, as_json(letter))
        if origin:
            change.mark_handled(origin.update_id)
        await self.store.commit(change)
        self.commits += 1
        if origin:
            self.note_handled(origin.update_id)
        for number, letter in numbered:
            self.on_letter(number, letter)

    async def post(self, *letters: Letter, origin: Origin | None = None) -> None:
        await self.commit(Change(), letters, origin)

    async def sent(self, *numbers: int) -> None:
        change = Change()
        for number in numbers:
            change.drop_letter(number)
        await self.store.commit(change)

    async def park(self, updates: dict[int, str]) -> None:
        change = Change()
        for update_id, body in updates.items():
            change.park(update_id, body)
        await self.store.commit(change)

    async def unpark(self, update_id: int) -> None:
        change = Change()
        change.unpark(update_id)
        await self.store.commit(change)

    async def parked(self) -> list[str]:
        return await self.store.parked()
