"""The upgrade from schema 5, with ten times the matches."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

from msgspec.structs import replace

from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.loads import interleaved
from tests.benchmarks.harness.positions import finished
from tests.benchmarks.harness.venues import stand_in
from tests.benchmarks.report import Row
from tests.support.process import RUNNING, environment, rhum

FEW, MANY, DISTINCT_MATCHES = 100, 1000, 20
_TO_SCHEMA_5 = "DROP TABLE revocations; UPDATE meta SET value = '5' WHERE name = 'schema'"


async def _released(path, played, groups, each):
    async with filling(path) as filler:
        rng, matches = Random(0), cycle(played)
        for _ in range(groups):
            home, members = filler.club()
            for number, (state, hands) in enumerate(islice(matches, each), 1):
                people = tuple(rng.sample(members, 4))
                hands = [replace(hand, who=people, credited=people) for hand in hands]
                filler.table(state, home, people, number, hands)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_TO_SCHEMA_5)
    return path


async def _seconds(tg, database):
    """From its first line about the upgrade until it serves: the backup and the recount."""
    folder = Path(mkdtemp(dir=database.parent))
    shutil.copy(database, folder / "rhum.db")
    async with rhum(folder, environment(tg), "run") as bot:
        await bot.says("Upgrading the database")
        began = perf_counter()
        while not bot.count(RUNNING):  # each line of progress renews the wait
            await bot.says("", times=len(bot.lines) + 1)
        return perf_counter() - began


async def upgrade():
    played = [finished(seed) for seed in range(DISTINCT_MATCHES)]
    sizes = [(1, FEW), (1, MANY), (FEW // 10, 10), (MANY // 10, 10)]
    with TemporaryDirectory() as folder:
        files = [await _released(Path(folder) / f"{g}-{n}.db", played, g, n) for g, n in sizes]
        async with stand_in() as tg:
            times = await interleaved([partial(_seconds, tg, file) for file in files], 3)
    labels = ("Upgrade, 1,000 matches against 100, in one group", "  in groups of ten")
    return [
        Row(label, many / few, "×", 12, detail=f"{many:.1f} s against {few:.1f} s")
        for label, few, many in zip(labels, times[::2], times[1::2], strict=True)
    ]
