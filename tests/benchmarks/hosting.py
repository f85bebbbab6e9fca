"""What the host's figures cost with 100,000 tables stored, and what a backup costs the players."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from statistics import median
from time import perf_counter

from tests.benchmarks.harness.loads import answer_times, interleaved, keep_tapping
from tests.benchmarks.harness.venues import opened, prepared
from tests.benchmarks.report import Row
from tests.support.process import environment, rhum

FEW, MANY, LIVE = 1000, 100_000, 1000
ASKED_A_ROUND = 30
RATE, TAPS_A_ROUND, ROUNDS = 100, 2500, 3


async def _admin(owner):
    times = []
    for _ in range(ASKED_A_ROUND):
        began = perf_counter()
        await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
        times.append((perf_counter() - began) * 1000)
    return median(times)


async def _status(path, stored):
    began = perf_counter()
    env = environment(database_url=f"sqlite:///{path}")
    async with rhum(path.parent, env, "status", "--json") as command:
        await command.ended()
    assert f'"matches_on":{stored},' in command.output, command.output
    return (perf_counter() - began) * 1000


async def _back_up(owner, path):
    """Returns the seconds that it took."""
    panel = await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
    began, old = perf_counter(), set(path.parent.glob("backups/*.db"))
    owner.tap(panel, "Back up now")
    while not set(path.parent.glob("backups/*.db")) - old:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    for file in old:
        file.unlink()
    return perf_counter() - began


async def _tap_to_answer(venue, seeds, back_up=None):
    """With `back_up`, one backup follows another for the whole round."""
    tapping = asyncio.create_task(answer_times(venue, RATE, TAPS_A_ROUND, next(seeds)))
    seconds = []
    if back_up:
        await asyncio.sleep(0.5)  # it waits for the bot to be at rest
    while back_up and not tapping.done():
        seconds.append(await back_up())
    times = await tapping
    return times[len(times) * 99 // 100], times[len(times) // 2], median(seconds or [0])


async def hosting():
    async with AsyncExitStack() as stack:
        owners, paths = [], []
        # Both first: filling a database would keep a running bot waiting for the stand-in.
        both = [await stack.enter_async_context(prepared(LIVE, stored)) for stored in (FEW, MANY)]
        for tg, path, tables in both:
            owners.append(tg.user("Marta", started=True))
            paths.append(path)
            running = opened(tg, path, tables, owners=owners[-1].id, backups="on")
            venue = await stack.enter_async_context(running)
        admin = await interleaved([partial(_admin, owner) for owner in owners])
        status = await interleaved([*map(partial, [_status] * 2, paths, (FEW, MANY))])
        await keep_tapping(venue, 2000, 8)
        measure = partial(_tap_to_answer, venue, count())
        busy = partial(measure, partial(_back_up, owners[-1], path))
        usual, during = await interleaved([measure, busy], ROUNDS, warm=True)
        megabytes = path.stat().st_size / 1e6

    def ratio(label, few, many):
        label = f"{label}, 100,000 tables stored against 1,000"
        return Row(label, many / few, "×", 2, detail=f"{many:.1f} ms against {few:.1f} ms")

    backup = f"median {during[1]:.1f} ms; {megabytes:.0f} MB in {during[2]:.1f} s"
    return [
        ratio("/admin", *admin),
        ratio("rhum status", *status),
        Row(
            "Tap to answer, 99th percentile, no backup",
            usual[0],
            "ms",
            detail=f"median {usual[1]:.1f} ms",
        ),
        Row("  during a backup", during[0], "ms", 100, 30, backup),
    ]
