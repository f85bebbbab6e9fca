"""The host's settings: from the environment, else from `.env`.

A new setting is one field of `Settings`, with a line in `.env.example` and docs/hosting.md.
"""

import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

from bot.config.env_file import BadSetting, make_private, read_env_file, read_value
from bot.i18n import LANGUAGES
from storage.address import masked, parse_address, passwords_in
from storage.errors import StorageError

__all__ = ["ENV_FILE", "TOKEN", "BadSetting", "Settings", "load_settings", "with_scheme"]

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
Access = Literal["open", "invited"]
# Given a setting's name and its text, it returns the value or raises BadSetting.
Parser = Callable[[str, str], T]

ENV_FILE = Path(".env")
PAGE_PATH = "/table/"
TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
_LOOPBACK = r"http://127\.0\.0\.1(:\d+)?(/|$)"
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)


def _text(name: str, text: str) -> str:
    return text


def _one_of(*allowed: Word) -> Parser[Word]:
    def parse(name: str, text: str) -> Word:
        for word in allowed:
            if word == text.lower():
                return word
        raise BadSetting(f"{name} must be one of: {', '.join(allowed)}")

    return parse


def _switch(name: str, text: str) -> bool:
    return _SWITCH[_one_of(*_SWITCH)(name, text)]


def _language(name: str, text: str) -> str:
    return _one_of(*LANGUAGES)(name, re.split("[-_]", text)[0])


def _port(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or not 0 < int(text) < 65536:
        raise BadSetting(f"{name} must be a number from 1 to 65535")
    return int(text)


def _telegram_ids(name: str, text: str) -> tuple[int, ...]:
    ids = re.findall(r"[^\s,;\[\]]+", text)
    if not all(re.fullmatch("[1-9][0-9]{0,15}", one) for one in ids):
        raise BadSetting(
            f"{name} must list people's Telegram ids, which are numbers, with commas between them. "
            "If you do not know yours, leave it out and run: rhum owner"
        )
    return tuple(dict.fromkeys(map(int, ids)))


def _token(name: str, text: str) -> str:
    if not TOKEN.fullmatch(text):
        raise BadSetting(f"{name} is not a token: copy it whole from @BotFather, like 123:AbC")
    return text


def _webhook_secret(name: str, text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", text):
        raise BadSetting(f"{name} may hold up to 256 letters, digits, _ and -")
    return text


def _database_url(name: str, text: str) -> str:
    try:
        parse_address(text)
    except StorageError as error:
        raise BadSetting(str(error)) from None
    return text


def _url(name: str, text: str) -> str:
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in text:
        raise BadSetting(f"{name} must be a web address that begins with https:// or http://")
    return text


def _base_url(name: str, text: str) -> str:
    return _url(name, text.rstrip("/"))


def _public_url(name: str, text: str) -> str:
    """`_check_public_url` checks it, since what is allowed depends on other settings."""
    return text.rstrip("/").removesuffix("/table")


def _proxy(name: str, text: str) -> str:
    return with_scheme(text)


def with_scheme(proxy: str) -> str:
    return proxy if "://" in proxy else f"http://{proxy}"


class _Secret(NamedTuple):
    """Which part of a value is secret."""

    parts: Callable[[str], list[str]]  # to keep out of the logs
    masked: Callable[[str], str]  # for `rhum check` to print


_WHOLE = _Secret(lambda text: [text], lambda _: "***")
_PASSWORD = _Secret(passwords_in, masked)
_AFTER_COLON = _Secret(
    lambda text: [text, text.partition(":")[2]], lambda text: text.partition(":")[0] + ":***"
)


def _setting(default: T, parse: Parser[T], secret: _Secret | None = None) -> T:
    return field(default=default, metadata={"parse": parse, "secret": secret})


@dataclass(frozen=True, repr=False)
class Settings:
    """Each field is read from the variable with its name in capitals."""

    bot_token: str = _setting("", _token, _AFTER_COLON)
    database_url: str = _setting("sqlite:///rhum.db", _database_url, _PASSWORD)
    telegram_api_url: str = _setting("https://api.telegram.org", _base_url, _PASSWORD)
    default_language: str = _setting("en", _language)
    webhook_url: str = _setting("", _url, _PASSWORD)
    webhook_secret: str = _setting("", _webhook_secret, _WHOLE)
    host: str = _setting("127.0.0.1", _text)
    port: int | None = _setting(None, _port)
    public_url: str = _setting("", _public_url)
    # Unset is off too, but means that the host has not been asked.
    tunnel: str = _setting("", _one_of("off", "cloudflare", "tailscale"))
    metrics_port: int | None = _setting(None, _port)
    metrics_host: str = _setting("", _text)
    send_limits: bool = _setting(True, _switch)
    log_level: str = _setting("info", _one_of("debug", "info", "warning", "error"))
    https_proxy: str = _setting("", _proxy, _PASSWORD)
    http_proxy: str = _setting("", _proxy, _PASSWORD)
    all_proxy: str = _setting("", _proxy, _PASSWORD)
    no_proxy: str = _setting("", _text)
    owners: tuple[int, ...] = _setting((), _telegram_ids)
    access: Access = _setting("open", _one_of("open", "invited"))
    backups: bool = _setting(True, _switch)
    backup_dir: str = _setting("", _text)

    @property
    def database(self) -> Path | str:
        return parse_address(self.database_url)

    @property
    def live_table_url(self) -> str:
        return self.public_url and self.public_url + PAGE_PATH

    @property
    def uses_tunnel(self) -> bool:
        return self.tunnel not in ("", "off")

    @property
    def host_is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    @property
    def port_is_public(self) -> bool:
        return bool(self.public_url or self.webhook_url or not self.host_is_loopback)

    @property
    def metrics_address(self) -> str:
        """Opening HOST to the world must not open METRICS_PORT with it."""
        return self.metrics_host or (self.host if self.host_is_loopback else "127.0.0.1")

    @property
    def secrets(self) -> list[str]:
        found = [os.environ.get("PGPASSWORD", "")]  # the driver reads it from there
        for setting in fields(self):
            if (secret := setting.metadata["secret"]) and (value := getattr(self, setting.name)):
                found += secret.parts(value)
        return [part for part in found if part]

    def shown(self) -> dict[str, str]:
        """Each setting as it is safe to print."""
        texts = {}
        for setting in fields(self):
            text, secret = _written(getattr(self, setting.name)), setting.metadata["secret"]
            texts[setting.name.upper()] = secret.masked(text) if secret and text else text
        # Many guides put the token in the webhook's path.
        for part in filter(None, (self.bot_token.partition(":")[2], self.webhook_secret)):
            texts["WEBHOOK_URL"] = texts["WEBHOOK_URL"].replace(part, "***")
        return texts


NAMES = [setting.name.upper() for setting in fields(Settings)]


def _written(value: object) -> str:
    """A value as `.env` would hold it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value or "")


def _variable(name: str, environ: Mapping[str, str]) -> str:
    # As for curl, a proxy's name may be in small letters, and that one wins.
    text = (name.endswith("_PROXY") and environ.get(name.lower())) or environ.get(name, "")
    text = text.strip()
    if name == "DATABASE_URL" and text[:1].isalpha():
        return text  # not in quotes, so a " #" may be part of a folder's name
    return read_value(name, text)


def load_settings(
    env_file: Path | None = None, environ: Mapping[str, str] = os.environ
) -> Settings:
    given, path = {}, env_file or ENV_FILE
    if path.name == ENV_FILE.name and make_private(path):
        print(f"rhum: other users had access to {path}; now only you have", file=sys.stderr)
    if env_file or path.is_file():
        given = read_env_file(path, NAMES)
    given |= {name: value for name in NAMES if (value := _variable(name, environ))}
    settings = Settings(
        **{
            setting.name: setting.metadata["parse"](name, given[name])
            for name, setting in zip(NAMES, fields(Settings), strict=True)
            if name in given
        }
    )
    _check_together(settings)
    return settings


def _check_together(settings: Settings) -> None:
    if settings.webhook_url and settings.port is None:
        raise BadSetting("WEBHOOK_URL needs PORT, the port on which the bot listens")
    if settings.public_url and settings.uses_tunnel:
        raise BadSetting("TUNNEL and PUBLIC_URL each give the live table an address: remove one")
    if settings.public_url:
        _check_public_url(settings)
    if settings.metrics_port and settings.metrics_port == settings.port:
        raise BadSetting("METRICS_PORT must differ from PORT")


def _check_public_url(settings: Settings) -> None:
    """Telegram would refuse each message that has such an address on a button."""
    url = settings.public_url
    # A stand-in on this machine takes plain HTTP, as Telegram's own test environment does.
    stand_in = all(re.match(_LOOPBACK, address) for address in (url, settings.telegram_api_url))
    if not (url.lower().startswith("https://") or stand_in):
        raise BadSetting("PUBLIC_URL must begin with https://: Telegram opens no other address")
    _url("PUBLIC_URL", url)
    parts = urlsplit(url)
    if "." not in (parts.hostname or ""):
        raise BadSetting("PUBLIC_URL needs a public name with a dot in it, like rhum.example.com")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise BadSetting("PUBLIC_URL must have no user, password, ? or #")
    if settings.port is None:
        raise BadSetting("PUBLIC_URL needs PORT, the port on which the bot listens")
