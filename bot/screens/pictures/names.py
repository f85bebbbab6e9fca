"""Whatever people call themselves, made fit to draw."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from PIL import features

from bot.screens.pictures.lettering import advance, has_glyph, line
from bot.screens.pictures.stencils import Line
from bot.screens.wording.names import ROBOTS

SIZE = 24

_LONGEST = 64  # more than fits in any picture
# The font has these, but draws them as nothing or as a sign for a missing character.
_BLANK = "\u2800\ufffc\ufffd"
# Without Raqm, Pillow would write Arabic and Hebrew backwards.
_BACKWARDS = () if features.check_feature("raqm") else ("R", "AL")
_NAMESAKE = re.compile(r" \(\d+\)$")


def is_computer(name: str) -> bool:
    return name.startswith("🤖 ")


def robot_of(name: str) -> int | None:
    """Which computer has this name, if any."""
    return ROBOTS.index(name) if name in ROBOTS else None


@lru_cache(maxsize=1024)
def drawable(name: str) -> str:
    """The part of a name that the font can show; empty if that would name nobody."""
    kept, lost = [], []
    room_for_accents = 0
    # NFKC turns ornamental alphabets into plain letters.
    for character in unicodedata.normalize("NFKC", name[: 4 * _LONGEST])[: 4 * _LONGEST]:
        category = unicodedata.category(character)
        if character.isspace():
            kept.append(" ")
            room_for_accents = 0
        elif category[0] == "C" or not _can_show(character):
            lost += [character] * (category[0] in "LNS")
            room_for_accents = 0
        elif category[0] != "M":
            kept.append(character)
            room_for_accents = 2
        elif room_for_accents:
            kept.append(character)
            room_for_accents -= 1
    text = " ".join("".join(kept).split())[:_LONGEST]
    if lost and sum(map(str.isalpha, text)) <= 2 * sum(map(str.isalnum, lost)):
        return ""
    return text if any(c.isalnum() or unicodedata.category(c) == "So" for c in text) else ""


def as_drawn(names: Sequence[str]) -> list[str]:
    """Each seat's name, or its number if what the font can show would not tell whose it is."""
    return list(_as_drawn(tuple(names)))


@lru_cache(maxsize=256)
def _as_drawn(names: tuple[str, ...]) -> list[str]:
    shown = {name: drawable(name) for name in names}
    drawn = [(is_computer(name), text) for name, text in shown.items()]
    return [
        name if shown[name] and drawn.count((is_computer(name), shown[name])) == 1 else f"#{seat}"
        for seat, name in enumerate(names, 1)
    ]


def sentence(parts: Sequence[str]) -> str:
    """Words of ours and names, joined; empty if the font would lose a word or a name."""
    shown = [part if all(map(_can_show, part)) else drawable(part) for part in parts]
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", "".join(parts)))
    return "".join(shown) if all(shown) and all(map(_can_show, letters)) else ""


@lru_cache(maxsize=1024)
def _can_show(character: str) -> bool:
    return (
        has_glyph(character)
        and character not in _BLANK
        and unicodedata.bidirectional(character) not in _BACKWARDS
    )


def name_line(name: str, fallback: int, width: int, size: int = SIZE) -> Line:
    """A name no wider than `width`, cut short if need be; the number if none of it shows."""
    text = drawable(name) or f"#{fallback}"
    # The number that tells namesakes apart is the last thing to go.
    if number := _NAMESAKE.search(text):
        written = _fitted(text[: number.start()], number[0], width, size)
        if written.width <= width:
            return written
    return _fitted(text, "", width, size)


def _fitted(text: str, tail: str, width: int, size: int) -> Line:
    # Laying out text is slow, so the letters' own widths say where to cut.
    room = width - sum(advance(character, size) for character in tail)
    ends = list(accumulate(advance(character, size) for character in text))
    kept = len(text) if ends[-1] <= room else bisect_right(ends, room - advance("…", size) - 2)
    while True:
        written = line((text if kept == len(text) else text[:kept].rstrip() + "…") + tail, size)
        if written.width <= width or not kept:
            return written
        kept = min(kept - 1, kept * width // written.width)
