"""What holds for every command, and for the package that carries them."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from bot.cli import COMMANDS, main
from bot.i18n import ENGLISH, LANGUAGES
from tests.support.process import ROOT, environment


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_given_and_wrong_usage_is_status_2(command, capsys):
    for option, status in (("--help", 0), ("--no-such-option", 2)):
        with pytest.raises(SystemExit) as stop:
            main([command, option])
        assert stop.value.code == status
    assert capsys.readouterr().out.startswith(f"usage: rhum {command}")


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out == f"rhum {project['version']}\n"
    versions = re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    assert versions[0] == project["version"] not in versions[1:]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="these need Linux's full device")
@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("arena easy easy --matches 1000000000", 2, "from 1 up to 1000000"),
        ("arena easy easy --jobs 1000000000", 2, "from 1 up to 1024"),
        ('replay "$1" >/dev/full', 1, "No space left on device"),
        ("check --offline >/dev/full", 1, "No space left on device"),
        ("--version >/dev/full", 1, "No space left on device"),
        ("advise <&-", 1, "standard input is closed"),
        ("backup " + "x" * 300, 1, "File name too long"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_failure_is_one_line_with_its_cause(command, status, cause):
    record = ROOT / "tests/records/match-of-four.json"
    line = ["sh", "-c", f'"$0" -m bot {command}', sys.executable, record]
    done = subprocess.run(line, env=environment(), capture_output=True, text=True)
    [said] = done.stderr.splitlines()
    assert (done.returncode, cause in said) == (status, True), said


def test_only_the_commands_that_call_telegram_load_its_libraries():
    script = """
import contextlib, io, sys
from bot.cli import main
for command in sys.argv[1:]:
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        main([command, "--help"])
    print(command, *sorted({"telegram", "aiohttp", "httpx"} & sys.modules.keys()))
"""
    light = [command for command in COMMANDS if command not in ("run", "setup", "demo", "check")]
    printed = subprocess.check_output(
        [sys.executable, "-c", script, *light, "check"], env=environment(), text=True
    ).splitlines()
    assert printed[:-1] == light
    assert "telegram" in printed[-1]


def test_ctrl_c_during_the_imports_gives_no_traceback(monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("bot.cli.import_module", interrupted)
    assert main(["run"]) == 1


def test_the_wheel_holds_both_packages_without_training(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    data = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "storage")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    training = {name for name in data if name.startswith("bot/computer/training/")}
    assert training
    catalogues = {f"bot/i18n/{code}/messages.po" for code in LANGUAGES if code != ENGLISH}
    assert {"storage/migrations/001_start.sql", *catalogues} <= packed
    assert {name for name in packed if ".dist-info/" not in name} == data - training
    assert not any(name.startswith("tests/") or ".env" in name for name in packed)
