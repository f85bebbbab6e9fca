"""Checks the bot every few seconds: for incidents, and for the figures that only it knows."""

from contextlib import suppress
from math import inf

from bot.chat.api.connection import Connection
from bot.chat.limits import Limits
from bot.chat.outbound.scheduler import Scheduler
from bot.owners import IncidentKind, RuntimeStats
from bot.screens.links import circle_in
from bot.service.admin.admission import Admission
from bot.service.service import Service, StorageError
from bot.table.people import HOUR, MINUTE

EVERY = 5  # seconds
# An incident begins once a fault has lasted LASTS seconds, and ends after CALM without it.
LASTS, CALM = 10, MINUTE
CROWDED = 0.8  # of the send limit


class Monitor:
    def __init__(
        self, service: Service, scheduler: Scheduler, connection: Connection, limits: Limits
    ) -> None:
        self._service, self._scheduler, self._connection = service, scheduler, connection
        self._clock, self._limits = service.clock, limits
        self._admission = Admission(service)
        self._states: dict[IncidentKind, tuple[bool, float]] = {}  # whether faulty, and since when
        self._stored: RuntimeStats | None = None
        self._peak = 0.0
        self._failed_at = -inf

    def note_failure(self) -> None:
        """Note that an update met an error in the bot's own code."""
        self._failed_at = self._clock.now()

    def runtime_stats(self) -> RuntimeStats:
        used = round(self._scheduler.send_limit_used, 3)
        self._peak = max(self._peak, used)
        access, last_move = self._service.door.access, self._service.tables.activity.last_move
        app = self._service.mini_app
        detail = app.launch.url or app.problem
        return RuntimeStats(access, last_move, used, self._peak, app.state, detail)

    async def run(self) -> None:
        while True:
            runtime_stats = self.runtime_stats()
            for kind, wrong in self._signs(runtime_stats).items():
                await self._follow(kind, wrong, runtime_stats)
            with suppress(StorageError):  # `_signs` reports a failing database
                if runtime_stats != self._stored:
                    await self._service.store_runtime_stats(runtime_stats)
                    self._stored = runtime_stats
                await self._admission.answer_requests(circle_in)
            await self._clock.sleep(EVERY)

    def _signs(self, runtime_stats: RuntimeStats) -> dict[IncidentKind, bool]:
        service, scheduler, now = self._service, self._scheduler, self._clock.now()
        rival = now - self._connection.second_copy_at < MINUTE
        return {
            "database": service.deadlines.failing or not scheduler.health.can_read_database,
            "second_copy": rival,
            "no_updates": not (self._connection.working or rival),
            # With no network both sending and receiving fail, and that is one incident.
            "not_sending": not scheduler.health.can_send and self._connection.working,
            "crowded": scheduler.limits and runtime_stats.send_limit_used >= CROWDED,
            "stuck": bool(service.deadlines.stuck),
            "live_table": scheduler.app_button.refused,
            "tunnel": runtime_stats.live_table == "down" and self._connection.working,
            "main_app": service.mini_app.launch.main_app_is_stale,
            "errors": now - self._failed_at < HOUR,
            "review": "review" in self._limits.lately(),
            "connections": self._limits.connections_need_alert,
        }

    async def _follow(self, kind: IncidentKind, wrong: bool, stats: RuntimeStats) -> None:
        now, incidents = self._clock.now(), self._service.incidents
        was, since = self._states.get(kind, (wrong, now))
        since = since if was == wrong else now
        self._states[kind] = (wrong, since)
        if wrong and now - since >= LASTS:
            detail = stats.live_table_detail if kind in ("tunnel", "main_app") else ""
            await incidents.begin(kind, detail, ago=now - since)
        elif not wrong and now - since >= CALM:
            await incidents.end(kind, ago=now - since)
