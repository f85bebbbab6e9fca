"""Running a command until Ctrl-C or SIGTERM, then stopping cleanly."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.chat.api.errors import SettingsRejected
from bot.cli.failure import Failure

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def until_stopped(work: Coroutine[Any, Any, None]) -> int:
    async def main() -> None:
        task, loop = asyncio.create_task(work), asyncio.get_running_loop()

        def stop(*_: object) -> None:
            # A second signal must not cut short the few seconds of a clean stop.
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            if not task.done():
                loop.call_soon_threadsafe(task.cancel)

        # Not loop.add_signal_handler, which Windows lacks.
        for number in _SIGNALS:
            signal.signal(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        asyncio.run(main())
    except SettingsRejected as rejection:
        raise Failure(str(rejection)) from None
    return 0
