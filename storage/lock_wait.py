"""How long to wait for a lock that another program holds."""

import time

SECONDS = 2.0


class LockWait:
    """Once a wait has run out, those that queued behind it do not each wait again."""

    def __init__(self) -> None:
        self._ran_out: float | None = None
        self._in_force = SECONDS

    def ran_out(self) -> None:
        self._ran_out = time.monotonic()

    def change(self) -> int | None:
        """The milliseconds that the connection must now be set to, if not those that it has."""
        lately = self._ran_out is not None and time.monotonic() - self._ran_out < SECONDS
        before, self._in_force = self._in_force, 0.001 if lately else SECONDS
        return None if self._in_force == before else round(self._in_force * 1000)
