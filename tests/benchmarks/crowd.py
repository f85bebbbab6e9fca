"""Time to answer, and memory, with 1,000 live tables among 10,000 unfinished ones."""

from functools import partial
from itertools import count

from tests.benchmarks.harness.loads import answer_times, interleaved, keep_tapping, p99_and_median
from tests.benchmarks.harness.venues import at_bot
from tests.benchmarks.report import Row

LIVE, STORED = 1000, 10_000
RATE, TAPS_A_ROUND, ROUNDS = 100, 1000, 3
# Played first, a few tables at a time, so that the bot's caches are as full as they get.
WARMING_TAPS, WARMING_AT_ONCE = 24_000, 8


async def crowd():
    seeds = count()

    async def percentiles(venue):
        times = await answer_times(venue, RATE, TAPS_A_ROUND, next(seeds))
        return *p99_and_median(times), times[-1]

    async with (
        at_bot(LIVE, stored=STORED) as people,
        at_bot(LIVE, stored=STORED, computers=True) as mixed,
    ):
        for venue in (people, mixed):
            await keep_tapping(venue, WARMING_TAPS, WARMING_AT_ONCE)
        measures = [partial(percentiles, venue) for venue in (people, mixed)]
        times = await interleaved(measures, ROUNDS, warm=True)
        memory = [venue.process.peak_megabytes() for venue in (people, mixed)]

    def row(label, p99, middle, longest):
        return Row(label, p99, "ms", 100, 30, f"median {middle:.1f} ms, longest {longest:.0f} ms")

    return [
        row("Tap to answer, 99th percentile, 1,000 tables, 100 a second", *times[0]),
        row("  with two computers at each table", *times[1]),
        Row("Peak memory, 10,000 tables stored and 1,000 live", memory[0], "MB", 150, 115),
        Row("  with two computers at each table", memory[1], "MB", 150, 115),
    ]
