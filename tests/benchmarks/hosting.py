"""What the host's figures cost with 100,000 tables stored, and what a backup costs the players."""

import asyncio
import sys
from contextlib import AsyncExitStack
from functools import partial
from time import perf_counter

from tests.benchmarks.harness.loads import answer_times, interleaved, keep_tapping, p99_and_median
from tests.benchmarks.harness.venues import opened, prepared
from tests.benchmarks.report import Row, percentile
from tests.support.process import environment, rhum

FEW, MANY, LIVE = 1000, 100_000, 1000
ASKED_A_ROUND = 30
RATE, ROUNDS = 100, 3


async def _admin(owner):
    times = []
    for _ in range(ASKED_A_ROUND):
        began = perf_counter()
        await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
        times.append((perf_counter() - began) * 1000)
    return percentile(times, 50)


async def _status(path, stored):
    began = perf_counter()
    env = environment(database_url=f"sqlite:///{path}")
    async with rhum(path.parent, env, "status", "--json") as command:
        await command.ended()
    assert f'"matches_on":{stored},' in command.output, command.output
    return (perf_counter() - began) * 1000


async def _back_up(owner, path):
    """Returns the seconds that it took."""
    await asyncio.sleep(0.5)  # the taps wait for the bot to be at rest
    panel = await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
    began, old = perf_counter(), set(path.parent.glob("backups/*.db"))
    owner.tap(panel, "Back up now")
    while not set(path.parent.glob("backups/*.db")) - old:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    for file in old:
        await asyncio.to_thread(file.unlink)  # as the bot does after its seventh
    return perf_counter() - began


class _Rounds:
    """Each is as long as a whole backup, and one without has the same taps as the one before."""

    def __init__(self, venue, back_up):
        self._tapping, self._back_up = partial(answer_times, venue, RATE), back_up
        self._seed = self._taps = 0

    async def during(self):
        self._seed += 1
        backup = asyncio.create_task(self._back_up())
        times = await self._tapping(sys.maxsize, self._seed, until=backup.done)
        self._taps = len(times)
        return *p99_and_median(times), backup.result()

    async def usual(self):
        return p99_and_median(await self._tapping(self._taps, self._seed))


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
        rounds = _Rounds(venue, partial(_back_up, owners[-1], path))
        during, usual = await interleaved([rounds.during, rounds.usual], ROUNDS, warm=True)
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
