"""A tunnel's program as a child process, and the record by which a leftover one is found.

psutil is imported where it is used, since a bot with no tunnel has no need of it.
"""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import TYPE_CHECKING

import msgspec

from bot.tunnel.provider import Down

if TYPE_CHECKING:
    from psutil import Process

EXIT_WITHIN = 3  # real seconds, after which it is killed
LONGEST_DETAIL = 200
RECORDS = "rhum-tunnel-*.json"
log = logging.getLogger(__name__)


class _Record(msgspec.Struct):
    """An id alone does not name a process: the system gives it out again."""

    pid: int
    created: float
    program: str
    parent: int


class Child:
    def __init__(self, process: asyncio.subprocess.Process, read: Callable[[str], None]) -> None:
        self._process, self._last_line = process, ""
        self.ending = asyncio.create_task(self._read(read))  # done when the program has ended

    async def _read(self, read: Callable[[str], None]) -> None:
        """Reads to the end, since a program whose pipe is full stands still."""
        assert self._process.stdout
        while not self._process.stdout.at_eof():
            with suppress(ValueError):  # a line of over 64 KB, which is dropped
                if line := _one_line(await self._process.stdout.readline()):
                    self._last_line = line
                    read(line)
        await self._process.wait()

    def failure(self, program: str) -> Down:
        if (status := self._process.returncode or 0) < 0:
            return Down(f"{program} was killed by signal {-status}")
        return Down(f"{program} stopped, with status {status}", self._last_line[-LONGEST_DETAIL:])


def _one_line(output: bytes) -> str:
    text = output.decode(errors="replace")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


@asynccontextmanager
async def _started(
    command: list[str], env: dict[str, str], stderr: int
) -> AsyncIterator[tuple[asyncio.subprocess.Process, "Process | None"]]:
    """It stays in the bot's process group, so that closing the terminal ends it too."""
    import psutil

    try:
        child = await asyncio.create_subprocess_exec(
            *command, env=env, stdin=DEVNULL, stdout=PIPE, stderr=stderr
        )
    except OSError as error:
        raise Down(f"{command[0]} cannot be started", error.strerror or "") from None
    process = None
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
    try:
        yield child, process
    finally:
        if process and child.returncode is None:
            await asyncio.to_thread(_end, process)
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), EXIT_WITHIN)


async def output_of(command: list[str], env: dict[str, str], within: float) -> tuple[bytes, str]:
    """What a short command prints, and what it complains of."""
    async with _started(command, env, PIPE) as (child, _):
        try:
            printed, complaint = await asyncio.wait_for(child.communicate(), within)
        except TimeoutError:
            raise Down(f"{Path(command[0]).stem} hangs: it does not answer") from None
    return printed, _one_line(complaint)[:LONGEST_DETAIL]


@asynccontextmanager
async def running(
    command: list[str], env: dict[str, str], read: Callable[[str], None], folder: Path
) -> AsyncIterator[Child]:
    """Runs the program for as long as the block lasts, with a record of it in `folder`."""
    path = folder / RECORDS.replace("*", str(os.getpid()))
    async with _started(command, env, STDOUT) as (started, process):
        child = Child(started, read)
        try:
            if process:
                _write_record(path, process, Path(command[0]).stem)
            yield child
        finally:
            if process and started.returncode is None:
                await asyncio.to_thread(_end, process)
            child.ending.cancel()
            with suppress(OSError):
                path.unlink()


def _write_record(path: Path, process: "Process", program: str) -> None:
    record = _Record(process.pid, process.create_time(), program, os.getpid())
    try:
        path.write_bytes(msgspec.json.encode(record))
    except OSError as error:
        raise Down(f"cannot write {path.absolute()}", error.strerror or "") from None


def _end(process: "Process") -> None:
    """Ends a program with its children: what is on PATH may be only a wrapper."""
    import psutil

    def lives(one: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return one.is_running() and one.status() != psutil.STATUS_ZOMBIE
        return False

    family = [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
    for stop in (psutil.Process.terminate, psutil.Process.kill):
        for one in family:
            with suppress(psutil.Error):
                stop(one)  # psutil first checks that the id has not been given out again
        # Not psutil's own wait, which would take the exit status away from asyncio.
        deadline = time.monotonic() + EXIT_WITHIN
        while (family := list(filter(lives, family))) and time.monotonic() < deadline:
            time.sleep(0.02)


def end_leftovers(folder: Path) -> None:
    """Ends the tunnels of bots that were killed. That of a bot which still runs is left alone."""
    for path in folder.glob(RECORDS):
        with suppress(OSError):
            with suppress(msgspec.DecodeError):
                record = msgspec.json.decode(path.read_bytes(), type=_Record)
                if not _end_if_orphaned(record):
                    continue
            path.unlink()


def _end_if_orphaned(record: _Record) -> bool:
    """False if the record is still needed."""
    import psutil

    with suppress(psutil.Error, ValueError, OverflowError):
        process = psutil.Process(record.pid)
        same_program = any(Path(word).stem == record.program for word in process.cmdline())
        if not same_program or abs(process.create_time() - record.created) > 1:
            return True
        if (parent := process.parent()) and parent.pid == record.parent:
            return False
        log.info("ending the %s that an earlier run left behind", record.program)
        _end(process)
    return True
