"""What a database URL points to."""

import re
from pathlib import Path
from urllib.parse import unquote

from storage.errors import StorageError

# Greedy up to the last @, so that a password with an unescaped @ or / is hidden whole.
_PASSWORD = re.compile(r"(?<=://)([^:/]*:)(.*)(?=@)|(?i:(password=))([^&\s]*)")


def parse_address(url: str) -> Path | str:
    """The file of a SQLite database, or the URL of a PostgreSQL one."""
    scheme, _, rest = url.partition("://")
    if scheme.lower() in ("postgresql", "postgres"):
        login = rest.rpartition("@")[0]
        if any(sign in login for sign in "@/#?"):
            raise StorageError(
                "in DATABASE_URL's password, write @ as %40, / as %2F, # as %23 and ? as %3F"
            )
        return f"postgresql://{rest}"
    if scheme.lower() == "sqlite" and rest.startswith("/") and rest.strip("/"):
        if rest == "/:memory:":
            raise StorageError("DATABASE_URL must name a file: games in memory would be lost")
        return Path(rest[1:])
    raise StorageError("DATABASE_URL must be like sqlite:///rhum.db or postgresql://user@host/name")


def passwords_in(url: str) -> list[str]:
    found = [match[2] or match[4] or "" for match in _PASSWORD.finditer(url)]
    return [form for password in found for form in {password, unquote(password)} if form]


def masked(url: str) -> str:
    return _PASSWORD.sub(lambda match: (match[1] or match[3]) + "***", url)
