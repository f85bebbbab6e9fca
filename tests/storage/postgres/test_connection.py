"""The addresses that psql takes, TLS, and poolers."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict

from bot.cli import main
from storage.address import masked, parse_address
from storage.errors import InUse, StorageError, Unreachable
from storage.store import Store
from tests.support.hosts import eventually
from tests.support.postgres import PASSWORD
from tests.support.process import free_port
from tests.support.stores import note, opened, taken_over

AS_NOBODY = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def program(name):
    if not (found := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


@pytest.fixture(autouse=True)
def no_real_roots(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def folder():
    """One that the servers' user can use."""
    with tempfile.TemporaryDirectory() as name:
        if AS_NOBODY:
            shutil.chown(name, "nobody")
        yield Path(name)


@pytest.mark.parametrize(
    "form",
    [
        "{url}?connect_timeout=10",
        "{url}?connect_timeout=0&channel_binding=prefer&gssencmode=disable",
        "{url}?keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&sslcompression=0&sslsni=1",
        "{url}?client_encoding=LATIN1&fallback_application_name=a@b&sslrootcert=missing.crt",
        "{url}?options=-c%20search_path%3Dpublic&",
        "postgres://nobody@127.0.0.1:9/none?user=rhum&password={password}&port={port}&dbname=postgres",
        "postgresql://rhum:{password}@127.0.0.1:9,127.0.0.1:{port}/postgres",
        "postgresql://rhum:{password}@:{port}/postgres?hostaddr=127.0.0.1",
        "host=127.0.0.1 port = {port} user=rhum password='{password}' dbname=postgres",
    ],
)
async def test_what_psql_accepts_connects(postgres, form):
    url = form.format(url=postgres.empty_database(), port=postgres.port, password=PASSWORD)
    assert postgres.sql(url, "SELECT 1") == "1"
    async with opened(url) as store:
        await store.commit(note("così 🃏"))
        assert await store.meta("note") == "così 🃏"


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgresql://anna:x#y?z@127.0.0.1/rhum", "x#y?z"),
        ("postgresql://127.0.0.1:5432/rhum?password=x+y@z", "x+y@z"),
        (r"host=127.0.0.1 password='x \'y z'", "x 'y z"),
    ],
)
def test_a_password_is_read_as_libpq_reads_it_and_hidden_whole(url, password):
    assert conninfo_to_dict(parse_address(url))["password"] == password
    assert not set("xyz") & set(masked(url))


async def test_each_failure_to_connect_names_its_cause(postgres):
    url = postgres.empty_database()
    postgres.sql(url, "CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1")
    causes = {
        url.replace(PASSWORD, PASSWORD + "x"): "password authentication failed",
        postgres.url("missing"): '"missing" does not exist',
        url.replace(f":{postgres.port}/", ":9/"): r"cannot reach PostgreSQL \(.*Connection refused",
        url.replace(f":{postgres.port}/", ":port/"): "not a valid PostgreSQL address",
        url.replace(f":{postgres.port}/", ":99999/"): "not a valid PostgreSQL address",
        url + "?sslmode=always": 'invalid sslmode value: "always"',
        url + "?connect_timeout=soon": "bad value for connect_timeout",
        url + "?pool=5": '"pool"',
        url.replace(PASSWORD, PASSWORD + "%zz"): "not a valid PostgreSQL address",
        f"postgresql://127.0.0.1:{PASSWORD}/postgres": "its port must be a number",
        f"host=127.0.0.1 password=two {PASSWORD}": "not a valid PostgreSQL address",
        postgres.url("latin"): "UTF8",
    }
    for wrong, cause in causes.items():
        with pytest.raises(StorageError, match=cause) as refusal:
            await Store.open(wrong)
        assert PASSWORD not in str(refusal.value)
        assert "\n" not in str(refusal.value)


async def test_a_server_that_never_answers_is_given_up_on():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"postgresql://127.0.0.1:{mute.getsockname()[1]}/rhum?connect_timeout=2"
        with pytest.raises(Unreachable, match="no answer in time"):
            await Store.open(url)


@pytest.fixture
async def tls_server(postgres, folder):
    """Its URL, and its certificate."""
    command = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -out crt -keyout key"
    line = [program("openssl"), *command.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    await asyncio.to_thread(
        subprocess.run, line, cwd=folder, check=True, capture_output=True, **AS_NOBODY
    )
    url = postgres.empty_database()

    async def configure(*changes, ssl):
        for change in changes:
            postgres.sql(url, f"ALTER SYSTEM {change}")
        postgres.sql(url, "SELECT pg_reload_conf()")
        await eventually(lambda: postgres.sql(url, "SHOW ssl") == ssl)

    files = (f"SET ssl_cert_file='{folder}/crt'", f"SET ssl_key_file='{folder}/key'")
    await configure(*files, "SET ssl=on", ssl="on")
    yield url, folder / "crt"
    await configure("RESET ALL", ssl="off")


async def is_encrypted(url):
    async with opened(url) as store:
        [[found]] = await store.driver.fetch(
            "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        )
    return found


async def test_channel_binding_connects_with_no_warning(tls_server, monkeypatch, capsys):
    url = tls_server[0] + "?sslmode=require&channel_binding=require"
    assert await is_encrypted(url)
    monkeypatch.setenv("DATABASE_URL", url)
    assert await asyncio.to_thread(main, ["recount"]) == 0
    assert capsys.readouterr().err == ""


async def test_channel_binding_refuses_a_server_that_has_tls_and_does_not_bind(
    tls_server, postgres
):
    url = tls_server[0]
    rules = Path(postgres.sql(url, "SHOW hba_file"))
    usual = await asyncio.to_thread(rules.read_text)

    def trusted():
        wrong = url.replace(PASSWORD, "wrong")
        return not postgres.tool("psql", "-c", "", wrong, check=False).returncode

    async def authenticate_by(text, method):
        await asyncio.to_thread(rules.write_text, text)
        postgres.sql(url, "SELECT pg_reload_conf()")
        await eventually(lambda: trusted() == (method == "trust"))

    await authenticate_by("host all all 127.0.0.1/32 trust\n", "trust")
    try:
        assert await is_encrypted(url + "?sslmode=require")
        with pytest.raises(StorageError, match="without channel binding"):
            await Store.open(url + "?sslmode=require&channel_binding=require")
    finally:
        await authenticate_by(usual, "password")


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ("channel_binding=require", "channel binding required"),
        ("gssencmode=require", "GSSAPI|gssencmode"),
        ("require_auth=md5", 'requirement "md5" failed'),
        ("ssl=true", "SSL was required"),
    ],
)
async def test_a_protection_that_the_server_does_not_give_is_refused(postgres, wish, cause):
    with pytest.raises(StorageError, match=cause):
        await Store.open(f"{postgres.empty_database()}?{wish}")


async def test_a_certificate_is_checked_and_each_failure_is_named(tls_server, monkeypatch):
    url, certificate = tls_server
    Path("junk.crt").write_text("Dear Anna")  # noqa: ASYNC240
    causes = {
        "sslmode=verify-full": "root certificate file .* does not exist.*sslrootcert=system",
        "sslmode=verify-ca&sslrootcert=missing.crt": '"missing.crt" does not exist',
        "sslmode=verify-full&sslrootcert=junk.crt": 'could not read root cert.* "junk.crt"',
        "sslrootcert=system": "certificate verify failed",
        "sslrootcert=system&sslmode=require": "needs sslmode=verify-full",
        f"sslmode=verify-full&sslrootcert={certificate}&host=localhost": "does not match host name",
    }
    for query, cause in causes.items():
        with pytest.raises(StorageError, match=cause):
            await Store.open(f"{url}?{query}")
    assert await is_encrypted(f"{url}?sslmode=verify-full&sslrootcert={certificate}")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await is_encrypted(f"{url}?sslrootcert=system")


@pytest.fixture
def pooled(postgres, folder):
    """Starts PgBouncer with these settings, and gives the URL that leads through it."""
    binary, children = program("pgbouncer"), []

    async def start(**settings):
        url, port = postgres.empty_database(), free_port()
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        settings |= {"auth_type": "scram-sha-256", "auth_file": "users", "logfile": "log"}
        (folder / "users").write_text(f'"rhum" "{PASSWORD}"\n')
        (folder / "ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        children.append(subprocess.Popen([binary, "-q", "ini"], cwd=folder, **AS_NOBODY))  # noqa: ASYNC220
        url = url.replace(f":{postgres.port}/", f":{port}/")
        await eventually(lambda: not postgres.tool("pg_isready", "-d", url, check=False).returncode)
        return url

    yield start
    for child in children:
        child.kill()
        child.wait()


async def test_a_pooler_in_session_mode_works_start_after_start(pooled):
    url = await pooled(pool_mode="session")
    for value in "123":
        store = await taken_over(url)
        with pytest.raises(InUse):
            await Store.open(url)
        await store.commit(note(value))
        assert await store.driver.fetch("SHOW idle_session_timeout") == [("7s",)]
        await store.close()


async def test_a_pool_of_one_session_is_enough(pooled, monkeypatch):
    monkeypatch.setattr("storage.postgres.connection.POOL_WAIT", 0.2)
    async with opened(await pooled(pool_mode="session", default_pool_size=1)) as store:
        await store.commit(note("alone"))


@pytest.mark.parametrize("mode", ["transaction", "statement"])
@pytest.mark.parametrize("round_robin", [0, 1])
async def test_a_pooler_that_shares_sessions_is_named_from_the_first_start(
    pooled, postgres, mode, round_robin
):
    url = await pooled(pool_mode=mode, server_round_robin=round_robin)
    for _ in range(2):
        with pytest.raises(StorageError, match="pooler in transaction mode"):
            await Store.open(url)
        # Fills the pool, as other programs would.
        busy = (asyncio.to_thread(postgres.sql, url, "SELECT pg_sleep(0.2)") for _ in range(2))
        await asyncio.gather(*busy)
    assert postgres.sql(url, "SELECT to_regclass('meta') IS NULL") == "t"
