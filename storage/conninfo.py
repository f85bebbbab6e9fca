"""A PostgreSQL address, read as libpq reads it: a URL, or `name=value` pairs."""

import re
from urllib.parse import unquote

from storage.errors import StorageError

_URL = re.compile(
    r"postgres(?:ql)?://(?:(?P<user>[^:@/]*)(?::(?P<password>[^@/]*))?@)?"
    r"(?P<hosts>[^/?]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?",
    re.IGNORECASE,
)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:]*)):?(.*)")
_PAIR = r"(\w+)\s*=\s*('(?:[^'\\]|\\.)*+'|(?!')(?:[^\s\\]|\\.)*+)\s*"
_INVALID = "DATABASE_URL is not a valid PostgreSQL address"


def read_conninfo(text: str) -> dict[str, str] | None:
    """The keywords that have a value. None if the text is in neither form."""
    if url := _URL.fullmatch(text):
        found = _from_url(url)
    elif re.fullmatch(f"(?:{_PAIR})++", text):
        found = {
            name: re.sub(r"\\(.)", r"\1", value[1:-1] if value.startswith("'") else value)
            for name, value in re.findall(_PAIR, text)
        }
    else:
        return None
    for port in filter(None, found.get("port", "").split(",")):
        if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
            raise StorageError(f"{_INVALID}: its port must be a number from 1 to 65535")
    return {name: value for name, value in found.items() if value}


def _from_url(url: re.Match[str]) -> dict[str, str]:
    if "@" in url["hosts"] + (url["dbname"] or ""):
        # Read on, a piece of the password would be taken for the host, and shown in errors.
        raise StorageError("in DATABASE_URL's password, write @ as %40 and / as %2F")
    found = {name: url[name] or "" for name in ("user", "password", "dbname")}
    hosts = [_HOST.findall(host)[0] for host in url["hosts"].split(",")]
    found["host"] = ",".join(bracketed or plain for bracketed, plain, _ in hosts)
    found["port"] = ",".join(port for *_, port in hosts)
    for pair in filter(None, (url["query"] or "").split("&")):
        name, equals, value = pair.partition("=")
        if not equals:
            raise StorageError(f"{_INVALID}: what follows its ? must be like name=value&name=value")
        found[unquote(name)] = value
    return {name: unquote(value) for name, value in found.items()}
