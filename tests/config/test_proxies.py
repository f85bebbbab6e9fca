"""Which proxy is chosen. Nothing here connects."""

import os

import pytest

from bot.config.proxies import proxy_for
from bot.config.settings import load_settings

NAMED, NUMBERED = "https://api.telegram.invalid", "https://192.0.2.7"


@pytest.fixture(autouse=True)
def no_real_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("server", "file", "environ", "chosen"),
    [
        (NAMED, "HTTPS_PROXY=a:1", {}, "http://a:1"),
        (NAMED, "https_proxy=a:1", {"HTTPS_PROXY": "b:1"}, "http://b:1"),
        (NAMED, "", {"https_proxy": "a:1", "HTTPS_PROXY": "b:1"}, "http://a:1"),
        (NAMED, "", {"all_proxy": "socks5://a:1"}, "socks5://a:1"),
        (NAMED, "ALL_PROXY=socks5://a:1\nHTTPS_PROXY=b:1", {}, "http://b:1"),
        (NAMED, "HTTP_PROXY=nonsense://", {}, None),
        (NAMED, "ALL_PROXY=a:1\nNO_PROXY=*", {}, None),
        (NAMED, "ALL_PROXY=a:1\nNO_PROXY=other, .Telegram.invalid", {}, None),
        (NAMED, "ALL_PROXY=a:1\nNO_PROXY=gram.invalid,,", {}, "http://a:1"),
        (f"{NAMED}:8081", "ALL_PROXY=a:1\nNO_PROXY=telegram.invalid", {}, None),
        (NUMBERED, "ALL_PROXY=a:1\nNO_PROXY=192.0.2.0/24", {}, None),
        (NUMBERED, "ALL_PROXY=a:1\nNO_PROXY=192.0.2.128/25,2.7", {}, "http://a:1"),
        ("http://127.0.0.1:9", "ALL_PROXY=a:1", {}, None),
        ("http://[::1]:9", "ALL_PROXY=a:1", {}, None),
    ],
)
def test_the_variables_mean_what_they_do_to_curl(tmp_path, server, file, environ, chosen):
    (tmp_path / ".env").write_text(file)
    proxy = proxy_for(load_settings(environ=environ | {"TELEGRAM_API_URL": server}))
    assert (proxy and str(proxy)) == chosen


def test_a_proxys_password_is_a_secret():
    assert "hunter2" in load_settings(environ={"all_proxy": "anna:hunter2@a:1"}).secrets
