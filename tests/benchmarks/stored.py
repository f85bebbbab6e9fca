"""Whether tables that only lie in the database slow down a tap, or the start."""

from functools import partial

from tests.benchmarks.harness.loads import cpu_a_tap, interleaved
from tests.benchmarks.harness.processes import running_bot
from tests.benchmarks.harness.venues import opened, prepared
from tests.benchmarks.report import Row

FEW, MANY = 1000, 100_000
LIVE, TAPS_EACH, ROUNDS = 100, 3, 7


async def _start_up(tg, path, _):
    async with running_bot(tg, path) as process:
        return process.start_up * 1000


async def stored():
    async with prepared(LIVE, FEW) as few, prepared(LIVE, MANY) as many:
        starts = await interleaved([partial(_start_up, *parts) for parts in (few, many)], ROUNDS)
        async with opened(*few) as small, opened(*many) as large:
            measures = [partial(cpu_a_tap, venue, TAPS_EACH) for venue in (small, large)]
            taps = await interleaved(measures, ROUNDS)

    def row(label, few, many, digits):
        return Row(
            label, many / few, "×", 1.2, 1, f"{many:.{digits}f} ms against {few:.{digits}f} ms"
        )

    return [
        row("CPU a tap, 100,000 tables stored against 1,000", *taps, 2),
        row("Start-up time, 100,000 tables stored against 1,000", *starts, 0),
    ]
