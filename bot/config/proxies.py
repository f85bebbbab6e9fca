"""Which proxy leads to Telegram, by the variables that curl reads."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from bot.config.settings import BadSetting, Settings, with_scheme

_SCHEMES = ("http", "https", "socks", "socks4", "socks4a", "socks5", "socks5h")
_NEVER_PROXIED = ("localhost", "127.0.0.1", "::1")


def proxy_for(settings: Settings) -> URL | None:
    """Not aiohttp's `trust_env`, which would ignore a proxy that it cannot use, and go direct."""
    server = URL(settings.telegram_api_url)
    host = server.host or ""
    direct = [*_NEVER_PROXIED, *settings.no_proxy.replace(",", " ").split()]
    if any(_covers(entry, host) for entry in direct):
        return None
    name = f"{server.scheme.upper()}_PROXY"
    given = settings.https_proxy if server.scheme == "https" else settings.http_proxy
    if not given and settings.all_proxy:
        name, given = "ALL_PROXY", settings.all_proxy
    if not given and not proxy_bypass(host):
        given = getproxies().get(server.scheme, "")  # that of macOS's or Windows's own settings
    if not given:
        return None
    with suppress(ValueError):
        proxy = URL(with_scheme(given))
        if proxy.scheme in _SCHEMES and proxy.host:
            return proxy
    raise BadSetting(f"{name} must look like http://host:3128 or socks5://host:1080")


def _covers(entry: str, host: str) -> bool:
    """An entry of NO_PROXY is `*`, a domain with all under it, an address or a range."""
    if entry == "*":
        return True
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host.rstrip('.')}".endswith(f".{entry.strip('.').lower()}")
    with suppress(ValueError):
        return address in ip_network(entry.strip("[]"), strict=False)
    return False
