"""What a tap costs, and how many the bot takes, against the baseline."""

from functools import partial

from tests.benchmarks.harness.loads import cpu_a_tap, interleaved, taps_a_second
from tests.benchmarks.harness.players import Selecting
from tests.benchmarks.harness.venues import at_baseline, at_bot
from tests.benchmarks.report import Row

POSITIONS, TAPS_EACH = 20, 15
AT_ONCE, ROUNDS = 128, 7
# The machine's speed swings, so a round lasts about as long at the bot as at the baseline.
BASELINE_TAPS, BOT_TAPS = AT_ONCE * 7, AT_ONCE * 24


async def cpu():
    async with (
        at_baseline(POSITIONS, concurrent=False) as baseline,
        at_bot(POSITIONS, kind=Selecting) as selecting,
        at_bot(POSITIONS) as playing,
        at_bot(POSITIONS, computers=True) as mixed,
    ):
        venues = (baseline, selecting, playing, mixed)
        base, *ours = await interleaved([partial(cpu_a_tap, v, TAPS_EACH) for v in venues])

    def row(label, ms, *targets):
        return Row(label, ms / base, "×", *targets, detail=f"{ms:.2f} ms against {base:.2f} ms")

    return [
        row("CPU a selection tap at one table", ours[0], 0.6, 0.4),
        row("  a tap of whole turns, with pictures", ours[1]),
        row("  the same, with two computers at the table", ours[2]),
    ]


async def throughput():
    async with (
        at_baseline(AT_ONCE, concurrent=True) as baseline,
        at_bot(AT_ONCE) as playing,
        at_bot(AT_ONCE, kind=Selecting) as selecting,
        at_bot(AT_ONCE, computers=True) as mixed,
    ):
        measures = [partial(taps_a_second, baseline, BASELINE_TAPS)]
        measures += [partial(taps_a_second, v, BOT_TAPS) for v in (playing, selecting, mixed)]
        base, *ours = await interleaved(measures, ROUNDS, warm=True)

    def row(label, rate, *targets):
        detail = f"{rate:.0f} against {base:.0f} a second"
        return Row(label, rate / base, "×", *targets, detail=detail, more_is_better=True)

    return [
        row("Taps a second at 128 tables, whole turns with pictures", ours[0], 2, 4),
        row("  selection taps alone", ours[1], 5, 10),
        row("  whole turns, with two computers at each table", ours[2]),
    ]
