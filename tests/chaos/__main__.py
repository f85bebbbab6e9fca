"""Play matches through real `rhum run` processes that are killed, and check the promises."""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.chaos.checks import acknowledged
from tests.chaos.run import Plan, open_run
from tests.support.postgres import MISSING, Server, find_binaries


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, required=True, help="how many times to kill -9")
    parser.add_argument("--seed", type=int, default=1, help="of the troubles and the players")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--evenings", type=int, default=1, help="groups that play evenings")
    parser.add_argument("--postgres", action="store_true", help="with a standby and restarts")
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="rhum-chaos-")))
        server, url = None, f"sqlite:///{folder / 'rhum.db'}"
        if args.postgres:
            server = Server(find_binaries() or sys.exit(MISSING))
            stack.callback(server.remove)
            url = server.empty_database()
        plan = Plan(args.kills, args.seed, args.tables, evenings=args.evenings)
        return asyncio.run(_run(plan, folder, url, server))


async def _run(plan, folder, url, server):
    began = time.monotonic()
    async with open_run(plan, folder, url, server) as run:
        await run.play(lambda: print(f"{run.fleet.kills} kills", file=sys.stderr))
    stored, taps = run.evidence.stored.values(), [t for p in run.parties for t in p.taps]
    hands = [hand for table in stored for hand in table.hands]
    print(f"{run.fleet.kills} kills, seed {plan.seed}, {time.monotonic() - began:.0f} s")
    tries = sum(bool(each.table.daily) for each in stored)
    print(f"{len(stored) - tries} matches, {tries} tries, {len(hands)} hands,", end=" ")
    print(f"{sum(len(hand.record.moves) for hand in hands)} moves")
    print(f"{len(taps)} taps, {sum(map(acknowledged, taps))} acknowledged,", end=" ")
    print(f"{sum(t.tap.answer is None for t in taps)} unanswered")
    print(f"{len(run.evidence.seen)} messages and toasts read, {run.screens} screens compared")
    print(f"{sum(len(party.frames) for party in run.parties)} of those came by socket")
    for cause, seconds in run.fleet.recoveries.items():
        print(f"serving again after {cause} ({len(seconds)} times):", end=" ")
        print(f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s")
    faults = run.faults()
    for name, found in faults.items():
        print(f"{name.replace('_', ' ')}: {f'FAILED, {len(found)} faults' if found else 'ok'}")
        for fault in found[:5]:
            print(f"    {fault}")
    return int(any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
