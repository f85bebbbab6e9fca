"""What a database URL points to."""

import re
from pathlib import Path
from urllib.parse import unquote

from storage.errors import StorageError

_SECRET = r"(?:password|_secret|_key)"
# Each pattern captures what comes before a password, then the password.
_PASSWORDS = (
    re.compile(rf"(?i)([?&]\w*{_SECRET}=)([^&]*)"),
    re.compile(rf"(?i)((?:^|[\s'])\w*{_SECRET}\s*=\s*)('(?:[^'\\]|\\.)*'|(?:[^\s\\]|\\.)*)"),
    # Greedy up to the last @, so that a password with an unescaped @ or / is hidden whole.
    re.compile(r"(://[^:/]*:)(.*)(?=@)"),
)


def parse_address(url: str) -> Path | str:
    """The file of a SQLite database, or the address of a PostgreSQL one."""
    scheme, separator, rest = url.partition("://")
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest.strip("/"):
        if rest == "/:memory:":
            raise StorageError("DATABASE_URL must name a file: games in memory would be lost")
        return Path(rest[1:])
    if scheme in ("postgres", "postgresql") and separator:
        if re.match(r"(?:[^@/]*@)?+[^?]*@", rest):
            # libpq would take a piece of the password for the host, and show it in errors.
            raise StorageError("in DATABASE_URL's password, write @ as %40 and / as %2F")
        return url
    if re.match(r"\w+\s*=", url):  # name=value pairs
        return url
    raise StorageError("DATABASE_URL must be like sqlite:///rhum.db or postgresql://user@host/name")


def passwords_in(url: str) -> list[str]:
    found = [match[2].strip("'") for pattern in _PASSWORDS for match in pattern.finditer(url)]
    return [form for password in found for form in {password, unquote(password)} if form]


def masked(url: str) -> str:
    for pattern in _PASSWORDS:
        url = pattern.sub(r"\1***", url)
    return url
