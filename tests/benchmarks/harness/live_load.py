"""Many tables with everyone on the page: against the bot, and the same messages against a relay."""

import asyncio
import gc
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import aiohttp

from bot.demo import StandIn
from bot.service.formats import as_json
from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.pages import AT_THE_RELEASE, TODAY, Page, Traffic, play
from tests.benchmarks.harness.positions import unfinished
from tests.benchmarks.harness.processes import ROOT, Process, running_bot
from tests.benchmarks.harness.release import FOLDER, create_releases_database, install_release
from tests.benchmarks.harness.venues import club_in
from tests.support.hosts import eventually
from tests.support.process import free_port
from tests.support.sockets import live_table_settings, open_sockets


class Load(NamedTuple):
    """What was measured, once the tables were in full swing."""

    cpu_a_move: float  # ms, with the asks, the heartbeats and the group's messages
    waits: list[float]  # ms from each public move to the last of its four frames
    megabytes: float
    busy: float  # cores
    calls: float  # to Telegram, a second
    traffic: Traffic
    tables: list[list[Page]]


def _moves(traffic):
    return sum(text.startswith(('{"type":"move"', '{"type":"do"')) for *_, text in traffic.sent)


async def under_load(count, seconds, release=False):
    rng, settings, times, traffic = Random(0), live_table_settings(), [], Traffic()
    heartbeats = AT_THE_RELEASE if release else TODAY
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rhum.db"
        if release:
            install_release()
            create_releases_database(path)
            settings["pythonpath"] = FOLDER
        async with StandIn(log=False) as tg:
            clubs = [club_in(tg, 4, rng) for _ in range(count)]
            async with filling(path) as filler:
                for state, made in zip(unfinished(1000), clubs, strict=False):
                    filler.table(state, *filler.club(*made))
            async with (
                running_bot(tg, path, send_limits="on", **settings) as bot,
                open_sockets(tg, settings["public_url"]) as sockets,
                asyncio.TaskGroup() as group,
            ):

                async def open_page(user):
                    page = Page(await sockets.http.ws_connect(sockets.url), heartbeats, traffic)
                    await page.send({"type": "hello", "init_data": tg.init_data(user)})
                    tasks.extend(map(group.create_task, (page.read(), page.keep_beating(rng))))
                    await page.frame_after(1)
                    return page

                tasks = []
                tables = [await asyncio.gather(*map(open_page, users)) for _, users in clubs]
                tasks += [group.create_task(play(t, n, times)) for n, t in enumerate(tables)]
                gc.disable()  # this process's own pauses would be counted against the bot
                # Until each group has had its first message, at Telegram's rate.
                await asyncio.sleep(12 + count / 25)
                traffic.sent.clear()
                traffic.sizes.clear()
                began, cpu, calls = perf_counter(), bot.cpu(), tg.counts.total()
                await asyncio.sleep(seconds)
                cpu, calls = bot.cpu() - cpu, tg.counts.total() - calls
                for task in tasks:
                    task.cancel()
                gc.enable()
                memory = bot.peak_megabytes()
    waits = [wait * 1000 for moment, wait in times if moment >= began]
    each = cpu * 1000 / _moves(traffic)
    return Load(each, waits, memory, cpu / seconds, calls / seconds, traffic, tables)


async def floor_under(load, seconds):
    """The relay's CPU a move, in ms, for the first seconds of that load's messages."""
    sizes, port, replayed = load.traffic.sizes, free_port(), Traffic()
    states = [len(as_json(state)) for state in unfinished(1000)]
    arguments = (port, *(round(mean(each)) for each in (sizes["table"], sizes["reply"], states)))
    with TemporaryDirectory() as folder:
        relay = await asyncio.create_subprocess_exec(
            *(sys.executable, ROOT / "tests/benchmarks/harness/relay.py", *map(str, arguments)),
            cwd=folder,
            stdout=asyncio.subprocess.DEVNULL,
        )
        try:
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:

                async def connect(table):
                    with suppress(aiohttp.ClientConnectionError):
                        return await http.ws_connect(f"http://127.0.0.1:{port}/?table={table}")

                await eventually(lambda: connect("none"))
                sockets = {
                    page: await connect(n) for n, pages in enumerate(load.tables) for page in pages
                }
                process, first = Process(relay.pid, 0), load.traffic.sent[0][0]
                cpu, began = process.cpu(), perf_counter()
                replayed.sent = [sent for sent in load.traffic.sent if sent[0] < first + seconds]
                for moment, page, text in replayed.sent:
                    await asyncio.sleep(began + moment - first - perf_counter())
                    await sockets[page].send_str(text)
                return (await process.at_rest() - cpu) * 1000 / _moves(replayed)
        finally:
            relay.kill()
            await relay.wait()
