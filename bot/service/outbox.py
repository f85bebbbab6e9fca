"""Messages that are stored with the change that caused them, and kept until they are sent."""

import logging
from collections.abc import Sequence
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Any, cast

import msgspec
from msgspec import Struct

from bot.service.formats import as_json
from bot.table.events import Notice
from bot.table.people import Key
from storage.change import Change
from storage.store import Store

log = logging.getLogger(__name__)


class Letter(Struct, frozen=True, omit_defaults=True):
    """A notice with its address. Only the chat knows what a thread or a message is."""

    to: Key
    notice: Notice
    thread: int | None = None
    replaces: int | None = None  # a message to edit, instead of sending one
    asker: Key | None = None  # set on a reply, which gives way to the game's own messages
    home: Key | None = None  # the circle that it is about, if that is where it was asked for


def _leaves(kind: type[Notice]) -> list[type[Notice]]:
    return [leaf for subclass in kind.__subclasses__() for leaf in _leaves(subclass)] or [kind]


@cache
def _any_notice() -> Any:
    """Every kind of notice that has been defined, the chat's pages included."""
    return reduce(or_, _leaves(Notice))


@cache
def stored_letter() -> type[Letter]:
    """The type of a letter as it is read back."""
    fields = [("notice", _any_notice())]
    return cast(
        type[Letter],
        msgspec.defstruct("StoredLetter", fields, bases=(Letter,), frozen=True, omit_defaults=True),
    )


def read_notice(text: str) -> Notice:
    return cast(Notice, msgspec.json.decode(text, type=_any_notice()))


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._numbers = count(1)

    async def load(self) -> None:
        self._numbers = count(await self._store.last_letter() + 1)

    async def unsent(self) -> list[tuple[int, Letter]]:
        letters = []
        for number, text in await self._store.letters():
            try:
                letters.append((number, msgspec.json.decode(text, type=stored_letter())))
            except msgspec.DecodeError:
                log.error("letter %d cannot be read, and is not sent", number)
        return letters

    def add_to(self, change: Change, letters: Sequence[Letter]) -> list[tuple[int, Letter]]:
        numbered = [(next(self._numbers), letter) for letter in letters]
        for number, letter in numbered:
            change.add_letter(number, letter.to, as_json(letter))
        return numbered

    async def sent(self, *numbers: int) -> None:
        change = Change()
        for number in numbers:
            change.drop_letter(number)
        await self._store.commit(change)
