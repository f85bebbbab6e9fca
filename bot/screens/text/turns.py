"""What has happened in a hand, in a line for each turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.i18n.translator import Translator
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.rhum.search import worth
from bot.rhum.view import Played
from bot.screens.text.phrases import FACES, faces, melds_text
from bot.table.people import Who
from bot.table.views import Course, CutMade


class Line(NamedTuple):
    turn: int  # 0 for the cut. A reshuffle goes with the turn before it
    full: str
    brief: str  # with points for the cards laid, which a picture marks


def turn_lines(
    course: Course, who: Sequence[Who], names: Sequence[str], _: Translator, since: int = 0
) -> Iterator[Line]:
    if course.cut and since <= 0:
        text = cut_text(course.cut, names, _)
        yield Line(0, text, text)
    reshuffle = _("🔀 The stock ran out, so the pile was shuffled under it.")
    if course.reshuffled_on == since:
        yield Line(since - 1, reshuffle, reshuffle)
    log = (played for played in course.board.log if played.turn >= since)
    for (turn, seat), moves in groupby(log, key=lambda played: (played.turn, played.seat)):
        played, name = list(moves), names[seat]
        if turn in course.computers_turns and who[seat] > 0:
            name = _("🤖 for {name}", name=name)
        full = ", ".join(_deed(one, _) for one in played)
        yield Line(turn, f"{name} {full}", f"{name} {_in_brief(played, _)}")
        if course.reshuffled_on == turn + 1:
            yield Line(turn, reshuffle, reshuffle)


def cut_text(cut: CutMade, names: Sequence[str], _: Translator) -> str:
    name, shown = names[cut.seat], faces([cut.shown] if cut.shown else [])
    if cut.kept:
        return _(
            "✂️ {name} cut {n}, kept {kept}, showed {card}",
            name=name,
            n=cut.depth,
            kept=faces(cut.kept),
            card=shown,
        )
    return _("✂️ {name} cut {n}, showed {card}", name=name, n=cut.depth, card=shown)


def _in_brief(turn: Sequence[Played], _: Translator) -> str:
    deeds = [_deed(played, _) for played in turn if isinstance(played.move, Draw | Discard)]
    if isinstance(turn[0].move, Take):
        deeds.insert(0, _("took the pile ({n})", n=len(turn[0].pile)))
    if laid := worth(tuple(played.move for played in turn)):
        deeds.insert(1, _("laid +{points}", points=laid))
    return ", ".join(deeds)


def _deed(played: Played, _: Translator) -> str:
    match move := played.move:
        case Draw():
            return _("drew")
        case Take():
            return _(
                "took the pile ({n}) with {melds}", n=len(played.pile), melds=melds_text(move.melds)
            )
        case Lay():
            return _("laid {melds}", melds=melds_text(move.melds))
        case Add():
            return _("added {cards} to meld {n}", cards=faces(move.cards), n=move.number)
        case Discard():
            return _("discarded {card}", card=FACES[move.card])
