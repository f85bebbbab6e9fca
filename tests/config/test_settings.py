"""`.env` as people save it, and `rhum check`."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.cli import main
from bot.cli.setup import TABLE_IS_OFF
from bot.cli.token import ask_for_token
from bot.config.env_file import save_setting
from bot.config.settings import NAMES, BadSetting, Settings, load_settings
from storage.store import Store
from tests.support.postgres import PASSWORD
from tests.support.process import ROOT

PLAIN = "BOT_TOKEN=123:AbC\nDEFAULT_LANGUAGE=it\nPORT=8080\n"
MEANT = Settings("123:AbC", default_language="it", port=8080)


@pytest.fixture(autouse=True)
def keep_logging(monkeypatch):
    monkeypatch.setattr("bot.cli.check.start_logging", lambda *_: None)


def loaded(tmp_path, content, **environ):
    (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings(environ=environ)


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        ("# è mio\n" + PLAIN).encode("cp1252"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "  # a comment\n\n"),
        PLAIN.replace("=", " =\u00a0").replace("\n", "\u200b \n\t"),
        *(re.sub("=(.*)", rf"={quotes[0]}\1{quotes[1]}", PLAIN) for quotes in ("''", '""', "“”")),
        *(re.sub("(?m)^(?=.)", word, PLAIN) for word in ("export ", "SET ")),
        "OTHERS_KEY='one\nPORT=1\n'\nOTHERS_NOTE=it's \"mine\n" + PLAIN,
        "bot_token=123:AbC\nDefault_Language=IT-ch\nport=8080",
        "BOT_TOKEN=\nHOST= # none\nPOSTGRES_PASSWORD=other\n" + PLAIN + PLAIN,
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_every_way_of_saving_it_reads_alike(tmp_path, content):
    assert loaded(tmp_path, content) == MEANT
    for name, value in (("TUNNEL", "tailscale"), ("PORT", "9000"), ("TUNNEL", "cloudflare")):
        save_setting(tmp_path / ".env", name, value)
    assert load_settings(environ={}) == replace(MEANT, tunnel="cloudflare", port=9000)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"TUNNEL=off\n"),
        (b"export A=1\r\n\r\n# \xe8 mio", b"export A=1\r\n\r\n# \xe8 mio\r\nTUNNEL=off\r\n"),
        (b"A='1\nTUNNEL=x\n'\n#TUNNEL=x\n", b"A='1\nTUNNEL=x\n'\n#TUNNEL=x\nTUNNEL=off\n"),
        (b"tunnel=\rA=\xc2\xa0\rTUNNEL='a\rb'\rB=2", b"TUNNEL=off\rA=\xc2\xa0\rB=2\r"),
        (b"\xef\xbb\xbfexport TUNNEL = 'x' # why\n", b"\xef\xbb\xbfexport TUNNEL=off # why\n"),
        ("A=“è”\r\nTUNNEL=x\r\nB=2".encode("utf-16"), "A=“è”\r\nTUNNEL=off\r\nB=2\r\n".encode()),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_saving_a_setting_keeps_the_rest_of_the_file(tmp_path, before, after):
    (path := tmp_path / ".env").write_bytes(before)
    save_setting(path, "TUNNEL", "off")
    assert path.read_bytes() == after


def test_saving_through_a_link_changes_the_file_that_it_leads_to(tmp_path):
    (kept := tmp_path / "kept").write_text(PLAIN)
    (tmp_path / ".env").symlink_to(kept)
    save_setting(tmp_path / ".env", "TUNNEL", "off")
    assert kept.read_text() == f"{PLAIN}TUNNEL=off\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n\n123:hunter2\n", "line 3: write it as NAME=value"),
        ('PORT=1\nBOT_TOKEN="123:hunter2\n', "line 2: write it as NAME=value"),
        ("BOT_TOKEN=1:hunter2\nBOT_TOKEN=2:b\n", "line 2: BOT_TOKEN is set again"),
        ('OTHER="a\nb"\n\nPORT\n', "line 4: write it as NAME=value"),
        ("BOTTOKEN=123:hunter2", "is it BOT_TOKEN?"),
        ('DATABASE_URL="sqlite:///C:\\new\\rhum.db"', "use 'single quotes'"),
        ("{\\rtf1 BOT_TOKEN=123:hunter2}", "rich text"),
        ("#" * 70_000, "larger than 64 KB"),
        ("BOT_TOKEN=hunter2", "BOT_TOKEN is not a token"),
        ("DATABASE_URL=mysql://a:hunter2@b/c", "DATABASE_URL must be like"),
        ("PORT=80,80", "PORT must be a number"),
        ("PORT=65536", "PORT must be a number"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be one of"),
        ("WEBHOOK_URL=https://rhum.example.com", "WEBHOOK_URL needs PORT"),
        ("WEBHOOK_URL=rhum.example.com\nPORT=1", "WEBHOOK_URL must be a web address"),
        ("TUNNEL=ngrok", "TUNNEL must be one of: off, cloudflare, tailscale"),
        ("TUNNEL=tailscale\nPUBLIC_URL=https://a.example\nPORT=1", "TUNNEL and PUBLIC_URL each"),
        ("WEBHOOK_SECRET=hunter2!", "WEBHOOK_SECRET may hold"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_fault_is_named_without_its_value(tmp_path, content, cause):
    with pytest.raises(BadSetting, match=re.escape(cause)) as refusal:
        loaded(tmp_path, content)
    assert "hunter2" not in str(refusal.value)


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    settings = loaded(tmp_path, PLAIN, PORT="9000", BOT_TOKEN="")
    assert (settings.port, settings.bot_token) == (9000, "123:AbC")


@pytest.mark.parametrize(
    "form", ['"{}"', "'{}'", "“{}”", "{} # mine", '"{}" # mine', " {}\u200b\r"]
)
def test_a_variable_is_read_as_it_would_be_in_the_file(form):
    plain = dict(line.split("=") for line in PLAIN.splitlines()) | {"HOST": ""}
    assert load_settings(environ={name: form.format(v) for name, v in plain.items()}) == MEANT


def test_a_database_is_found_with_or_without_quotes():
    url = "sqlite:///games #2/rhum.db"
    for given in (url, f'"{url}"'):
        assert load_settings(environ={"DATABASE_URL": given}).database_url == url
    with pytest.raises(BadSetting, match=r"^BOT_TOKEN must be one line, with any quotes closed$"):
        load_settings(environ={"BOT_TOKEN": '"123:hunter2'})


def test_compose_passes_on_the_file_and_every_setting_of_the_shell():
    compose = (ROOT / "compose.yaml").read_text()
    assert re.search(r"env_file:\s+- path: \.env\n", compose)
    # The shell's proxy is the machine's, and often cannot be reached from a container.
    assert {name for name in NAMES if f" {name}: " not in compose} == {
        name for name in NAMES if name.endswith("_PROXY")
    }


def test_a_file_that_notepad_renamed_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text(PLAIN)
    with pytest.raises(Exception, match=r"rename \.env\.txt"):
        ask_for_token(Settings(telegram_api_url="http://127.0.0.1:9"))


def test_the_example_and_the_manual_explain_every_setting(tmp_path):
    example = (ROOT / ".env.example").read_text()
    assert loaded(tmp_path, example) == Settings()
    assert set(re.findall(r"(?m)^#?(\w+)=", example)) >= set(NAMES)
    assert loaded(tmp_path, re.sub(r"(?m)^#(?=\w+=)", "", example)).port == 8080
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert [name for name in NAMES if f"| `{name}` |" not in manual] == []


def test_a_setting_named_like_a_secret_is_declared_as_one():
    names = [name for name in NAMES if re.search("TOKEN|SECRET|PASSWORD|KEY", name)]
    assert "BOT_TOKEN" in names
    for name in names:
        settings = Settings(**{name.lower(): "123:hunter2"})
        assert "hunter2" not in settings.shown()[name], name
        assert "123:hunter2" in settings.secrets, name


async def check(capsys, *args):
    status = await asyncio.to_thread(main, ["check", *args])
    return status, *capsys.readouterr()


async def test_check_offline_masks_secrets_and_touches_nothing(tg, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("TELEGRAM_API_URL", tg.url)
    (tmp_path / "other").write_text(
        f"BOT_TOKEN={tg.token}\nDATABASE_URL=postgresql://anna:hunter2@127.0.0.1:9/rhum\n"
        f"WEBHOOK_URL=https://rhum.example.com/{tg.token}\nWEBHOOK_SECRET=hush\nPORT=8080\n"
        "HTTPS_PROXY=anna:hunter2@127.0.0.1:9\nALL_PROXY=socks5://anna:hunter2@127.0.0.1:9\n"
    )
    status, out, err = await check(capsys, "--offline", "--env-file", "other")
    assert (status, err, tg.calls) == (0, "", [])
    assert [line.partition("=")[0] for line in out.splitlines()] == NAMES
    assert "DATABASE_URL=postgresql://anna:***@127.0.0.1:9/rhum" in out
    assert not re.search(f"hunter2|hush|{tg.token.partition(':')[2]}", out)
    status, _, err = await check(capsys, "--env-file", "missing")
    assert (status, err) == (1, "rhum: cannot read missing: No such file or directory\n")


async def test_check_tries_both_beside_a_running_bot(tg, database_url, capsys, monkeypatch):
    monkeypatch.setenv("TELEGRAM_API_URL", tg.url)
    monkeypatch.setenv("BOT_TOKEN", tg.token)
    monkeypatch.setenv("DATABASE_URL", database_url)
    store = await Store.open(database_url)
    status, out, _ = await check(capsys)
    await store.close()
    assert status == 0
    assert out.endswith(f"The token works: @{tg.username}\nThe database works\n{TABLE_IS_OFF}\n")
    assert PASSWORD not in out
    assert set(tg.counts) == {"getMe"}


async def test_check_reports_each_fault_and_makes_no_database(tg, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("TELEGRAM_API_URL", tg.url)
    status, out, err = await check(capsys)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "BOT_TOKEN is not set" in err
    assert "will be made at the first start" in out
    monkeypatch.setenv("BOT_TOKEN", "123:wrong")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///no/such/folder.db")
    token, database = (await check(capsys))[2].splitlines()
    assert "Telegram rejected BOT_TOKEN" in token
    assert "cannot make the database" in database
    await tg.go_offline()
    assert "cannot reach Telegram" in (await check(capsys))[2]
