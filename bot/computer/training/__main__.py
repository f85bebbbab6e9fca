"""Trains the computer players' networks from nothing. The defaults give weights.json."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path


def main(words: Sequence[str] | None = None) -> int:
    # NumPy reads these as it is imported. The products are too small to gain from threads.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")
    try:
        from bot.computer.training.rounds import HANDS, ROUNDS, train
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        print("Training needs NumPy. `make weights` installs it.", file=sys.stderr)
        return 1

    parser = argparse.ArgumentParser("python -m bot.computer.training", description=__doc__)
    parser.add_argument("out", type=Path, help="where to write the weights, once they are finished")
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals and the start")
    parser.add_argument(
        "--hands", type=int, default=HANDS, help="in the rounds (default: %(default)s)"
    )
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="(default: %(default)s)")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: one a core)"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="for the hands played, so that it can resume"
    )
    args = parser.parse_args(words)
    if not 0 <= args.seed < 2**32:
        parser.error(f"--seed must be from 0 to {2**32 - 1}")
    if not (args.jobs > 0 and 0 < args.rounds <= args.hands):
        parser.error("it needs a job, a round, and a hand for each round")
    if args.out.is_dir() or not os.access(args.out.parent, os.W_OK):
        parser.error(f"{args.out} cannot be written")
    if args.keep:
        try:
            args.keep.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"{args.keep} cannot be a folder: {error.strerror}")

    for done, weights in train(args.seed, args.hands, args.rounds, args.jobs, args.keep):
        print(done, file=sys.stderr, flush=True)
        text = json.dumps(weights, separators=(",", ":"))
    args.out.write_bytes(text.replace("],", "],\n").encode() + b"\n")  # one feature to a line
    return 0


if __name__ == "__main__":
    sys.exit(main())
