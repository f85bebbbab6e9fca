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
        return next(
            (each for each in self.recent if each.kind == kind and each.ended is None), None
        )

    async def begin(self, kind: IncidentKind, detail: str = "", ago: float = 0) -> None:
        if not self.current(kind):
            incident = Incident(kind, self._clock.date() - ago, None, detail)
            self.recent = (incident, *self.recent)
            await self._tell(incident)

    async def end(self, kind: IncidentKind, ago: float = 0) -> None:
        if incident := self.current(kind):
            over = replace(incident, ended=max(incident.began, self._clock.date() - ago))
            self.recent = tuple(over if each is incident else each for each in self.recent)
            await self._tell(over)

    async def follow(self, kind: IncidentKind, why: str | None) -> None:
        """Begin an incident if there is a reason `why`, and end it if there is none."""
        await (self.begin(kind, why) if why else self.end(kind))

    async def _tell(self, incident: Incident) -> None:
        old = [each for each in self.recent if each.ended is not None][KEPT:]
        self.recent, change = tuple(each for each in self.recent if each not in old), Change()
        change.set_meta("trouble", as_json(self.recent))
        await self._owners.tell(Alert(incident), change)
