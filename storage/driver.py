"""What a kind of database must provide, and the migrations that both kinds run."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from storage.errors import StorageError

Row = Sequence[Any]


class Statement(NamedTuple):
    sql: str  # with $1, $2… for the arguments
    args: tuple[Any, ...] = ()
    must_hit: bool = False  # a Conflict unless it changes a row


class Driver(Protocol):
    @property
    def active(self) -> bool:
        """Whether this process can be sure that it is the only one using the database."""

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]: ...

    async def transact(self, statements: Sequence[Statement]) -> None:
        """Run all of them durably, or none."""

    async def has_schema(self) -> bool: ...

    async def scrub(self) -> None:
        """Leave as little of deleted rows on disk as the database allows."""

    async def close(self) -> None: ...


SET_META = "INSERT INTO meta VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"


@cache
def migrations() -> list[str]:
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in scripts if file.name.endswith(".sql")]


async def schema_version(driver: Driver) -> int:
    """The number of migrations that the database has had. Refuses a newer release's."""
    if not await driver.has_schema():
        return 0
    rows = await driver.fetch("SELECT value FROM meta WHERE name = 'schema'")
    if not rows or not str(rows[0][0]).isdecimal():
        raise StorageError("the database belongs to another program: set DATABASE_URL to a new one")
    if (version := int(rows[0][0])) > len(migrations()):
        raise StorageError(
            f"the database is from a newer release (schema {version}, and this one knows "
            f"{len(migrations())}): upgrade the bot; nothing was changed"
        )
    return version


async def migrate(driver: Driver) -> None:
    done = await schema_version(driver)
    for number, script in enumerate(migrations()[done:], done + 1):
        steps = [Statement(sql) for sql in re.sub(r"--.*", "", script).split(";") if sql.strip()]
        await driver.transact([*steps, Statement(SET_META, ("schema", str(number)))])
