"""What a kind of database must provide, and the migrations that both kinds run."""

import re
import time
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from storage.errors import StorageError

Row = Sequence[Any]
LOCK_WAIT = 2.0  # seconds, for a lock that another program holds


class Statement(NamedTuple):
    sql: str  # with $1, $2… for the arguments
    args: tuple[Any, ...] = ()
    must_hit: bool = False  # a Conflict unless it changes a row


class Driver(Protocol):
    @property
    def active(self) -> bool:
        """Whether this process can be sure that it is the only one using the database."""

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        """An argument that the database could not store, such as a NUL, finds no row."""

    async def transact(self, statements: Sequence[Statement], *, timed: bool = True) -> None:
        """Run all of them durably, or none. Unless `timed`, they may take any time."""

    async def has_schema(self) -> bool: ...

    async def watch(self) -> None:
        """From now on, stop being active if the database is deleted or replaced."""

    async def scrub(self) -> bool:
        """Clear the disk of deleted rows. False if a reader, such as a backup, is in the way."""

    async def close(self) -> None: ...


class LockWait:
    """Once a wait for a lock has run out, the callers queued behind it do not each wait again."""

    def __init__(self) -> None:
        self._ran_out: float | None = None
        self._in_force = LOCK_WAIT

    def ran_out(self) -> None:
        self._ran_out = time.monotonic()

    def change(self) -> int | None:
        """The connection's new lock timeout in milliseconds, or None if it stays as it is."""
        lately = self._ran_out is not None and time.monotonic() - self._ran_out < LOCK_WAIT
        before, self._in_force = self._in_force, 0.001 if lately else LOCK_WAIT
        return None if self._in_force == before else round(self._in_force * 1000)


SET_META = "INSERT INTO meta VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2"
IDENTITY = "database"  # in `meta`
FOREIGN = "the database belongs to another program: nothing was changed"


@cache
def migrations() -> list[str]:
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in scripts if file.name.endswith(".sql")]


async def schema_version(driver: Driver) -> int:
    return version_in(await driver.fetch("SELECT * FROM meta")) if await driver.has_schema() else 0


def version_in(meta: Sequence[Row]) -> int:
    """The number of migrations that the database has had. Refuses a newer release's."""
    stored = next((str(row[1]) for row in meta if len(row) == 2 and row[0] == "schema"), "")
    if not stored.isdecimal():
        raise StorageError(FOREIGN)
    if (version := int(stored)) > len(migrations()):
        raise StorageError(
            f"the database is from a newer release (schema {version}, and this one knows "
            f"{len(migrations())}): upgrade the bot; nothing was changed"
        )
    return version


async def migrate(driver: Driver) -> None:
    """Run the missing migrations in one transaction, so no database is left between releases."""
    if scripts := migrations()[await schema_version(driver) :]:
        steps = re.sub(r"--.*", "", "".join(scripts)).split(";")
        done = Statement(SET_META, ("schema", str(len(migrations()))))
        await driver.transact(
            [*(Statement(sql) for sql in steps if sql.strip()), done], timed=False
        )
