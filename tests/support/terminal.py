"""`rhum` at a pseudo-terminal, with a person who reads it and types."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress

from tests.support.hosts import eventually
from tests.support.process import PATIENCE


class Terminal:
    def __init__(self, child, keyboard):
        self.child, self._keyboard, self._shown, self._read_up_to = child, keyboard, b"", 0

    @property
    def screen(self):
        with suppress(OSError):
            while more := os.read(self._keyboard, 65536):
                self._shown += more
        return self._shown.decode(errors="replace").replace("\r\n", "\n")

    async def shows(self, text):
        """Waits for the text to come after the last that was waited for. Returns its line's end."""
        with suppress(TimeoutError):
            await eventually(
                lambda: self.child.returncode is not None or text in self.screen[self._read_up_to :]
            )
        assert text in self.screen[self._read_up_to :], self.screen
        self._read_up_to = self.screen.index(text, self._read_up_to) + len(text)
        return self.screen[self._read_up_to :].partition("\n")[0]

    async def answer(self, question, typed):
        await self.shows(question)
        os.write(self._keyboard, f"{typed}\n".encode())

    async def ended(self):
        return await asyncio.wait_for(self.child.wait(), PATIENCE)


@asynccontextmanager
async def at_a_terminal(folder, env, *args, program=(sys.executable, "-m", "bot")):
    # A run in a shell's background ignores Ctrl-C, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    keyboard, device = os.openpty()
    os.set_blocking(keyboard, False)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    child = await asyncio.create_subprocess_exec(
        *program, *args, cwd=folder, env=env, start_new_session=True, **streams
    )
    try:
        yield Terminal(child, keyboard)
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        os.close(keyboard)
        os.close(device)
