"""python -m tests.benchmarks [NAME...]: the figures of docs/performance.md."""

import argparse
import asyncio
import subprocess
import sys
import time

from tests.benchmarks import (
    busy,
    calls,
    coach,
    crowd,
    hosting,
    live,
    page,
    report,
    reviews,
    screens,
    standings,
    stored,
    styles,
    taps,
    upgrade,
)
from tests.benchmarks.harness.processes import stolen

IN_THE_TABLE = {
    "cpu": taps.cpu,
    "throughput": taps.throughput,
    "crowd": crowd.crowd,
    "stored": stored.stored,
    "standings": standings.standings,
    "upgrade": upgrade.upgrade,
    "hosting": hosting.hosting,
    "reviews": reviews.reviews,
    "coach": coach.coach,
    "calls": calls.calls,
    "busy": busy.busy,
    "live": live.live,
    "page": page.page,
    "screens": screens.screens,
    "styles": styles.styles,
}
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
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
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
