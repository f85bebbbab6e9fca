"""The ways of tapping: one table at a time, all at once, and at a steady rate."""

import asyncio
import gc
from collections import deque
from random import Random
from time import perf_counter

from tests.benchmarks.report import percentile

ROUNDS = 5
RUN_UP = 3  # taps at each table


async def interleaved(measures, rounds=ROUNDS, warm=False):
    """The median of each measure, all taken in turn. Unless warm, a first round does not count."""
    figures = []
    for _ in range(rounds + (not warm)):
        figures.append([await _undisturbed(measure) for measure in measures])
    return [_median(column) for column in zip(*figures[-rounds:], strict=True)]


def _median(figures):
    if isinstance(figures[0], tuple):
        return tuple(map(_median, zip(*figures, strict=True)))
    return percentile(figures, 50)


async def _undisturbed(measure):
    # A collection here, among all the stand-in's people, would pass for a delay in the bot.
    gc.collect()
    gc.disable()
    try:
        return await measure()
    finally:
        gc.enable()


async def cpu_a_tap(venue, taps_each):
    """Milliseconds. The tables take turns, so that only one tap is ever on its way."""
    before = await venue.process.at_rest()
    for table in venue.tables:
        for _ in range(taps_each):
            await table.tap()
            await table.ready()
    return (await venue.process.at_rest() - before) * 1000 / (taps_each * len(venue.tables))


async def keep_tapping(venue, taps, at_once):
    """So many tables tap as soon as they can. Returns the moment at which each tap was done."""
    left, idle, done = iter(range(taps)), deque(venue.tables), []

    async def one_after_another():
        for _ in left:
            table = idle.popleft()
            await table.tap()
            await table.ready()
            done.append(perf_counter())
            idle.append(table)

    await asyncio.gather(*(one_after_another() for _ in range(at_once)))
    await venue.process.at_rest()
    return done


async def taps_a_second(venue, taps):
    """Timed in full swing: after a rest the baseline is several times slower for a while."""
    tables = len(venue.tables)
    run_up = RUN_UP * tables
    for table in venue.tables:
        table.think_ahead(RUN_UP + taps // tables + 1)
    done = await keep_tapping(venue, run_up + taps + tables, tables)
    return taps / (done[run_up + taps] - done[run_up])


async def answer_times(venue, rate, taps, seed, until=lambda: False):
    """Milliseconds, sorted. Taps come at random moments, however far behind the bot is."""
    rng, idle, times = Random(seed), list(venue.tables), []

    async def tap(table):
        began = perf_counter()
        times.append((await table.tap() - began) * 1000)
        await table.ready()
        idle.append(table)

    await venue.process.at_rest()
    due = perf_counter()
    async with asyncio.TaskGroup() as group:
        for _ in range(taps):
            if until():
                break
            due += rng.expovariate(rate)
            await asyncio.sleep(due - perf_counter())
            group.create_task(tap(idle.pop(rng.randrange(len(idle)))))
    return sorted(times)


def p99_and_median(times):
    return percentile(times, 99), percentile(times, 50)
