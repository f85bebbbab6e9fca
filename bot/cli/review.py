"""`rhum review`: where each seat of a record lost points, and why."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent

from bot.cli import Failure
from bot.cli.replay import checked, printable
from bot.computer.review import BestMove, Mistake, Review, review
from bot.i18n import MAIN_LANGUAGES
from bot.i18n.translator import Translator, translator_for
from bot.rhum.record import Replay
from bot.screens.wording.card_rows import rows_text
from bot.screens.wording.lessons import lesson_words, outcome_text
from bot.screens.wording.review import pages
from bot.screens.wording.text import as_plain, joined

Hands = Sequence[Sequence[Review]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one object of JSON")
    parser.add_argument("--seat", type=int, choices=range(4), help="review only this seat, from 0")
    parser.add_argument(
        "--language", choices=MAIN_LANGUAGES, default="en", help="of the review's words"
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="a record")


def run(args: argparse.Namespace) -> int:
    if (result := checked(args.file, args.json)) is None:
        return 1
    seats = [seat for seat in range(len(result.players)) if args.seat in (None, seat)]
    if not seats:
        raise Failure(f"this record's seats are 0 to {len(result.players) - 1}")
    hands = [[review(dealt, ended, seat) for seat in seats] for dealt, ended in result.finished]
    lost = {seat: sum(hand[i].lost for hand in hands) for i, seat in enumerate(seats)}
    _ = translator_for(args.language)
    if args.json:
        print(json.dumps(_figures(result, hands, lost, _)))
    else:
        print("\n\n".join(_paragraphs(result, hands, lost, _)))
    return 0


def _labels(result: Replay, hand: int) -> list[str]:
    return list(printable(result.played_by[hand]))


def _paragraphs(result: Replay, hands: Hands, lost: dict[int, int], _: Translator) -> Iterator[str]:
    for number, hand in enumerate(hands):
        names = _labels(result, number)
        for one in hand:
            heading = _("Hand {n}: {name}", n=number + 1, name=names[one.seat])
            parts = (((p.title,), p.text, rows_text(p.rows), p.note) for p in pages(one, names, _))
            blocks = (indent(as_plain(joined("\n", texts)).strip(), "  ") for texts in parts)
            yield heading + "\n" + "\n\n".join(blocks)
    if not hands:
        yield _("No hand has been finished, so there is nothing to review.")
        return
    names = printable(result.players)
    each = ", ".join(f"{names[seat]} {points}" for seat, points in lost.items())
    yield _("Points lost over the match: {each}", each=each)


def _figures(result: Replay, hands: Hands, lost: dict[int, int], _: Translator) -> object:
    return {
        "ok": True,
        "lost": [lost.get(seat) for seat in range(len(result.players))],
        "hands": [
            {"seats": [_seat(one, _labels(result, number), _) for one in hand]}
            for number, hand in enumerate(hands)
        ],
    }


def _seat(one: Review, names: Sequence[str], _: Translator) -> object:
    moments = [
        _move(moment)
        | {
            "kind": moment.kind,
            "better": list(map(str, moment.better)),
            "exact": moment.exact,
            "why": _why(moment, names, _),
        }
        for moment in one.moments
    ]
    best = one.best and _move(one.best) | {"instead": list(map(str, one.best.instead))}
    return {
        "seat": one.seat,
        "lost": one.lost,
        "mistakes": one.mistakes,
        "deal": one.deal and one.deal.percentile,
        "best": best,
        "moments": moments,
    }


def _why(moment: Mistake, names: Sequence[str], _: Translator) -> list[str]:
    why = [lesson_words(moment.lesson, names, _).why] if moment.lesson else []
    why += [outcome_text(moment.outcome, names, _)] if moment.outcome else []
    return list(map(as_plain, why))


def _move(move: Mistake | BestMove) -> dict[str, object]:
    played = list(map(str, move.played))
    return {"turn": move.turn, "move": move.index + 1, "played": played, "points": move.points}
