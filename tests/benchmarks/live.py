"""The live table: what it spares Telegram, and how quick it is under load."""

import asyncio
import gc
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

from bot.demo import StandIn
from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.pages import MOVES_A_TURN, TURN_SECONDS, Page, play
from tests.benchmarks.harness.positions import unfinished
from tests.benchmarks.harness.processes import running_bot
from tests.benchmarks.harness.venues import club_in
from tests.benchmarks.report import Row
from tests.support.sockets import (
    club_with_live_table,
    live_table_settings,
    next_choice,
    open_sockets,
)

MATCHES, TABLES = 3, 500
WARMING, TIMED = 40, 120  # seconds
CALLS_A_SECOND = 30


async def _calls_of_a_match(club, rng):
    """From /newgame to the result. Everyone opens the table when their first message comes."""
    group, users = await club.gather(4, pictures=True)
    await club.wait(60)
    before = club.tg.counts.copy()
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    await club.wait(5, step=1)
    sockets = [await club.sockets.open(user) for user in users]

    async def wait(seconds):
        for _ in range(0, seconds, 2):
            await club.settle()
            for socket in sockets:
                await socket.beat()
                await socket.beat()  # the first has brought any frame that was on its way
                socket.received.clear()
            await club.wait(2)

    while (table := await club.table(group)).playing:
        socket = sockets[table.to_act]
        await wait(TURN_SECONDS // MOVES_A_TURN)
        if socket.frame["role"] == "cutting":
            await socket.do("cut")
        elif socket.frame["role"] == "playing":
            await socket.request("move", **socket.move_of(next_choice(socket.frame, rng)))
    await wait(60)
    made = club.tg.counts - before
    calls = sum(n for name, n in made.items() if name.startswith(("send", "edit", "del")))
    return Counter(calls=calls, turns=table.turn - len(table.match.hands))


async def _tables_a_token():
    tally = Counter()
    for seed in range(MATCHES):
        # The clock is moved by hand, so the beats come far quicker than the socket's real rate.
        with TemporaryDirectory() as folder, patch("bot.web.live_table.channel.RATE", 10**6):
            async with club_with_live_table(Path(folder), limits=True, seed=seed) as club:
                tally += await _calls_of_a_match(club, Random(seed))
    each = tally["calls"] / tally["turns"]
    detail = f"{each:.2f} calls a turn, over {tally['turns']} turns"
    tables = CALLS_A_SECOND * TURN_SECONDS / each
    return Row("Tables a token, everyone on the page", tables, "", 500, 800, detail, True)


async def _under_load():
    rng, settings, times = Random(0), live_table_settings(), []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rhum.db"
        async with StandIn(log=False) as tg:
            clubs = [club_in(tg, 4, rng) for _ in range(TABLES)]
            async with filling(path) as filler:
                for state, made in zip(unfinished(1000), clubs, strict=False):
                    filler.table(state, *filler.club(*made))
            async with (
                running_bot(tg, path, send_limits="on", **settings) as bot,
                open_sockets(tg, settings["public_url"]) as sockets,
                asyncio.TaskGroup() as group,
            ):
                tasks, tables = [], []
                for _, users in clubs:
                    tables.append([Page(await sockets.http.ws_connect(sockets.url)) for _ in users])
                    for page, user in zip(tables[-1], users, strict=True):
                        await page.send({"type": "hello", "init_data": tg.init_data(user)})
                        tasks += map(group.create_task, (page.read(), page.keep_beating(rng)))
                        await page.frame_after(1)
                tasks += [group.create_task(play(t, n, times)) for n, t in enumerate(tables)]
                gc.disable()  # this process's own pauses would be counted against the bot
                await asyncio.sleep(WARMING)
                began, cpu, calls = perf_counter(), bot.cpu(), tg.counts.total()
                await asyncio.sleep(TIMED)
                busy, rate = (bot.cpu() - cpu) / TIMED, (tg.counts.total() - calls) / TIMED
                gc.enable()
                memory = bot.peak_megabytes()
                for task in tasks:
                    task.cancel()
    waits = sorted(wait * 1000 for moment, wait in times if moment >= began)
    detail = f"median {waits[len(waits) // 2]:.1f} ms, {len(waits)} moves"
    return [
        Row(
            "From a move to all four views, 99th percentile, 500 tables",
            *(waits[len(waits) * 99 // 100], "ms", 100, 30, detail),
        ),
        Row("  peak memory", memory, "MB", 300, 200, f"{busy:.2f} of a core, {rate:.0f} calls/s"),
    ]


async def live():
    return [await _tables_a_token(), *await _under_load()]
