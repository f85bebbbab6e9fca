"""The ways of tapping: one table at a time, all at once, and at a steady rate."""

import asyncio
import gc
from collections import deque
from contextlib import contextmanager
from random import Random
from time import perf_counter

from tests.benchmarks.report import percentile

ROUNDS = 5


async def interleaved(measures, rounds=ROUNDS):
    """The median of each measure, all taken in turn. A first round does not count."""
    figures = [[] for _ in measures]
    for _ in range(rounds + 1):
        for measure, own in zip(measures, figures, strict=True):
            with undisturbed():
                own.append(await measure())
    return [percentile(own[1:], 50) for own in figures]


@contextmanager
def undisturbed():
    # A collection here, among all the stand-in's people, would pass for a delay in the bot.
    gc.collect()
    gc.disable()
    try:
        yield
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
    """So many tables tap as soon as they can."""
    left, idle = iter(range(taps)), deque(venue.tables)

    async def one_after_another():
        for _ in left:
            table = idle.popleft()
            await table.tap()
            await table.ready()
            idle.append(table)

    await asyncio.gather(*(one_after_another() for _ in range(at_once)))
    await venue.process.at_rest()


async def answer_times(venue, rate, seed, until):
    """Milliseconds. Taps come at random moments, however far behind the bot is."""
    rng, idle, times = Random(seed), list(venue.tables), []

    async def tap(table):
        began = perf_counter()
        times.append((await table.tap() - began) * 1000)
        await table.ready()
        idle.append(table)

    due = perf_counter()
    async with asyncio.TaskGroup() as group:
        while not until():
            due += rng.expovariate(rate)
            await asyncio.sleep(due - perf_counter())
            group.create_task(tap(idle.pop(rng.randrange(len(idle)))))
    return times
