"""From a tap to its answer, at a steady rate: with computers, beside a backup, beside reviews."""

import asyncio
from itertools import islice
from random import Random
from time import perf_counter

from msgspec.structs import replace

from bot.screens.chat.callback_data import ReviewTap
from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.loads import answer_times, keep_tapping, undisturbed
from tests.benchmarks.harness.positions import finished
from tests.benchmarks.harness.venues import club_in, opened, prepared
from tests.benchmarks.report import Row, percentile

LIVE, STORED = 1000, 100_000
RATE, SECONDS = 35, 45  # taps a second, and how long each row lasts at the least
WARMING_TAPS, WARMING_AT_ONCE = 2000, 8
LONGEST_BACKUP = 900  # seconds
REVIEWS, BURSTS = 50, 8  # asked at once; and how often, at the most


def _askers(tg, filler):
    """Each with a finished hand that nobody has reviewed yet."""
    for seed in range(BURSTS * REVIEWS // 4):
        group, users = club_in(tg, 4, Random(seed))
        (home, people), (state, hands) = filler.club(group, users), finished(seed)
        hands = [replace(hand, who=tuple(people), credited=tuple(people)) for hand in hands]
        table = filler.table(state, home, people, hands=hands).id
        yield from ((user, table) for user in users)


async def _review(user, table):
    await user.forge(user.chat.post(None, text="Hand 1"), ReviewTap(table, 1).data)
    await user.chat.wait_for("Review of hand", within=120)


async def _reviews(askers):
    asking = list(islice(askers, REVIEWS))
    assert len(asking) == REVIEWS, "the reviews came sooner than BURSTS allows for"
    await asyncio.gather(*(_review(*asker) for asker in asking))


async def _backup_named(path, pattern):
    async with asyncio.timeout(LONGEST_BACKUP):
        while not (found := list(path.parent.glob(f"backups/{pattern}"))):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found[0]


async def _back_up(owner, path):
    panel = await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
    owner.tap(panel, "Back up now")
    made = await _backup_named(path, "*-requested.db")
    await asyncio.to_thread(made.unlink)  # as the bot does with its oldest


async def _again_and_again(work):
    """Repeat the work for `SECONDS`, and finish the last. Returns the seconds that each took."""
    began, count = perf_counter(), 0
    while perf_counter() - began < SECONDS:
        await work()
        count += 1
    return (perf_counter() - began) / count


async def _row(label, venue, seed, work, what=""):
    """Taps are timed for as long as the work goes on beside them."""
    await venue.process.at_rest()
    with undisturbed():
        beside = asyncio.create_task(_again_and_again(work))
        times = await answer_times(venue, RATE, seed, until=beside.done)
    detail = f"median {percentile(times, 50):.1f} ms, {len(times)} taps"
    seconds = beside.result()
    detail += f"; {what} in {seconds:.0f} s" if what else ""
    return Row(label, percentile(times, 99), "ms", 100, 30, detail)


async def answers():
    async with prepared(LIVE, STORED, computers=True) as (tg, path, tables):
        async with filling(path) as filler:
            askers = iter(list(_askers(tg, filler)))
        owner, size = tg.user("Marta", started=True), f"{path.stat().st_size / 1e6:.0f} MB"
        async with opened(tg, path, tables, owners=owner.id, backups="on") as venue:
            await keep_tapping(venue, WARMING_TAPS, WARMING_AT_ONCE)
            await _backup_named(path, "*.db")  # the day's own, which began with the bot
            label = f"Tap to answer, 99th percentile, {RATE} a second, with computers"
            return [
                await _row(label, venue, 1, lambda: asyncio.sleep(SECONDS)),
                await _row("  and during a backup", venue, 2, lambda: _back_up(owner, path), size),
                await _row("  and with 50 reviews asked", venue, 3, lambda: _reviews(askers), "50"),
            ]
