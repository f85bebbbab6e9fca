"""The link by which a host becomes an owner, from the real commands."""

import asyncio
import os
import re
import sys

import pytest

from tests.support.process import RUNNING, environment, rhum

LINK = re.compile(r"https://t\.me/\w+\?start=owner-\w+")


async def test_the_link_comes_from_a_command_and_stays_out_of_the_log(tg, tmp_path, database_url):
    env, anna = environment(tg, log_level="debug", database_url=database_url), tg.user("Anna")

    async def owner(*args):
        async with rhum(tmp_path, env, "owner", *args) as command:
            return await command.ended(), command.output

    assert (await owner())[0] == 1
    async with rhum(tmp_path, env, "run") as bot:
        await bot.says("no owner yet")
        link = LINK.search((await owner())[1])[0]
        await anna.chat.wait_for("You are an owner", after=anna.open(link))
        assert await owner("--list") == (0, f"{anna.id}  Anna  [link]")
        assert (await owner("--remove", "5"))[0] == 1
    assert link.rpartition("-")[2] not in bot.output
    assert not LINK.search(bot.output)
    async with rhum(tmp_path, env, "run") as bot:
        await bot.says(RUNNING)
        await anna.chat.wait_for("Matches on", after=anna.command(anna.chat, "/admin"))
    assert "no owner" not in bot.output


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a terminal")
async def test_at_a_terminal_the_first_run_prints_it(tg, tmp_path):
    reader, terminal = os.openpty()
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run"), cwd=tmp_path, env=environment(tg), stdout=terminal
    )
    os.close(terminal)
    try:
        printed = ""
        while not (link := re.search(rf"({LINK.pattern})\s", printed)):
            printed += (await asyncio.to_thread(os.read, reader, 4096)).decode()
        anna = tg.user("Anna")
        assert await anna.chat.wait_for("You are an owner", after=anna.open(link[1]))
    finally:
        child.kill()
        await child.wait()
        os.close(reader)
