"""What a tap of whole turns in the chat costs, against the baseline."""

from functools import partial

from tests.benchmarks.harness.loads import cpu_a_tap, interleaved
from tests.benchmarks.harness.venues import at_baseline, at_bot
from tests.benchmarks.report import Row

TABLES, TAPS_EACH, ROUNDS = 20, 15, 9


async def cpu():
    async with at_baseline(TABLES) as baseline, at_bot(TABLES) as bot:
        measures = [partial(cpu_a_tap, venue, TAPS_EACH) for venue in (baseline, bot)]
        base, ours = await interleaved(measures, ROUNDS)
    label = "CPU a tap of whole turns in the chat, against the default bot"
    return [Row(label, ours / base, "×", 1, 0.6, f"{ours:.2f} ms against {base:.2f} ms")]
