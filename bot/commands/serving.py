"""What `run` and `demo` share: running until Ctrl-C or SIGTERM, then stopping cleanly."""

import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.chat.updates import Rejected
from bot.commands import Failure

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_COLLECT_EVERY = 300  # seconds


def _collect_cycles(loop: asyncio.AbstractEventLoop) -> None:
    """Closed connections leave a few, too few to set off the collector at its threshold."""
    gc.collect()
    loop.call_later(_COLLECT_EVERY, _collect_cycles, loop)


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
        _collect_cycles(loop)
        with suppress(asyncio.CancelledError):
            await task

    # While a computer thinks in its thread, the event loop waits this long for each turn to run.
    sys.setswitchinterval(0.001)
    # What was imported lives for ever, and need not be looked over at each collection.
    gc.freeze()
    # Taps make next to no cycles. The threshold is above what a crowd of them holds at once.
    gc.set_threshold(100_000)
    try:
        asyncio.run(main())
    except Rejected as rejection:
        raise Failure(str(rejection)) from None
    return 0
