"""Messages that are stored with the change that caused them, and kept until they are sent."""

import logging
from collections.abc import Sequence
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import Any, cast

import msgspec

from bot.service.events import Envelope
from bot.service.formats import as_json
from bot.table.events import Notice
from storage.change import Change
from storage.store import Store

log = logging.getLogger(__name__)


def _leaves(kind: type[Notice]) -> list[type[Notice]]:
    return [leaf for subclass in kind.__subclasses__() for leaf in _leaves(subclass)] or [kind]


@cache
def _any_notice() -> Any:
    """Every kind of notice that has been defined, the chat's pages included."""
    return reduce(or_, _leaves(Notice))


@cache
def stored_envelope() -> type[Envelope]:
    """The type of an envelope as it is read back."""
    fields = [("notice", _any_notice())]
    return cast(
        type[Envelope],
        msgspec.defstruct(
            "StoredEnvelope", fields, bases=(Envelope,), frozen=True, omit_defaults=True
        ),
    )


def read_notice(text: str) -> Notice:
    return cast(Notice, msgspec.json.decode(text, type=_any_notice()))


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._numbers = count(1)

    async def load(self) -> None:
        self._numbers = count(await self._store.last_envelope() + 1)

    async def unsent(self) -> list[tuple[int, Envelope]]:
        envelopes = []
        for number, text in await self._store.envelopes():
            try:
                envelopes.append((number, msgspec.json.decode(text, type=stored_envelope())))
            except msgspec.DecodeError:
                log.error("envelope %d cannot be read, and is not sent", number)
        return envelopes

    def add_to(self, change: Change, envelopes: Sequence[Envelope]) -> list[tuple[int, Envelope]]:
        numbered = [(next(self._numbers), envelope) for envelope in envelopes]
        for number, envelope in numbered:
            change.add_envelope(number, envelope.to, as_json(envelope))
        return numbered

    async def sent(self, *numbers: int) -> None:
        change = Change()
        for number in numbers:
            change.drop_envelope(number)
        await self._store.commit(change)
