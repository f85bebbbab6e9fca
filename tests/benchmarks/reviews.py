"""What 50 reviews, asked for at once, cost those who are playing."""

import asyncio
from functools import partial
from itertools import count, islice
from random import Random
from time import perf_counter

from msgspec.structs import replace

from bot.screens.chat.callback_data import ReviewTap
from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.loads import answer_times, interleaved, keep_tapping, p99_and_median
from tests.benchmarks.harness.positions import finished
from tests.benchmarks.harness.venues import club_in, opened, prepared
from tests.benchmarks.report import Row

LIVE, AT_ONCE, ROUNDS = 1000, 50, 5
RATE, TAPS_A_ROUND = 100, 1000


def _askers(tg, filler):
    """Each with a finished hand that nobody has reviewed yet."""
    for seed in range(2 * ROUNDS * AT_ONCE // 4 + 1):
        group, users = club_in(tg, 4, Random(seed))
        (home, people), (state, hands) = filler.club(group, users), finished(seed)
        hands = [replace(hand, who=tuple(people), credited=tuple(people)) for hand in hands]
        table = filler.table(state, home, people, hands=hands).id
        yield from ((user, table) for user in users)


async def _ask_in_vain(user, table):
    """For a hand that was never played: the cost of the tap, without that of a review."""
    await user.forge(user.chat.post(None, text="Hand 99"), ReviewTap(table, 99).data)
    return perf_counter()


async def _ask(user, table):
    await user.forge(user.chat.post(None, text="Hand 1"), ReviewTap(table, 1).data)
    await user.chat.wait_for("Review of hand", within=120)
    return perf_counter()


async def _round(venue, seeds, askers=(), ask=_ask):
    tapping = asyncio.create_task(answer_times(venue, RATE, TAPS_A_ROUND, next(seeds)))
    await asyncio.sleep(0.5)
    began = perf_counter()
    answered = await asyncio.gather(*(ask(*asker) for asker in islice(askers, AT_ONCE)))
    times = await tapping
    return *p99_and_median(times), max([began, *answered]) - began


async def reviews():
    async with prepared(LIVE) as (tg, path, tables):
        async with filling(path) as filler:
            askers = iter(list(_askers(tg, filler)))
        async with opened(tg, path, tables) as venue:
            await keep_tapping(venue, 2000, 8)
            bursts = ((), (askers, _ask_in_vain), (askers,))
            measures = [partial(_round, venue, count(), *burst) for burst in bursts]
            usual, refused, during = await interleaved(measures, ROUNDS, warm=True)
    detail = f"median {during[1]:.1f} ms; the last review came after {during[2]:.1f} s"
    return [
        Row(
            "Tap to answer, 99th percentile, no review",
            usual[0],
            "ms",
            detail=f"median {usual[1]:.1f} ms",
        ),
        Row("  with 50 more taps at once", refused[0], "ms", detail=f"median {refused[1]:.1f} ms"),
        Row("  with 50 reviews asked at once", during[0], "ms", 100, 30, detail),
    ]
