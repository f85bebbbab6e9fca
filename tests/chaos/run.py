"""One run: parties play while the bot is killed and Telegram misbehaves."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from bot.demo import Chaos, StandIn
from tests.chaos.calls import Calls
from tests.chaos.checks import CHECKS
from tests.chaos.daily import DailyPlayer, tries_of
from tests.chaos.evenings import EveningParty
from tests.chaos.evidence import Evidence, looking_at, read_stored
from tests.chaos.fleet import Fleet
from tests.chaos.players import Party
from tests.chaos.screens import stale_screens
from tests.support.process import environment

WITHHELD = 80  # seconds
STUCK = 120  # seconds in which no table moves, or screens do not catch up


@dataclass(frozen=True)
class Plan:
    kills: int
    seed: int = 1
    tables: int = 20
    evenings: int = 0  # groups that play evenings, besides those tables
    daily: int = 3  # people who play the day's deal
    targets: tuple[int, ...] = (500, 1000, 2000)
    gap: float = 2.0  # the most seconds between a recovery and the next kill
    think: float = 0.3  # the most seconds before a tap
    every: int = 10  # kills, between rarer troubles and looks at the screens
    brief: bool = False  # leave out the troubles that take seconds to get over

    def chaos(self):
        rate = 0.005 if self.brief else 0.015
        return Chaos(
            self.seed,
            **dict.fromkeys(("too_many", "server_error", "lost_before", "lost_after"), rate),
            **dict.fromkeys(("foreign_page", "unknown_refusal", "slow"), rate / 2),
            lateness=0.05 if self.brief else 2,
            repeat=0.05,
            reorder=0.05,
            retry_after=0 if self.brief else 1,
            stall=0 if self.brief else 0.5,
        )


class Run:
    def __init__(self, plan, tg, fleet, url):
        self.plan, self.tg, self.fleet, self.url = plan, tg, fleet, url
        self._rng, self._chaos = Random(plan.seed), plan.chaos()
        self.parties, self.calls = [], Calls(tg)
        self.stale, self.screens, self.evidence = [], 0, None

    async def play(self, progress=lambda: None):
        async with self.under_way():
            while self.fleet.kills < self.plan.kills and not self.stale:
                await self._round(min(self.plan.kills, self.fleet.kills + self.plan.every))
                progress()

    @asynccontextmanager
    async def under_way(self):
        """The parties play meanwhile. Then they finish, and the evidence is gathered."""
        await self._sit_down()
        playing = [asyncio.create_task(party.play()) for party in self.parties]
        noting = asyncio.create_task(self.calls.note_pictures())
        try:
            self.wake()
            yield
            await self._finish(playing)
            for task in playing:
                task.cancel()
            await self.look_at_screens()
            if noting.done():
                noting.result()
        finally:
            for task in (*playing, noting):
                task.cancel()
        await self._gather_evidence()

    async def _sit_down(self):
        plan = self.plan
        await self.fleet.start()
        for n in range(plan.tables):
            target = plan.targets[n % len(plan.targets)]
            self.parties.append(
                Party(self.tg, n, plan.seed, target, plan.think, self.fleet.address)
            )
        for _ in range(plan.evenings):
            self.parties.append(EveningParty(self.tg, plan.seed, plan.think, self.fleet.address))
        self.parties += DailyPlayer.some(self.tg, plan.daily, plan.seed, plan.think)
        await asyncio.gather(*(party.sit_down() for party in self.parties))

    async def _gather_evidence(self):
        calls, fleet = self.calls, self.fleet
        calls.drain()
        seen = calls.seen + [frame for party in self.parties for frame in party.frames]
        async with looking_at(self.url) as service:
            for party in self.parties:
                await party.look_up_tables(service)
            ids = [table_id for party in self.parties for table_id in party.tables]
            for party in self.parties:
                ids += await tries_of(service, party) if isinstance(party, DailyPlayer) else []
            stored = {table_id: await read_stored(service, table_id) for table_id in ids}
        self.evidence = Evidence(
            self.parties, stored, seen, calls.pictures, fleet.outages, calls.refused, fleet.log
        )

    def faults(self):
        found = {check.__name__: list(check(self.evidence)) for check in CHECKS}
        return found | {"screens_match_the_stored_state": self.stale}

    def wake(self):
        self.tg.chaos(self._chaos)
        for party in self.parties:
            party.awake.set()

    async def _pause(self):
        await asyncio.sleep(self._rng.uniform(0, self.plan.gap))

    async def _round(self, kills):
        fleet, standby = self.fleet, self.url.startswith("postgres")
        troubles = [] if self.plan.brief else [fleet.stop_cleanly] + [fleet.freeze] * standby
        for trouble in troubles + [fleet.restart_database] * standby:
            await self._pause()
            await trouble()
        while fleet.kills < kills - 1:
            await self._pause()
            if not standby and fleet.kills < kills - 2 and self._rng.random() < 0.15:
                await fleet.kill_twice(self._rng.uniform(0.3, 1.5))
            else:
                await fleet.kill()
        await self._pause()
        await self.kill_and_look()
        self.wake()

    async def kill_and_look(self):
        """Nobody taps after this kill, so the bot must mend the screens by itself."""
        for party in self.parties:
            party.awake.clear()
        await self.fleet.kill()
        await self.look_at_screens()

    async def look_at_screens(self):
        self.tg.calm()
        deadline = time.monotonic() + STUCK
        while True:
            await self.tg.settled(0.05, STUCK)
            faults, compared = await stale_screens(self)
            if not faults or time.monotonic() > deadline:
                break
        self.stale += faults
        self.screens += compared

    async def _finish(self, playing):
        for party in self.parties:
            party.rematches = False
        if not self.plan.brief:
            # Now a process lives long enough for its own time-outs to run out.
            for after in (False, True):
                self.tg.hang(times=5, after=after)
            # Only a cut has a clock here, so those are kept from their players for longer than it.
            withheld = self.tg.fail("sendMessage", status=502, times=None, where=_is_a_cut)
            asyncio.get_running_loop().call_later(WITHHELD, withheld.clear)
        moved, since = None, time.monotonic()
        while time.monotonic() - since < STUCK:
            done, pending = await asyncio.wait(playing, timeout=5)
            for task in done:
                task.result()
            if not pending:
                return
            self.calls.drain()
            chats = (c for p in self.parties for c in (*p.places, *(u.chat for u in p.users)))
            if (now := sum(chat.version for chat in chats)) != moved:
                moved, since = now, time.monotonic()


def _is_a_cut(call):
    return "Your cut" in call.params["text"]


@asynccontextmanager
async def open_run(plan, folder, url, server=None):
    async with StandIn(limits=False) as tg:
        fleet = Fleet(folder, environment(tg, database_url=url), server)
        try:
            yield Run(plan, tg, fleet, url)
        finally:
            await fleet.close()
