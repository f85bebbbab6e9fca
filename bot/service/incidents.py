"""Incidents. The owners get one message when each begins, and one when it is over."""

import msgspec

from bot.owners import Alert, Incident, IncidentKind
from bot.service.clock import Clock
from bot.service.formats import as_json
from bot.service.people.owners import Owners
from bot.structs import replace
from storage.change import Change
from storage.store import Store

KEPT = 10  # incidents that are over


async def stored_incidents(store: Store) -> tuple[Incident, ...]:
    return msgspec.json.decode(await store.meta("trouble") or "[]", type=tuple[Incident, ...])


class Incidents:
    def __init__(self, store: Store, owners: Owners, clock: Clock) -> None:
        self._store, self._owners, self._clock = store, owners, clock
        self.recent: tuple[Incident, ...] = ()  # the latest first

    async def load(self) -> None:
        """Load stored incidents, so that a restart neither repeats an alert nor drops an end."""
        self.recent = await stored_incidents(self._store)

    def current(self, kind: IncidentKind) -> Incident | None:
        return next((t for t in self.recent if t.kind == kind and t.ended is None), None)

    async def begin(self, kind: IncidentKind, detail: str = "", ago: float = 0) -> None:
        if not self.current(kind):
            trouble = Incident(kind, self._clock.date() - ago, None, detail)
            self.recent = (trouble, *self.recent)
            await self._tell(trouble)

    async def end(self, kind: IncidentKind, ago: float = 0) -> None:
        if trouble := self.current(kind):
            over = replace(trouble, ended=max(trouble.began, self._clock.date() - ago))
            self.recent = tuple(over if t is trouble else t for t in self.recent)
            await self._tell(over)

    async def follow(self, kind: IncidentKind, why: str | None) -> None:
        """Begin an incident if there is a reason `why`, and end it if there is none."""
        await (self.begin(kind, why) if why else self.end(kind))

    async def _tell(self, trouble: Incident) -> None:
        old = [t for t in self.recent if t.ended is not None][KEPT:]
        self.recent, change = tuple(t for t in self.recent if t not in old), Change()
        change.set_meta("trouble", as_json(self.recent))
        await self._owners.tell(Alert(trouble), change)
