"""A clock that moves only when a test moves it."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo


class ManualClock:
    def __init__(self):
        self._now = 1_800_000_000.0
        self._sleepers = {}

    def now(self):
        return self._now

    date = now

    async def sleep(self, seconds):
        if seconds <= 0:
            return
        task, wake = asyncio.current_task(), asyncio.get_running_loop().create_future()
        self._sleepers[task] = (self._now + seconds, wake)
        try:
            await wake
        finally:
            self._sleepers.pop(task, None)

    def is_asleep(self, task):
        return task in self._sleepers

    def advance(self, seconds):
        self._now += seconds
        for task, (due, wake) in list(self._sleepers.items()):
            if due <= self._now + 1e-6 and not wake.done():
                del self._sleepers[task]
                wake.set_result(None)


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Rome")).timestamp()
