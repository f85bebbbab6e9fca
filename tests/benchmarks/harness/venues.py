"""A running bot or baseline, with a stand-in of its own and its tables awake."""

import asyncio
from contextlib import asynccontextmanager, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.demo import StandIn
from tests.benchmarks.harness.database import NAMES, Reader, filling
from tests.benchmarks.harness.players import AtBaseline, Playing
from tests.benchmarks.harness.positions import unfinished
from tests.benchmarks.harness.processes import Process, running_baseline, running_bot

POSITIONS = 1000
WAKING_AT_ONCE = 8


class Venue(NamedTuple):
    process: Process
    tables: list


def stand_in():
    return StandIn(limits=False, log=False)


def club_in(tg, people, rng):
    """A group that has had the bot for a while, and its players."""
    names = (f"{name} {rng.randrange(100)}" for name in rng.sample(NAMES, people))
    users = [tg.user(name, started=True) for name in names]
    group = tg.group("Friday cards", users, supergroup=True, add_bot=False)
    group.bot_status = "member"
    return group, users


@asynccontextmanager
async def prepared(live, stored=0, computers=False):
    """A stand-in, a database of unfinished tables, and the people at the live ones."""
    rng, states, tables = Random(0), unfinished(POSITIONS), []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rhum.db"
        async with stand_in() as tg:
            async with filling(path) as filler:
                others = cycle(states)
                for state in states[:: POSITIONS // live][:live]:
                    group, users = club_in(tg, 2 if computers else 4, rng)
                    home, keys = filler.club(group, users)
                    seated = [*keys, None, None][:4]
                    # A person is on turn, so that nothing moves before the table is woken.
                    filler.table(state, home, seated[-state.to_act :] + seated[: -state.to_act])
                    tables.append(Playing(group, users, keys, home))
                    for other in islice(others, max(0, stored - live) // live):
                        filler.table(other, *filler.club())
            yield tg, path, tables


@asynccontextmanager
async def opened(tg, path, tables, **settings):
    async with running_bot(tg, path, **settings) as process:
        with closing(Reader(path)) as reader:
            for table in tables:
                table.reader = reader
            yield await _awake(process, tables)


@asynccontextmanager
async def at_bot(live, **how):
    async with prepared(live, **how) as parts, opened(*parts) as venue:
        yield venue


@asynccontextmanager
async def at_baseline(live):
    # Time stands still here, so that on a slow machine no answer comes too late to count.
    tg = StandIn(limits=False, log=False, now=lambda: 1.8e9)
    async with tg, running_baseline(tg) as process:
        yield await _awake(process, [AtBaseline(tg.user("Anna")) for _ in range(live)])


async def _awake(process, tables):
    asleep = iter(tables)

    async def wake_some():
        for table in asleep:
            await table.wake()
            await table.ready()

    await asyncio.gather(*(wake_some() for _ in range(WAKING_AT_ONCE)))
    return Venue(process, tables)
