"""Work on a disk that may never answer, such as a network share that has gone."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from storage.errors import StorageError

T = TypeVar("T")
DISK_WAIT = 5  # seconds


async def on_disk(folder: Path, work: Callable[[], T], seconds: float | None = None) -> T:
    """Unlike `asyncio.to_thread`, a thread that hangs does not keep the process from ending."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(result), seconds or DISK_WAIT)
    except TimeoutError:
        raise StorageError(f"the disk of {folder} did not answer in time") from None
