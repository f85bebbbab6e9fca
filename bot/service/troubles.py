"""Spells of trouble. The owners get one message when each begins, and one when it is over."""

import msgspec

from bot.owners import Alert, Trouble, TroubleKind
from bot.service.access.owners import Owners
from bot.service.clock import Clock
from bot.service.formats import as_json
from bot.structs import replace
from storage.change import Change
from storage.store import Store

KEPT = 10  # of those that are over


async def stored_troubles(store: Store) -> tuple[Trouble, ...]:
    return msgspec.json.decode(await store.meta("trouble") or "[]", type=tuple[Trouble, ...])


class Troubles:
    def __init__(self, store: Store, owners: Owners, clock: Clock) -> None:
        self._store, self._owners, self._clock = store, owners, clock
        self.spells: tuple[Trouble, ...] = ()  # the latest first

    async def load(self) -> None:
        """So that a restart neither tells of one again, nor forgets to say that it is over."""
        self.spells = await stored_troubles(self._store)

    def current(self, kind: TroubleKind) -> Trouble | None:
        return next((t for t in self.spells if t.kind == kind and t.ended is None), None)

    async def begin(self, kind: TroubleKind, detail: str = "", ago: float = 0) -> None:
        if not self.current(kind):
            trouble = Trouble(kind, self._clock.date() - ago, None, detail)
            self.spells = (trouble, *self.spells)
            await self._tell(trouble)

    async def end(self, kind: TroubleKind, ago: float = 0) -> None:
        if trouble := self.current(kind):
            over = replace(trouble, ended=max(trouble.began, self._clock.date() - ago))
            self.spells = tuple(over if t is trouble else t for t in self.spells)
            await self._tell(over)

    async def follow(self, kind: TroubleKind, why: str | None) -> None:
        """It lasts for as long as there is a reason."""
        await (self.begin(kind, why) if why else self.end(kind))

    async def _tell(self, trouble: Trouble) -> None:
        old = [t for t in self.spells if t.ended is not None][KEPT:]
        self.spells, change = tuple(t for t in self.spells if t not in old), Change()
        change.set_meta("trouble", as_json(self.spells))
        await self._owners.tell(Alert(trouble), change)
