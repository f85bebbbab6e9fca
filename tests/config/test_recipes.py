"""A host who follows the manual exposes nothing and loses nothing."""

import asyncio
import json
import os
import shutil
import stat
import subprocess
from configparser import ConfigParser
from pathlib import Path

import pytest

from bot.cli import main
from bot.config.settings import Settings, load_settings
from tests.support.club import open_club
from tests.support.hosts import get, webhook_settings
from tests.support.process import ROOT, RUNNING, environment, free_port, rhum

on_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
PASSWORD = 'p/a@s%2Fs$w:o#r?d "x"'


def env_file(folder, mode, text="BOT_TOKEN=123:AbC\n"):
    (path := folder / ".env").write_text(text)
    path.chmod(mode)
    return path


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@on_posix
@pytest.mark.parametrize(
    "command", ["check --offline", "status", "owner", "backup x", "restore", "recount", "copy x"]
)
def test_each_command_makes_the_file_private_and_says_so_once(
    tmp_path, capsys, monkeypatch, command
):
    monkeypatch.setattr("bot.cli.check.start_logging", lambda *_: None)
    path = env_file(tmp_path, 0o644)
    for times in (1, 0):
        main(command.split())
        assert capsys.readouterr().err.count("other users had access to .env") == times
        assert mode_of(path) == 0o600


@on_posix
@pytest.mark.parametrize(("mode", "left"), [(0o640, 0o600), (0o602, 0o600), (0o444, 0o400)])
def test_so_it_does_with_a_file_that_it_cannot_use(tmp_path, mode, left):
    path = env_file(tmp_path, mode, "BOTTOKEN=123:AbC\n")
    assert (main(["run"]), mode_of(path)) == (1, left)


@on_posix
@pytest.mark.parametrize("why", ["another's", "read-only disk", "disk without modes"])
def test_a_file_that_it_may_not_change_is_read_as_it_is(tmp_path, capsys, monkeypatch, why):
    def chmod(*_):
        if why == "read-only disk":
            raise PermissionError

    path = env_file(tmp_path, 0o644)
    if why == "another's":
        monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    else:
        monkeypatch.setattr(Path, "chmod", chmod)
    assert load_settings().bot_token == "123:AbC"
    assert (mode_of(path), capsys.readouterr().err) == (0o644, "")


@on_posix
def test_the_examples_own_recipe_is_private_from_the_start(tmp_path):
    example = Path(shutil.copy(ROOT / ".env.example", tmp_path))
    subprocess.run(example.read_text().split("`")[1].split(), check=True)
    assert mode_of(tmp_path / ".env") == 0o600


@pytest.mark.parametrize(
    ("given", "public"),
    [
        *(({"host": host}, False) for host in ("127.0.0.1", "127.0.0.2", "::1", "Localhost")),
        *(({"host": host}, True) for host in ("0.0.0.0", "::", "10.0.0.5", "127.example.com")),
        ({"public_url": "https://rhum.example.com"}, True),
        ({"webhook_url": "https://rhum.example.com"}, True),
    ],
)
def test_which_ports_count_as_public(given, public):
    assert Settings(**given).port_is_public == public


def test_metrics_stay_on_loopback_unless_their_own_address_is_set():
    given = {"HOST": "0.0.0.0", "METRICS_PORT": "9464"}
    assert load_settings(environ=given).metrics_address == "127.0.0.1"
    assert load_settings(environ=given | {"METRICS_HOST": "10.0.0.5"}).metrics_address == "10.0.0.5"


async def test_metrics_leave_the_webhooks_port(tmp_path, http):
    async with open_club(tmp_path, **webhook_settings(), metrics_port=free_port()) as club:
        assert (await get(http, club.settings.port, "/metrics"))[0] == 404
        assert (await get(http, club.settings.metrics_port, "/metrics"))[0] == 200


async def test_start_up_says_where_the_metrics_are(tg, tmp_path, http):
    settings, own = webhook_settings(), free_port()
    async with rhum(tmp_path, environment(tg, **settings), "run") as bot:
        await bot.says(RUNNING)
        assert (await get(http, settings["port"], "/metrics"))[0] == 404
    assert bot.count("/metrics is off") == 1
    async with rhum(tmp_path, environment(tg, **settings, metrics_port=own), "run") as bot:
        await bot.says(RUNNING)
    assert [line for line in bot.lines if "/metrics" in line] == [
        f"Metrics are at http://127.0.0.1:{own}/metrics"
    ]


def composed(folder, text):
    """The services as Compose reads them, which needs no Docker engine."""
    for program in (["docker", "compose"], ["docker-compose"]):
        tried = shutil.which(program[0]) and subprocess.run(
            [*program, "version", "--short"], capture_output=True, text=True
        )
        if tried and not tried.returncode and not tried.stdout.startswith("1."):
            break
    else:
        pytest.skip("needs Docker Compose")
    shutil.copy(ROOT / "compose.yaml", folder)
    env_file(folder, 0o600, f"BOT_TOKEN=123:AbC\nCOMPOSE_PROFILES=https\n{text}")
    printed = subprocess.check_output([*program, "config", "--format", "json"], cwd=folder)
    return json.loads(printed.replace(b"$$", b"$"))["services"]


def test_compose_keeps_the_bots_folder_and_publishes_it_on_loopback_alone(tmp_path):
    bot = composed(tmp_path, "POSTGRES_PASSWORD=a\n")["bot"]
    settings = load_settings(environ=bot["environment"])
    assert {(port["host_ip"], port["target"]) for port in bot["ports"]} == {
        ("127.0.0.1", settings.port),
        ("127.0.0.1", settings.metrics_port),
    }
    assert settings.metrics_address == "0.0.0.0"  # or the published port would lead nowhere
    assert [(v["type"], v["source"], v["target"]) for v in bot["volumes"]] == [
        ("volume", "data", "/data")
    ]


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs caddy")
@pytest.mark.parametrize("name", ["PUBLIC_URL", "WEBHOOK_URL"])
@pytest.mark.parametrize("ending", ["", "/", "/hush/"])
def test_compose_gives_caddy_the_whole_site_of_either_address(tmp_path, name, ending):
    given = f"POSTGRES_PASSWORD=a\n{name}=https://rhum.example.com{ending}\n"
    caddy = composed(tmp_path, given)["caddy"]
    *shell, script = caddy["command"]
    script = script.replace("caddy run", "caddy adapt").replace("/etc/caddy", str(ROOT / "deploy"))
    config = json.loads(
        subprocess.check_output([*shell, script], env=os.environ | caddy["environment"])
    )
    [server] = config["apps"]["http"]["servers"].values()
    assert server["routes"][0]["match"] == [{"host": ["rhum.example.com"]}]


def test_compose_passes_the_password_apart_from_the_address():
    lines = (line.strip() for line in (ROOT / "compose.yaml").read_text().splitlines())
    users = {line.partition(":")[0] for line in lines if "${POSTGRES_PASSWORD" in line}
    assert users == {"PGPASSWORD", "POSTGRES_PASSWORD"}


async def test_any_password_works_in_compose(tg, tmp_path, postgres):
    services = await asyncio.to_thread(composed, tmp_path, f"POSTGRES_PASSWORD='{PASSWORD}'\n")
    assert services["database"]["environment"]["POSTGRES_PASSWORD"] == PASSWORD
    given, admin = services["bot"]["environment"], postgres.empty_database()
    postgres.sql(admin, f"CREATE ROLE composed LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
    url = given["DATABASE_URL"].replace("//rhum", "//composed")
    url = url.replace("@database/rhum", f"@127.0.0.1:{postgres.port}/postgres")
    env = environment(tg, database_url=url, pgpassword=given.get("PGPASSWORD", ""))
    try:
        async with rhum(tmp_path, env, "check") as check:
            assert await check.ended() == 0, check.output
    finally:
        postgres.sql(admin, "DROP ROLE composed")
    assert "The database works" in check.lines


def test_a_password_from_the_environment_is_kept_out_of_the_log(monkeypatch):
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    assert PASSWORD in load_settings().secrets


def test_the_unit_can_write_backups_on_another_disk():
    unit = ConfigParser(interpolation=None)
    unit.read(ROOT / "deploy/rhum.service")
    # Either of these makes every disk read-only, but for the state directory.
    assert unit["Service"]["ProtectSystem"] != "strict"
    assert not unit["Service"].getboolean("DynamicUser")
