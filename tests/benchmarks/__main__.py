"""python -m tests.benchmarks [NAME...]: the figures of docs/performance.md."""

import argparse
import asyncio
import subprocess
import sys
import time

from tests.benchmarks import (
    answers,
    busy,
    calls,
    coach,
    cpu,
    hosting,
    live,
    memory,
    page,
    report,
    screens,
    standings,
    stored,
    styles,
    upgrade,
)
from tests.benchmarks.harness.processes import stolen

# What `make bench` runs, in 20 minutes at most.
USUAL = {
    "live": live.live,
    "page": page.page,
    "cpu": cpu.cpu,
    "answers": answers.answers,
}
BY_NAME = {
    "memory": memory.memory,
    "stored": stored.stored,
    "standings": standings.standings,
    "upgrade": upgrade.upgrade,
    "hosting": hosting.hosting,
    "coach": coach.coach,
    "calls": calls.calls,
    "busy": busy.busy,
    "screens": screens.screens,
    "styles": styles.styles,
}
IN_THE_TABLE = USUAL | BY_NAME
# These print tables of their own.
APART = ("pictures", "thinking")
NOISY = 0.05  # of a core


def _passes(name):
    """In a fresh process, since both time their first calls with nothing cached."""
    print(flush=True)
    code = f"import sys, tests.benchmarks.{name} as it; sys.exit(it.main())"
    return subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def main():
    known = [*IN_THE_TABLE, *APART]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    choices = f"any of: {', '.join(known)}; by default, {', '.join(USUAL)}"
    parser.add_argument("names", nargs="*", metavar="NAME", help=choices)
    names = parser.parse_args().names or list(USUAL)
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; there are {', '.join(known)}")
    tabled, missed = [name for name in IN_THE_TABLE if name in names], []
    if tabled:
        if sys.platform != "linux":
            parser.error(f"only {' and '.join(APART)} run without Linux")
        print(report.HEADING, flush=True)
    for name in tabled:
        began, before = time.monotonic(), stolen()
        rows = asyncio.run(IN_THE_TABLE[name]())
        print(*map(report.line, rows), sep="\n", flush=True)
        if (share := (stolen() - before) / (time.monotonic() - began)) > NOISY:
            print(f"  (a noisy run: the machine's host withheld {share:.0%} of a core)", flush=True)
        missed += [name] * any(not row.reaches(row.must) for row in rows)
    missed += [name for name in APART if name in names and not _passes(name)]
    if missed:
        sys.exit(f"\nA must was missed in: {', '.join(missed)}")


if __name__ == "__main__":
    main()
