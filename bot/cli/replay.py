"""`rhum replay`: check records and print their score sheets."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from bot.rhum import BadRecord, replay
from bot.rhum.cards import points
from bot.rhum.record import Replay
from bot.rhum.record_file import MAX_BYTES
from bot.rhum.view import side_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path, help="a record")


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        if (result := checked(path, args.json)) is None:
            status = 1
        else:
            print(json.dumps(_figures(result)) if args.json else "\n".join(_sheet(path, result)))
    return status


def checked(path: Path, as_json: bool) -> Replay | None:
    """The record in a file, or None once its refusal has been printed."""
    try:
        return replay(_read(path))
    except BadRecord as bad:
        refusal = {"ok": False, "hand": bad.hand, "move": bad.move, "reason": bad.reason}
        print(json.dumps(refusal) if as_json else f"{path}: refused: {bad}")
        return None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"cannot read the file: {error.strerror}") from None


def _figures(result: Replay) -> dict[str, object]:
    hands = [{"scores": s.scores, "closer": s.closer, "bonus": s.bonus} for s in result.sheets]
    match = result.match
    figures = {"ok": True, "hands": hands, "totals": match.totals, "winner": match.winner}
    return figures | ({"seals": result.seals} if any(result.seals) else {})


def printable(names: tuple[str, ...]) -> list[str]:
    """Names without control characters, which could steer the terminal."""
    return ["".join(c if c.isprintable() else " " for c in name[:64]) for name in names]


def _sheet(path: Path, result: Replay) -> Iterator[str]:
    yield f"{path}: every move is legal"
    if hands := result.match.rules.hands:
        yield f"A round of an evening. Hands: {hands}"
    if (rules := result.match.rules).quick:
        yield "A quick game " + ("of one hand" if rules.one_hand else f"to {rules.target}")
    for index, seal in enumerate(result.seals):
        names = printable(result.played_by[index])
        width = max(map(len, names))
        sheet = result.sheets[index] if index < len(result.sheets) else None
        if sheet is None:
            yield f"Hand {index + 1}: unfinished"
        else:
            ending = (
                "the stock ran out" if sheet.closer is None else f"{names[sheet.closer]} closed"
            )
            yield f"Hand {index + 1}: {ending}"
            for seat, name in enumerate(names):
                yield (
                    f"  {name:<{width}}  laid {sheet.laid[seat]:>4}  - left "
                    f"{points(sheet.left[seat]):>4}  + bonus {sheet.bonus_of(seat):>3}"
                    f"  = {sheet.scores[seat]:>5}"
                )
        if seal:
            yield f"  seal {seal} verified"
    match, names = result.match, printable(result.players)
    sides = [
        " & ".join(name for seat, name in enumerate(names) if side_of(seat, len(names)) == side)
        for side in range(len(match.totals))
    ]
    yield "Totals: " + ", ".join(f"{side} {n}" for side, n in zip(sides, match.totals, strict=True))
    yield "No winner yet" if match.winner is None else f"Winner: {sides[match.winner]}"
