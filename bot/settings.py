"""The host's settings: from the environment, else from `.env`."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields
from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from bot.env_file import BadSetting, make_private, read_env_file, read_value
from storage.address import masked, parse_address, passwords_in
from storage.errors import StorageError

__all__ = ["ENV_FILE", "TOKEN", "BadSetting", "Settings", "load_settings", "with_scheme"]

ENV_FILE = Path(".env")
TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
_LOOPBACK = r"http://127\.0\.0\.1(:\d+)?(/|$)"
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)


@dataclass(frozen=True, repr=False)
class Settings:
    bot_token: str = ""
    database_url: str = "sqlite:///rhum.db"
    telegram_api_url: str = "https://api.telegram.org"
    default_language: str = "en"
    webhook_url: str = ""
    webhook_secret: str = ""
    host: str = "127.0.0.1"
    port: int | None = None
    public_url: str = ""
    metrics_port: int | None = None
    metrics_host: str = ""
    send_limits: bool = True
    log_level: str = "info"
    https_proxy: str = ""
    http_proxy: str = ""
    all_proxy: str = ""
    no_proxy: str = ""
    owners: tuple[int, ...] = ()
    access: Literal["open", "invited"] = "open"
    backups: bool = True
    backup_dir: str = ""

    @property
    def database(self) -> Path | str:
        return parse_address(self.database_url)

    @property
    def live_table_url(self) -> str:
        return self.public_url and f"{self.public_url}/table/"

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
    def _proxies(self) -> dict[str, str]:
        names = ("https_proxy", "http_proxy", "all_proxy")
        return {name.upper(): with_scheme(url) for name in names if (url := getattr(self, name))}

    @property
    def secrets(self) -> list[str]:
        found = [self.bot_token, self.bot_token.partition(":")[2], self.webhook_secret]
        found.append(os.environ.get("PGPASSWORD", ""))  # the driver reads it from there
        for url in (
            self.database_url,
            self.telegram_api_url,
            self.webhook_url,
            *self._proxies.values(),
        ):
            found += passwords_in(url)
        return [secret for secret in found if secret]

    def shown(self) -> dict[str, str]:
        """Each setting as it is safe to print."""
        values = {field.name.upper(): getattr(self, field.name) for field in fields(self)}
        values |= {
            "BOT_TOKEN": self.bot_token and self.bot_token.partition(":")[0] + ":***",
            "DATABASE_URL": masked(self.database_url),
            "TELEGRAM_API_URL": masked(self.telegram_api_url),
            "WEBHOOK_URL": self._webhook_shown(),
            "WEBHOOK_SECRET": self.webhook_secret and "***",
            "SEND_LIMITS": "on" if self.send_limits else "off",
            "OWNERS": ",".join(map(str, self.owners)),
            "BACKUPS": "on" if self.backups else "off",
        }
        values |= {name: masked(url) for name, url in self._proxies.items()}
        return {name: str(value or "") for name, value in values.items()}

    def _webhook_shown(self) -> str:
        # Many guides put the token in the webhook's path.
        url = masked(self.webhook_url)
        for secret in filter(None, (self.bot_token.partition(":")[2], self.webhook_secret)):
            url = url.replace(secret, "***")
        return url


NAMES = [field.name.upper() for field in fields(Settings)]


def with_scheme(proxy: str) -> str:
    return proxy if "://" in proxy else f"http://{proxy}"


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
    defaults = Settings()

    def choice(name: str, default: str, *allowed: str) -> str:
        if (value := given.get(name, default).lower()) not in allowed:
            raise BadSetting(f"{name} must be one of: {', '.join(allowed)}")
        return value

    if language := given.get("DEFAULT_LANGUAGE"):
        given["DEFAULT_LANGUAGE"] = re.split("[-_]", language)[0]
    settings = Settings(
        bot_token=given.get("BOT_TOKEN", ""),
        database_url=given.get("DATABASE_URL", defaults.database_url),
        telegram_api_url=given.get("TELEGRAM_API_URL", defaults.telegram_api_url).rstrip("/"),
        default_language=choice("DEFAULT_LANGUAGE", defaults.default_language, "en", "it"),
        webhook_url=given.get("WEBHOOK_URL", ""),
        webhook_secret=given.get("WEBHOOK_SECRET", ""),
        host=given.get("HOST", defaults.host),
        port=_port("PORT", given),
        public_url=given.get("PUBLIC_URL", "").rstrip("/").removesuffix("/table"),
        metrics_port=_port("METRICS_PORT", given),
        metrics_host=given.get("METRICS_HOST", ""),
        send_limits=_SWITCH[choice("SEND_LIMITS", "on", *_SWITCH)],
        log_level=choice("LOG_LEVEL", defaults.log_level, "debug", "info", "warning", "error"),
        https_proxy=given.get("HTTPS_PROXY", ""),
        http_proxy=given.get("HTTP_PROXY", ""),
        all_proxy=given.get("ALL_PROXY", ""),
        no_proxy=given.get("NO_PROXY", ""),
        owners=_owners(given.get("OWNERS", "")),
        access="open" if choice("ACCESS", "open", "open", "invited") == "open" else "invited",
        backups=_SWITCH[choice("BACKUPS", "on", *_SWITCH)],
        backup_dir=given.get("BACKUP_DIR", ""),
    )
    _check(settings)
    return settings


def _owners(text: str) -> tuple[int, ...]:
    ids = re.findall(r"[^\s,;\[\]]+", text)
    if not all(re.fullmatch("[1-9][0-9]{0,15}", one) for one in ids):
        raise BadSetting(
            "OWNERS must list people's Telegram ids, which are numbers, with commas between them. "
            "If you do not know yours, leave it out and run: rhum owner"
        )
    return tuple(dict.fromkeys(map(int, ids)))


def _port(name: str, given: Mapping[str, str]) -> int | None:
    if (text := given.get(name)) is None:
        return None
    if not re.fullmatch("[0-9]{1,5}", text) or not 0 < int(text) < 65536:
        raise BadSetting(f"{name} must be a number from 1 to 65535")
    return int(text)


def _check(settings: Settings) -> None:
    if settings.bot_token and not TOKEN.fullmatch(settings.bot_token):
        raise BadSetting("BOT_TOKEN is not a token: copy it whole from @BotFather, like 123:AbC")
    try:
        parse_address(settings.database_url)
    except StorageError as error:
        raise BadSetting(str(error)) from None
    _check_url("TELEGRAM_API_URL", settings.telegram_api_url)
    if settings.webhook_url:
        _check_url("WEBHOOK_URL", settings.webhook_url)
        if settings.port is None:
            raise BadSetting("WEBHOOK_URL needs PORT, the port on which the bot listens")
    if settings.public_url:
        _check_public_url(settings)
    if settings.metrics_port and settings.metrics_port == settings.port:
        raise BadSetting("METRICS_PORT must differ from PORT")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", settings.webhook_secret):
        raise BadSetting("WEBHOOK_SECRET may hold up to 256 letters, digits, _ and -")


def _check_public_url(settings: Settings) -> None:
    """Telegram would refuse each message that has such an address on a button."""
    url = settings.public_url
    # A stand-in on this machine takes plain HTTP, as Telegram's own test environment does.
    stand_in = all(re.match(_LOOPBACK, address) for address in (url, settings.telegram_api_url))
    if not (url.lower().startswith("https://") or stand_in):
        raise BadSetting("PUBLIC_URL must begin with https://: Telegram opens no other address")
    _check_url("PUBLIC_URL", url)
    parts = urlsplit(url)
    if "." not in (parts.hostname or ""):
        raise BadSetting("PUBLIC_URL needs a public name with a dot in it, like rhum.example.com")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise BadSetting("PUBLIC_URL must have no user, password, ? or #")
    if settings.port is None:
        raise BadSetting("PUBLIC_URL needs PORT, the port on which the bot listens")


def _check_url(name: str, url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in url:
        raise BadSetting(f"{name} must be a web address that begins with https:// or http://")
