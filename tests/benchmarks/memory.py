"""Memory, with 1,000 tables playing in the chat among 10,000 unfinished ones."""

from tests.benchmarks.harness.loads import keep_tapping
from tests.benchmarks.harness.venues import at_bot
from tests.benchmarks.report import Row

LIVE, STORED = 1000, 10_000
# Played a few tables at a time, until the bot's caches are as full as they get.
TAPS, AT_ONCE = 27_000, 8


async def _peak(label, computers):
    async with at_bot(LIVE, stored=STORED, computers=computers) as venue:
        await keep_tapping(venue, TAPS, AT_ONCE)
        return Row(label, venue.process.peak_megabytes(), "MB", 150, 115)


async def memory():
    return [
        await _peak("Peak memory, 10,000 tables stored and 1,000 live", computers=False),
        await _peak("  with two computers at each table", computers=True),
    ]
