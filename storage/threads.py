"""Blocking work that may never end, as on a network share or a server that has gone."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from storage.errors import StorageError

T = TypeVar("T")
DISK_WAIT = 5  # seconds


async def in_daemon_thread(work: Callable[[], T]) -> T:
    """Unlike `asyncio.to_thread`, a thread that hangs does not keep the process from ending."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


async def on_disk(folder: Path, work: Callable[[], T], seconds: float | None = None) -> T:
    try:
        return await asyncio.wait_for(in_daemon_thread(work), seconds or DISK_WAIT)
    except TimeoutError:
        raise StorageError(f"the disk of {folder} did not answer in time") from None
