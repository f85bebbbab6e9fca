"""`rhum run` as its host meets it: what it prints, how it stops, and its exit status."""

import asyncio
import os
import signal
import socket
import stat

import pytest

from storage.store import Store
from tests.support.hosts import eventually, webhook_settings
from tests.support.process import RUNNING, environment, free_port, rhum

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these send POSIX signals")


async def fails_in_one_line(folder, env, reason):
    async with rhum(folder, env, "run") as bot:
        assert await bot.ended() == 1, bot.output
    [line] = bot.lines
    assert line.startswith("rhum: ")
    assert reason in line


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"bot_token": ""}, "get a token from @BotFather"),
        ({"bot_token": "123:wrong"}, "Telegram rejected BOT_TOKEN"),
        ({"database_url": "sqlite:///no/such/folder.db"}, "check DATABASE_URL and its folder"),
        ({"database_url": "postgresql://a:b@127.0.0.1:9/c"}, "cannot reach PostgreSQL"),
    ],
)
async def test_what_stops_it_from_starting_gets_one_line(tg, tmp_path, settings, reason):
    await fails_in_one_line(tmp_path, environment(tg, **settings), reason)


async def test_a_port_in_use_gets_one_line(tg, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        env = environment(tg, port=other.getsockname()[1])
        await fails_in_one_line(tmp_path, env, "change HOST or PORT")


async def test_it_names_its_database_and_says_when_that_is_new(tg, tmp_path):
    for said in ("Made a new, empty database: ", "Games are kept in "):
        async with rhum(tmp_path, environment(tg, log_level="error"), "run") as bot:
            await bot.says(RUNNING)
        assert bot.lines[0].startswith(f"{said}{tmp_path / 'rhum.db'}")


async def test_it_prints_its_address_and_names_the_setting_that_opens_it(tg, tmp_path):
    port = free_port()
    async with rhum(tmp_path, environment(tg, port=port), "run") as bot:
        await bot.says(RUNNING)
    assert f"http://127.0.0.1:{port}, for this machine alone" in bot.lines[1]
    assert "HOST=0.0.0.0" in bot.lines[1]


async def test_a_deleted_database_ends_it_with_the_cause(tg, tmp_path):
    async with rhum(tmp_path, environment(tg), "run") as bot:
        await bot.says(RUNNING)
        (tmp_path / "rhum.db").unlink()
        assert await bot.ended() == 1
    assert bot.lines[-1].startswith("rhum: the database rhum.db was deleted, moved or replaced")
    assert not bot.count("Traceback")
    assert not (tmp_path / "rhum.db").exists()


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("exists", [False, True])
async def test_a_disk_with_no_room_is_named(tg, tmp_path, command, exists):
    if exists:
        await (await Store.open("sqlite:///rhum.db")).close()
    cramped = (
        "import resource; from bot.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000)); raise SystemExit(main())"
    )
    async with rhum(tmp_path, environment(tg), command, program=("-Bc", cramped)) as bot:
        assert await bot.ended() == 1
    assert bot.lines[-1] == "rhum: cannot write the database rhum.db: File too large"


async def test_a_second_process_is_refused_and_a_revoked_token_ends_the_first(tg, tmp_path):
    async with rhum(tmp_path, environment(tg), "run") as first:
        await first.says(f"https://t.me/{tg.username}?startgroup=")
        await fails_in_one_line(tmp_path, environment(tg), "another rhum process is using rhum.db")
        assert first.status is None
        tg.revoke_token()
        tg.user("Anna").start()
        assert await first.ended() == 1
    [line] = first.lines[7:]
    assert line.startswith("rhum: Telegram rejected BOT_TOKEN")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_a_signal_lets_it_finish_what_it_has_in_hand(tg, tmp_path, name):
    anna, number = tg.user("Anna"), getattr(signal, name)
    env = environment(tg, **(webhook_settings() if name == "SIGTERM" else {}))
    async with rhum(tmp_path, env, "run") as bot:
        await bot.says(RUNNING)
        slow = tg.hang("sendMessage")
        anna.start()
        await slow.hit(within=60)
        for _ in range(2):  # as an impatient person would
            bot.send(number)
            await asyncio.sleep(0.1)
        slow.clear()
        assert await bot.ended() == 0
    assert len(bot.lines) == (8 if "PORT" in env else 7), bot.output
    assert anna.chat.bot_messages
    await tg.settled()  # the stand-in may not yet have seen the connections close
    assert tg.idle
    assert not (tmp_path / "rhum.db-wal").exists()


@pytest.mark.parametrize(("old", "flags"), [("", ()), ("123:revoked", ("--new-token",))])
async def test_at_a_terminal_it_asks_for_the_token_checks_it_and_saves_it(tg, tmp_path, old, flags):
    import termios

    (env_file := tmp_path / ".env").write_text(
        f"# mine\nBOT_TOKEN={old}\nLOG_LEVEL=error\n", "utf-16"
    )
    keyboard, terminal = os.openpty()
    async with rhum(tmp_path, environment(tg, bot_token=""), "run", *flags, stdin=terminal) as bot:
        await bot.says("/newbot")
        for typed, reply in (
            ("hello", "That is not a token"),
            ("123:wrong", "Telegram does not know that token"),
            (f"Use this token: {tg.token} ", RUNNING),
        ):
            await eventually(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
            os.write(keyboard, f"{typed}\n".encode())
            await bot.says(reply)
    os.close(keyboard)
    os.close(terminal)
    assert tg.token not in bot.output
    assert env_file.read_text() == f"# mine\nBOT_TOKEN={tg.token}\nLOG_LEVEL=error\n"
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600
