"""libpq's keywords as asyncpg's arguments. asyncpg would send those it lacks to the server."""

import math
import os
import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import certifi

from storage.conninfo import read_conninfo
from storage.errors import StorageError

CONNECT_SECONDS = 5
# The variables that matter below. asyncpg reads the others itself.
_VARIABLES = {
    "application_name": "PGAPPNAME",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "gssencmode": "PGGSSENCMODE",
    "hostaddr": "PGHOSTADDR",
    "options": "PGOPTIONS",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}
# Protections that asyncpg cannot give, each with the values that do not ask for it.
_LACKING = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
# These protect nothing. The driver watches its connection itself, and always speaks UTF-8.
_TUNING = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "client_encoding", "load_balance_hosts", "gssdelegation"),
    *("sslcompression", "sslsni", "sslkeylogfile", "min_protocol_version", "max_protocol_version"),
)
_MAYBE_PLAIN = ("disable", "allow", "prefer")


class Arguments(NamedTuple):
    dsn: str
    hosts: list[str] | None
    ports: list[int] | None
    timeout: float
    warnings: list[str]  # one for each protection that was asked for and is not given


def arguments_for(address: str) -> Arguments:
    given = {name: value for name, var in _VARIABLES.items() if (value := os.environ.get(var))}
    given |= read_conninfo(address) or {}
    for name in _TUNING:
        given.pop(name, None)
    given.setdefault("application_name", given.pop("fallback_application_name", "rhum"))
    warnings = _settle_tls(given)
    for name, harmless in _LACKING.items():
        if (value := given.pop(name, None)) and value not in harmless:
            warnings.append(f"{name}={value} is not enforced: this driver cannot do it")
    if warnings and given.get("sslmode") != "verify-full":
        warnings[-1] += "; sslmode=verify-full would prove who the server is"

    hosts, numeric = given.pop("host", ""), given.pop("hostaddr", "")
    if hosts and numeric and given.get("sslmode") == "verify-full":
        warnings.append("hostaddr is not used: the certificate is checked by connecting to host")
    else:
        hosts = numeric or hosts
    ports, seconds = given.pop("port", ""), given.pop("connect_timeout", str(CONNECT_SECONDS))
    if not re.fullmatch("-?[0-9]{1,9}", seconds):
        raise StorageError("DATABASE_URL: connect_timeout must be a whole number of seconds")
    return Arguments(
        f"postgresql://?{urlencode(given)}",
        [host or "localhost" for host in hosts.split(",")] if hosts else None,
        [int(port or 5432) for port in ports.split(",")] if ports.strip(",") else None,
        int(seconds) if int(seconds) > 0 else math.inf,
        [f"DATABASE_URL: {warning}" for warning in warnings],
    )


def _settle_tls(given: dict[str, str]) -> list[str]:
    old_spellings = (given.pop("ssl", ""), given.pop("requiressl", ""))
    if given.get("sslrootcert") == "system":
        if given.setdefault("sslmode", "verify-full") != "verify-full":
            raise StorageError("in DATABASE_URL, sslrootcert=system needs sslmode=verify-full")
        given["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    # With any of these libpq never talks in the clear, so neither may we.
    wishes = {*old_spellings, given.get("channel_binding"), given.get("gssencmode")}
    if wishes & {"true", "1", "require"} and given.get("sslmode", "prefer") in _MAYBE_PLAIN:
        given["sslmode"] = "require"
    warnings = []
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if name in given and not Path(given[name]).is_file():
            missing = f"there is no file {given.pop(name)}, which {name} names"
            if name == "sslrootcert" and given.get("sslmode", "").startswith("verify"):
                raise StorageError(f"DATABASE_URL: {missing}")
            warnings.append(missing)
    return warnings
