"""A killed bot's tunnel is ended by the next start, and no other process ever is."""

import asyncio
import json
import os
import subprocess
import sys

import psutil
import pytest

from bot.tunnel.process import end_leftovers
from tests.support.hosts import eventually
from tests.support.process import RUNNING, environment, rhum
from tests.support.tunnels import is_alive, on_posix

pytestmark = on_posix
ON = "The live table is at"


@pytest.fixture
def bystander():
    """A process with a tunnel program's name, and a record that would be true of a leftover."""
    command = [sys.executable, "-ISc", "input()", "cloudflared"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        created = psutil.Process(process.pid).create_time()
        yield {"pid": process.pid, "created": created, "program": "cloudflared", "parent": 0}
        process.kill()


@pytest.mark.parametrize(
    ("differs", "spared", "record_kept"),
    [
        ({}, False, False),
        ({"created": 1.0}, True, False),  # its id was given out again
        ({"program": "tailscale"}, True, False),
        ({"parent": "this process"}, True, True),  # its bot still runs
        ({"pid": -1}, True, False),
        ({"pid": 2**70}, True, False),
        ({"pid": "damaged"}, True, False),
    ],
)
def test_only_the_very_process_is_ended(tmp_path, bystander, differs, spared, record_kept):
    record = bystander | differs | ({"parent": os.getpid()} if "parent" in differs else {})
    (path := tmp_path / "rhum-tunnel-1.json").write_text(json.dumps(record))
    end_leftovers(tmp_path)
    assert (is_alive(bystander["pid"]), path.exists()) == (spared, record_kept)


@pytest.mark.long
@pytest.mark.parametrize(
    ("before", "after"),
    [("cloudflare", "cloudflare"), ("tailscale", "tailscale"), ("cloudflare", "off")],
)
async def test_the_next_start_ends_a_killed_bots_tunnel(
    tg, tmp_path, programs, bystander, before, after
):
    async with rhum(tmp_path, environment(tg, tunnel=before), "run"):
        left = (await programs.run(1)).pid
    assert programs.alive == [left]
    async with rhum(tmp_path, environment(tg, tunnel=after), "run") as bot:
        await bot.says(ON if after == "tailscale" else RUNNING)
        expected = [] if after == "off" else [(await programs.run(2)).pid]
        assert programs.alive == expected
    assert is_alive(bystander["pid"])
    assert not bot.count("WARNING")


@pytest.mark.long
async def test_a_second_process_on_the_file_leaves_the_firsts_tunnel_alone(tg, tmp_path, programs):
    env = environment(tg, tunnel="tailscale")
    async with rhum(tmp_path, env, "run") as first:
        await first.says(ON)
        async with rhum(tmp_path, env, "run") as second:
            assert await second.ended() == 1
        assert programs.alive == [run.pid for run in programs.runs] == [programs.runs[0].pid]


@pytest.mark.long
async def test_a_standby_runs_no_tunnel_until_it_takes_over(tg, tmp_path, programs, postgres):
    url = await asyncio.to_thread(postgres.empty_database)
    env = environment(tg, tunnel="tailscale", database_url=url)
    async with rhum(tmp_path, env, "run") as first:
        await first.says(ON)
        async with rhum(tmp_path, env, "run") as second:
            await second.says("standby")
            assert programs.alive == [programs.runs[0].pid]
            await first.kill()
            await second.says(ON)
            await eventually(lambda: programs.alive == [programs.runs[-1].pid])
            assert len(programs.runs) == 2
