"""Strangers' connections: how long they last, how many there may be, and who hears of it."""

import asyncio
import os
import time
from contextlib import AsyncExitStack, suppress

import pytest
from aiohttp import WSCloseCode
from prometheus_client.parser import text_string_to_metric_families

from tests.support.hosts import eventually, get
from tests.support.process import PATIENCE, RUNNING, environment, free_port, rhum
from tests.support.sockets import open_sockets

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: rhum\r\n"
POST = b"POST /telegram HTTP/1.1\r\nHost: rhum\r\nContent-Length: 100000\r\n"
SECRET = b"X-Telegram-Bot-Api-Secret-Token: hush\r\n"
WITH_FILES = (
    "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({}, {}));"
    "from bot.web import connections; connections.REQUEST_WITHIN = {};"
    "from bot.cli import main; raise SystemExit(main())"
)
on_posix = pytest.mark.skipif(os.name != "posix", reason="it sets a limit on open files")


@pytest.fixture
def club(live_club):
    return live_club


@pytest.fixture
async def connect():
    async def connect(port, sends=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        stack.callback(writer.close)
        writer.write(sends)
        return reader, writer

    async with AsyncExitStack() as stack:
        yield connect


async def until_closed(reader):
    async with asyncio.timeout(PATIENCE):
        with suppress(ConnectionError):
            await reader.read()


async def health(club):
    return await get(club.sockets.http, club.settings.port, "/healthz")


@pytest.mark.parametrize(
    ("sends", "dribbles", "body"),
    [
        pytest.param(b"", False, "ok\nlimits hit: slow_request", id="nothing"),
        pytest.param(HEALTH + b"X: ", True, "ok\nlimits hit: slow_request", id="headers"),
        pytest.param(POST + b"\r\n", True, "ok\nlimits hit: slow_request", id="a refused body"),
        pytest.param(POST + SECRET + b"\r\n", True, "ok\nlimits hit: slow_request", id="a body"),
        pytest.param(
            HEALTH + b"\r\n" + HEALTH + b"X: ", True, "ok\nlimits hit: slow_request", id="a second"
        ),
        pytest.param(HEALTH + b"\r\n", False, "ok", id="idle after a request"),
    ],
)
async def test_a_slow_connection_is_closed(club, connect, monkeypatch, sends, dribbles, body):
    await club.restart(webhook_url=f"{club.settings.public_url}/telegram", webhook_secret="hush")
    with monkeypatch.context() as patch:
        patch.setattr("bot.web.connections.REQUEST_WITHIN", 0.5)
        reader, writer = await connect(club.settings.port, sends)
        closing = asyncio.create_task(until_closed(reader))
        while not (await asyncio.wait([closing], timeout=0.02))[0]:
            writer.write(b"x" if dribbles else b"")
        await closing
    assert await health(club) == (200, body)


async def test_a_player_outlasts_the_deadline_and_any_crowd(club, connect, monkeypatch):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    port = club.settings.port
    with monkeypatch.context() as patch:
        patch.setattr("bot.web.connections.REQUEST_WITHIN", 1)
        socket = await club.sockets.open(anna)
        await until_closed((await connect(port))[0])
    monkeypatch.setattr("bot.web.connections.MOST_STRANGERS", 3)
    crowd = [await connect(port) for _ in range(5)]
    for reader, _ in crowd[:2]:
        await until_closed(reader)
    for reader, writer in crowd[2:]:
        writer.write(HEALTH + b"\r\n")
        assert b"200 OK" in await reader.readline()
    assert not (await socket.play("lay_all")).get("refused")
    assert await health(club) == (200, "ok\nlimits hit: slow_request, strangers")


async def test_players_leave_room_for_health_to_say_that_files_ran_out(club, monkeypatch):
    monkeypatch.setattr("bot.web.open_files.raise_limit", lambda: 10)
    await club.restart()
    _, users = await club.match()
    *admitted, last = [await club.sockets.open(users[n % 3]) for n in range(8)]
    assert await last.ended() == WSCloseCode.TRY_AGAIN_LATER
    assert await health(club) == (200, "ok\nlimits hit: open_files")
    assert all(socket.frame and not socket.closed for socket in admitted)


async def test_owners_hear_of_many_and_the_metric_counts_each(club, connect, monkeypatch, caplog):
    async def silent(count):
        with monkeypatch.context() as patch:
            patch.setattr("bot.web.connections.REQUEST_WITHIN", 0.01)
            for _ in range(count):
                await until_closed((await connect(club.settings.port))[0])
        await club.wait(30, step=5)

    async def counted():
        _, text = await get(club.sockets.http, club.settings.metrics_port, "/metrics")
        samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
        wanted = ("rhum_limits_hit_total", {"limit": "slow_request"})
        return next(s.value for s in samples if (s.name, s.labels) == wanted)

    owner = await club.person("Marta")
    await club.restart(owners=(owner.id,), metrics_port=free_port())
    last, before = owner.chat.last, await counted()
    await silent(1)
    assert owner.chat.last is last
    await silent(19)
    assert owner.chat.last.text.startswith("⚠️ Too many connections are open.")
    assert (await counted() - before, caplog.text.count("limit hit")) == (20, 1)
    await club.wait(720, step=30)
    assert owner.chat.last.text.startswith("✅ Too many connections are open: over")
    assert await health(club) == (200, "ok")


async def test_malformed_requests_are_refused_and_not_logged(club, connect, caplog):
    for request in (HEALTH + b"no colon\r\n\r\n", HEALTH + b"X: " + b"x" * 9000):
        reader, _ = await connect(club.settings.port, request)
        assert b" 400 " in await reader.readline()
    assert "Traceback" not in caplog.text


@on_posix
async def test_it_raises_its_limit_on_files_and_logs_once(tg, tmp_path, connect, http):
    port, program = free_port(), ("-c", WITH_FILES.format(256, 4096, 2))
    async with rhum(tmp_path, environment(tg, port=port), "run", program=program) as bot:
        await bot.says("The live table is off")
        start = len(bot.lines)
        for reader, _ in [await connect(port) for _ in range(260)]:
            await until_closed(reader)
        # With 256 files, some would have had to give way.
        assert await get(http, port, "/healthz") == (200, "ok\nlimits hit: slow_request")
    assert len(bot.lines) == start + 1, bot.output
    assert "limit hit (slow_request)" in bot.lines[-1]


@on_posix
async def test_with_few_files_a_crowd_leaves_enough_to_play(club, tmp_path, connect):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    await club.stop()
    port, url = club.settings.port, club.settings.public_url
    env = environment(club.tg, port=port, public_url=url, log_level="warning")
    program = ("-c", WITH_FILES.format(128, 128, 600))
    async with rhum(tmp_path, env, "run", program=program) as bot:
        await bot.says("from a group in one tap")
        start, club.tg.state.now = len(bot.lines), time.time  # this bot goes by the real date
        await asyncio.gather(*(connect(port) for _ in range(400)))
        async with open_sockets(club.tg, url) as sockets:
            assert not (await (await sockets.open(anna)).play("lay_all")).get("refused")
            assert await get(sockets.http, port, "/healthz") == (200, "ok\nlimits hit: strangers")
        anna.say(anna.chat, "/privacy")
        await anna.chat.wait_for("/forgetme", within=PATIENCE)
    assert len(bot.lines) == start + 1, bot.output
    assert "limit hit (strangers)" in bot.lines[-1]


@on_posix
async def test_files_that_run_out_all_the_same_get_one_line(tg, tmp_path, connect, http):
    overrated = "from bot.web import open_files; open_files.raise_limit = lambda: 4096;"
    port, program = free_port(), ("-c", overrated + WITH_FILES.format(64, 64, 600))
    async with rhum(tmp_path, environment(tg, port=port), "run", program=program) as bot:
        await bot.says(RUNNING)
        for _ in range(80):
            await connect(port)
        await eventually(lambda: bot.count("limit hit (open_files)"))
        assert await get(http, port, "/healthz") == (200, "ok\nlimits hit: open_files")
    assert (bot.count("limit hit"), bot.count("Traceback")) == (1, 0)
