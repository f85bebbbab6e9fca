"""PUBLIC_URL, the button that it gives, and a proxy in front of it."""

import asyncio
import os
import shutil
import ssl
import time
import zipfile
from contextlib import asynccontextmanager

import aiohttp
import pytest
from hatchling.builders.wheel import WheelBuilder
from yarl import URL

from bot.config.settings import BadSetting, load_settings
from tests.support.club import open_club
from tests.support.hosts import command, eventually, get, post
from tests.support.marks import long_after_first
from tests.support.process import ROOT, RUNNING, environment, free_port, rhum
from tests.support.sockets import open_sockets
from tests.support.thumb import turn_message


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rhum.example.com", "https://"),
        ("http://rhum.example.com", "https://"),
        ("http://127.0.0.1:8080", "https://"),
        ("https://localhost:8080", "with a dot"),
        ("https://rhum.example.com:99999", "web address"),
        ("https://me:secret@rhum.example.com", "no user"),
        ("https://rhum.example.com/?a=1", "no user"),
    ],
)
def test_an_address_that_telegram_would_refuse_is_refused_first(url, cause):
    with pytest.raises(BadSetting, match=f"PUBLIC_URL .*{cause}"):
        load_settings(environ={"PUBLIC_URL": url, "PORT": "8080"})


@pytest.mark.parametrize("ending", ["", "/", "/table", "/table/"])
def test_it_needs_a_port_and_may_have_a_path(ending):
    given = {"PUBLIC_URL": f"https://example.com/rhum{ending}"}
    with pytest.raises(BadSetting, match="needs PORT"):
        load_settings(environ=given)
    settings = load_settings(environ=given | {"PORT": "8080"})
    assert settings.live_table_url == "https://example.com/rhum/table/"


async def test_each_private_message_has_the_button_and_the_group_has_none(club):
    group, users = await club.match()
    url = f"{club.settings.live_table_url}?t={(await club.table(group)).id}"
    assert [
        user.chat.find(button="Open table").button("Open table").web_app.url for user in users
    ] == [url] * 3
    assert not group.find(button="Open table")


async def test_without_it_there_is_no_button_and_no_page(tmp_path):
    async with open_club(tmp_path, port=free_port()) as club, aiohttp.ClientSession() as http:
        _, (anna, *_) = await club.match()
        assert not anna.chat.find(button="Open table")
        assert (await get(http, club.settings.port, "/table/"))[0] == 404


async def test_a_refused_button_costs_no_message_and_the_log_says_why(club, caplog):
    def has_it(call):
        return "web_app" in str(call.params)

    fault = club.tg.fail(status=400, description="SOMETHING_NEW", times=None, where=has_it)
    _, users = await club.match()
    for _ in range(3):
        await club.play_turn(users)
    assert "PUBLIC_URL: SOMETHING_NEW" in caplog.text
    assert sum(call.status == 400 for call in club.tg.calls) <= 5
    fault.clear()
    await club.send(users[0], users[0].chat, "/pause")
    await club.wait(600)
    await club.send(users[0], users[0].chat, "/resume")
    assert turn_message(club.on_turn(users)).find("Open table")


async def test_metrics_leave_the_public_port_for_one_of_their_own(club):
    http, port = club.sockets.http, club.settings.port
    await club.restart(metrics_port=free_port())
    assert (await get(http, port, "/metrics"))[0] == 404
    assert await get(http, port, "/healthz") == (200, "ok")
    assert "rhum_sockets" in (await get(http, club.settings.metrics_port, "/metrics"))[1]


@pytest.mark.logs_errors
async def test_a_process_that_loses_its_database_closes_its_sockets(club, postgres):
    await club.restart(database_url=postgres.empty_database())
    _, (anna, *_) = await club.match()
    socket = await club.sockets.open(anna)
    await asyncio.to_thread(postgres.crash)
    try:
        await socket.ended()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await club.sockets.open(anna)
    finally:
        await club.stop()
        await asyncio.to_thread(postgres.start)


async def test_start_up_and_check_say_when_the_address_leads_elsewhere(club, tmp_path, caplog):
    async def check(public_url):
        env = environment(club.tg, port=club.settings.port, public_url=public_url)
        async with rhum(tmp_path, env, "check") as process:
            return await process.ended(), process.lines[-1]

    good, wrong = club.settings.public_url, club.tg.url
    assert await check(good) == (0, f"The live table works: {good}/table/")
    status, line = await check(wrong)
    assert (status, "does not lead to it: it answers" in line) == (1, True)
    await club.restart(public_url=wrong)

    async def warned():
        await club.wait(30)
        return "PUBLIC_URL does not lead" in caplog.text

    await eventually(warned)
    await club.stop()
    status, line = await check(good)
    assert (status, "while the bot runs" in line) == (0, True)


@asynccontextmanager
async def caddy(folder, public_url, port):
    """With the project's own Caddyfile. Yields the authority that has signed its certificate."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs caddy")
    options = "admin off", "skip_install_trust", "local_certs", "auto_https disable_redirects"
    options += ("default_bind 127.0.0.1", f"https_port {URL(public_url).port}")  # in place of 443
    config = folder / "Caddyfile"
    config.write_text(
        "{\n" + "\n".join(options) + f"\n}}\nimport {ROOT / 'deploy' / 'Caddyfile'}\n"
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    env = homes | {"PUBLIC_URL": public_url, "RHUM_ADDRESS": f"127.0.0.1:{port}"}
    process = await asyncio.create_subprocess_exec(
        shutil.which("caddy"), "run", "--config", config, env=env, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        await eventually(lambda: list(folder.glob("caddy/certificates/*/*/*.json")))
        yield folder / "caddy/pki/authorities/local/root.crt"
    finally:
        process.terminate()
        await process.wait()


@pytest.mark.parametrize("ending", long_after_first(["", "/", "/rhum", "/games/rhum/"]))
async def test_through_caddy_the_table_plays_and_the_metrics_stay_private(club, tmp_path, ending):
    port, origin = club.settings.port, f"https://127.0.0.1:{free_port()}"
    url = origin + ending
    _, anna = await club.holding("5S 6S 7S KD 9H")
    await club.stop()
    async with caddy(tmp_path, url, port) as authority:
        env = environment(club.tg, port=port, public_url=url, ssl_cert_file=authority)
        trust = ssl.create_default_context(cafile=authority)
        async with (
            rhum(tmp_path, env, "run") as bot,
            open_sockets(club.tg, url.rstrip("/"), ssl=trust) as sockets,
        ):
            await bot.says(RUNNING)
            async with rhum(tmp_path, env, "check") as check:
                assert await check.ended() == 0, check.output
                assert "The live table works" in check.output
            club.tg.state.now = time.time  # this bot goes by the real date
            socket = await sockets.open(anna)
            await socket.play("lay_all")
            assert len(socket.frame["melds"]) == 1
            async with sockets.http.get(f"{origin}/metrics") as metrics:
                assert metrics.status == 404


@pytest.mark.parametrize(
    ("site", "path"), [("/", "/telegram"), ("/rhum/", "/telegram/"), ("/telegram", "/telegram")]
)
async def test_through_caddy_each_update_reaches_the_webhook(club, tmp_path, site, path):
    origin, anna = f"https://127.0.0.1:{free_port()}", club.tg.user("Anna", started=True)
    await club.restart(webhook_url=origin + path, webhook_secret="hush")
    async with caddy(tmp_path, origin + site, club.settings.port) as authority:
        trust = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=authority))
        async with aiohttp.ClientSession(connector=trust) as http:
            assert await post(http, club, command(anna)) == 200
            assert await post(http, club, command(anna), "wrong") == 403
    await club.settle()
    assert len(anna.chat.messages) == 1


def test_the_wheel_holds_the_page(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    page = {file.relative_to(ROOT).as_posix() for file in (ROOT / "bot/web/page").rglob("*.*")}
    with zipfile.ZipFile(wheel) as packed:
        assert page <= set(packed.namelist())
    assert "bot/web/page/index.html" in page
