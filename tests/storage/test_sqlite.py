import stat

import pytest

from storage.address import masked, parse_address, passwords_in
from storage.errors import InUse, StorageError
from storage.store import Store


async def test_the_file_is_private_and_its_commits_are_synced(tmp_path):
    store = await Store.open("sqlite:///rhum.db")
    assert await store.driver.fetch("PRAGMA synchronous") == [(2,)]
    assert await store.driver.fetch("PRAGMA fullfsync") == [(1,)]
    for name in ("rhum.db", "rhum.db-wal"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    (tmp_path / "link.db").symlink_to("rhum.db")
    with pytest.raises(InUse):
        await Store.open("sqlite:///link.db")
    await store.close()


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Anna, " * 100)
    with pytest.raises(StorageError, match="not a database"):
        await Store.open("sqlite:///letter.txt")
    assert letter.read_text() == "Dear Anna, " * 100
    assert list(tmp_path.iterdir()) == [letter]


@pytest.mark.parametrize(
    "url",
    [
        "rhum.db",
        "sqlite://rhum.db",
        "sqlite:///",
        "sqlite:///:memory:",
        "mysql://anna:hunter2@127.0.0.1/rhum",
        "postgresql://anna:hunter2@x@127.0.0.1/rhum",
        "postgresql://anna:hunter2/x@127.0.0.1/rhum",
    ],
)
def test_a_bad_address_is_refused_without_its_password(url):
    with pytest.raises(StorageError, match="DATABASE_URL") as refusal:
        parse_address(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://anna:a%40b@127.0.0.1/rhum",
        "postgresql://127.0.0.1/rhum?password=a%40b",
        "postgresql://127.0.0.1/rhum?sslpassword=a%40b&sslmode=require",
        "host=127.0.0.1 password = a%40b dbname=rhum",
    ],
)
def test_a_password_is_found_wherever_it_is_written(url):
    assert sorted(passwords_in(url)) == ["a%40b", "a@b"]
    assert masked(url) == url.replace("a%40b", "***")
