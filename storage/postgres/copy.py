"""`rhum copy`: a SQLite database into an empty PostgreSQL one."""

from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from storage.driver import migrate
from storage.errors import StorageError
from storage.sqlite.copies import snapshot
from storage.sqlite.files import beside, lock, reading, translated
from storage.store import open_driver

if TYPE_CHECKING:
    from storage.postgres.connection import Blocking
    from storage.postgres.driver import Postgres

# In the order of creation, so that rows come after those that they refer to.
_TABLES = """
    SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid
"""


async def copy_to_postgres(database: Path, url: str) -> int:
    """Copy everything, in one transaction. Returns the number of rows."""
    async with AsyncExitStack() as stack:
        with translated(f"cannot copy {database}"):
            if beside(database, ".lock").exists():  # else no bot has ever run on it
                stack.callback(lock(database).close)
            # An older release's database has to be migrated, and the original must not be.
            file = Path(stack.enter_context(TemporaryDirectory(prefix="rhum-"))) / "rhum.db"
            snapshot(database, file)
        source = await open_driver(file)
        stack.push_async_callback(source.close)
        target = cast("Postgres", await open_driver(url))
        stack.push_async_callback(target.close)
        await migrate(source)
        await migrate(target)
        if await target.fetch("SELECT 1 FROM chats LIMIT 1"):
            raise StorageError("the PostgreSQL database already holds games: use an empty one")
        return await target.run(lambda blocking: _copy_rows(file, blocking), timed=False)


def _copy_rows(file: Path, target: "Blocking") -> int:
    copied = 0
    with translated(), reading(file) as source, target.transaction():
        for (name,) in source.execute(_TABLES).fetchall():
            target.execute(f'DELETE FROM "{name}"')
            with target.cursor().copy(f'COPY "{name}" FROM STDIN') as copy:
                for row in source.execute(f'SELECT * FROM "{name}"'):
                    copy.write_row(row)
                    copied += 1
    return copied
