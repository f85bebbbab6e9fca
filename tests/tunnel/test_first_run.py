"""The first run's question, `rhum setup`, and what start-up and `rhum check` say of the table."""

import asyncio
import io
import signal
from types import SimpleNamespace

import pytest

from bot.cli import main
from bot.config.settings import load_settings
from bot.tunnel.cloudflare import Cloudflare
from tests.support.hosts import eventually
from tests.support.process import RUNNING, environment, rhum
from tests.support.sockets import open_sockets
from tests.support.terminal import at_a_terminal
from tests.support.tunnel_programs import MACHINE
from tests.support.tunnels import on_posix

pytestmark = on_posix
QUESTION = "Turn on the card table? [y/N]"


@pytest.fixture
def command(tg, monkeypatch, capsys, tmp_path):
    """Runs one in this process, with these lines typed. Returns its status and all that it said."""
    monkeypatch.setenv("TELEGRAM_API_URL", tg.url)
    monkeypatch.setattr("bot.cli.check.start_logging", lambda *_: None)
    monkeypatch.setattr("bot.cli.setup.ASK_EVERY", 0.01)
    (tmp_path / ".env").write_text(f"# mine\nBOT_TOKEN={tg.token}\n")

    async def run(name, *typed):
        keyboard = io.StringIO("".join(f"{line}\n" for line in typed))
        keyboard.isatty = lambda: bool(typed)
        monkeypatch.setattr("sys.stdin", keyboard)
        return await asyncio.to_thread(main, [name]), "".join(capsys.readouterr())

    return run


def saved():
    settings = load_settings(environ={})
    return settings.tunnel, settings.access


async def test_enter_alone_leaves_the_table_off_and_later_keeps_each_answer(command):
    assert (await command("setup", "", ""))[0] == 0
    assert saved() == ("off", "open")
    status, said = await command("setup", "maybe", " YES ", "3", "1", "y")
    assert (status, saved()) == (0, ("cloudflare", "invited"))
    assert all(words in said for words in ("can see the traffic", "Type y for", "Type 1 or 2"))
    await command("setup", "", "", "")
    assert saved() == ("cloudflare", "invited")


@pytest.mark.parametrize("name", ["LANG", "LC_ALL", "LANGUAGE"])
async def test_it_asks_in_the_computers_language(command, monkeypatch, name):
    for other in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(other, raising=False)
    monkeypatch.setenv(name, "it_IT.UTF-8")
    assert "Vuoi attivare il tavolo da gioco? [s/N]" in (await command("setup", "sì", "", "s"))[1]
    assert saved() == ("cloudflare", "invited")


@pytest.mark.parametrize(
    ("platform", "how"),
    [("win32", "winget install"), ("darwin", "brew install"), ("linux", "https://github.com/")],
)
def test_each_system_is_told_its_own_way_to_install(monkeypatch, platform, how):
    monkeypatch.setattr("bot.tunnel.provider.sys", SimpleNamespace(platform=platform))
    assert Cloudflare.source().startswith(how)


async def test_a_missing_program_is_named_by_setup_and_by_check(command, programs):
    (programs.folder / "cloudflared").unlink()
    assert "cloudflared is not installed. Get it:" in (await command("setup", "y", "1", "n"))[1]
    status, said = await command("check")
    assert (status, "cannot start: cloudflared is not installed" in said) == (1, True)
    programs.install("cloudflared")
    status, said = await command("check")
    assert (status, "next start, through Cloudflare" in said, programs.runs) == (0, True, [])


async def test_setup_gives_botfathers_steps_and_notices_when_they_are_done(command, tg):
    setup = asyncio.create_task(command("setup", "y", "tailscale", "n", ""))
    await eventually(lambda: tg.counts["getMe"] >= 3)
    tg.state.main_app = f"https://{MACHINE}/table/"
    status, said = await setup
    assert f"Send it this address: {tg.state.main_app}\n" in said
    assert (status, "Done: the bot has a main Mini App." in said) == (0, True)
    assert "its address must be" in (await command("setup", "", "", ""))[1]


async def test_setup_says_what_it_cannot_change(command, monkeypatch, programs):
    status, said = await command("setup")
    assert (status, "needs a terminal" in said, saved()) == (1, True, ("", "open"))
    assert (await command("setup", "y", "1"))[0] == 1
    assert saved() == ("cloudflare", "open")
    programs.behave("signed out")
    monkeypatch.setenv("ACCESS", "open")
    said = (await command("setup", "y", "2", "y"))[1]
    assert "ACCESS is also set in this terminal's environment" in said
    assert "Tailscale is not connected" in said


async def test_with_an_address_of_its_own_it_asks_for_no_tunnel(command, monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", "https://127.0.0.1:9")
    monkeypatch.setenv("PORT", "9")
    assert "The card table is on, at https://127.0.0.1:9/" in (await command("setup", "y", "n"))[1]
    assert saved() == ("", "invited")


@pytest.mark.long
async def test_ctrl_c_leaves_botfather_for_later(tg, tmp_path):
    async with at_a_terminal(tmp_path, environment(tg), "setup") as host:
        for question, typed in ((QUESTION, "y"), ("1 or 2?", "2"), ("door?", ""), ("now?", "")):
            await host.answer(question, typed)
        await host.shows("Waiting for BotFather")
        await eventually(lambda: tg.counts["getMe"] >= 2)
        host.child.send_signal(signal.SIGINT)
        assert await host.ended() == 0
    assert saved() == ("tailscale", "open")


@pytest.mark.long
async def test_only_a_first_run_at_a_terminal_asks(tg, tmp_path):
    async with rhum(tmp_path, environment(tg), "run") as bot:
        await bot.says("The live table is off")
    async with at_a_terminal(tmp_path, environment(tg), "run") as host:
        await host.shows("To turn it on, run: rhum setup")
    assert not (tmp_path / ".env").exists()
    env = environment(tg, database_url="sqlite:///new.db")
    async with at_a_terminal(tmp_path, env, "run") as host:
        await host.answer(QUESTION, "n")
        await host.shows(RUNNING)
    assert saved() == ("off", "open")


async def first_run_to_a_dealt_hand(tg, folder, programs, choice, env, **how):
    async with at_a_terminal(folder, env, "run", **how) as host:
        await host.answer("then Enter:", tg.token)
        await host.answer(QUESTION, "y")
        await host.answer("1 or 2?", choice)
        await host.shows(RUNNING)
        await host.shows("The live table is at ")
        anna = tg.user("Anna", started=True)
        anna.say(anna.chat, "/newgame")
        lobby = await eventually(lambda: anna.chat.find(button="Deal"))
        anna.tap(lobby, "Deal")

        def button():
            buttons = (b for message in anna.chat.bot_messages for b in message.buttons)
            return next((b.web_app.url for b in buttons if b.web_app), None)

        url = await eventually(button)
        async with open_sockets(tg, programs.reach(url)) as sockets:
            async with sockets.http.get(f"{programs.reach(url)}/table/") as page:
                assert page.status == 200
            socket = await sockets.open(anna, url.partition("?t=")[2])
            await socket.until(lambda: socket.frame["phase"] != "lobby")
            if socket.frame["role"] == "cutting":
                await socket.do("cut")
            assert len(await socket.until(lambda: socket.frame["cards"])) >= 11

        async def check_agrees():
            async with rhum(folder, env, "check") as check:
                assert await check.ended() == 0, check.output
            return check.lines[-1] == f"The live table is on: {url.partition('?')[0]}"

        await eventually(check_agrees)
        host.child.send_signal(signal.SIGINT)
        assert await host.ended() == 0
        assert "WARNING" not in host.screen
        assert (tg.token in host.screen, programs.alive) == (False, [])
        return host.screen


@pytest.mark.long
@pytest.mark.parametrize("choice", ["1", "2"])
async def test_from_an_empty_folder_a_host_reaches_a_dealt_hand(tg, tmp_path, programs, choice):
    await first_run_to_a_dealt_hand(tg, tmp_path, programs, choice, environment(tg, bot_token=""))
