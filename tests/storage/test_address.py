import pytest

from storage.address import masked, parse_address, passwords_in
from storage.errors import StorageError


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
