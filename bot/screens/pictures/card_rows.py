"""Rows of cards under their titles, for a review. A meld is never broken across lines."""

from collections.abc import Iterator, Sequence

from bot.rhum.cards import is_wild
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.cards import NEW_BAR, Face, Faces, Size, draw_fan, draw_stock
from bot.screens.pictures.layout import LEFT, RIGHT, RIM, TALLEST
from bot.screens.pictures.lettering import line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import CARD_WIDTHS
from bot.screens.wording.card_rows import CardRow, Group

_TITLE, _LABEL = 28, 22  # sizes of type
_TITLE_ROOM, _LABEL_ROOM, _GAP = 42, 30, 24
_COLOURS = {
    "given": (Colour.PALE, Colour.SHADE),
    "played": (Colour.WHITE, Colour.WOOD),
    "better": (Colour.WHITE, Colour.FELT),
}

_Placed = tuple[Group, Faces, int, int]


def draw_rows(rows: Sequence[CardRow]) -> bytes:
    for size in map(Size.of, CARD_WIDTHS):
        laid_out = [_lay_out(row, size) for row in rows]
        if (height := RIM + sum(RIM + tall for _, tall in laid_out)) <= TALLEST:
            break
    canvas, top = Canvas(WIDTH, height, Colour.SHADE), RIM
    for row, (placed, tall) in zip(rows, laid_out, strict=True):
        ink, ground = _COLOURS[row.look]
        canvas.fill(0, top, WIDTH, tall, ground)
        canvas.stamp(line(row.title, _TITLE), LEFT, top + 4, ink, ground)
        for group, faces, x, y in placed:
            draw_fan(canvas, faces, size, x, top + y, size.strip)
            for n, face in enumerate(faces):
                if not face.new:  # the bar of a marked card must not run on over this one
                    width = size.strip if faces[n + 1 :] else size.width
                    canvas.fill(x + n * size.strip, top + y - NEW_BAR, width, NEW_BAR, ground)
            if group.backs:
                draw_stock(canvas, group.backs, size, x, top + y)
            if group.label:
                canvas.stamp(line(group.label, _LABEL), x, top + y + size.height, ink, ground)
        top += tall + RIM
    return canvas.png()


def _lay_out(row: CardRow, size: Size) -> tuple[list[_Placed], int]:
    """Where each group goes, from the row's top; and the row's height."""
    placed: list[_Placed] = []
    step = NEW_BAR + size.height + (_LABEL_ROOM if row.groups[0].label else 4)
    x, y = LEFT, _TITLE_ROOM + NEW_BAR
    for group in row.groups:
        for faces in _lines(group, size):
            label = line(group.label, _LABEL).width if group.label else 0
            width = max(size.fan(len(faces) or group.backs), label)
            if placed and x + width > RIGHT:
                x, y = LEFT, y + step
            placed.append((group, faces, x, y))
            x += width + _GAP
    return placed, y + step - 2


def _lines(group: Group, size: Size) -> Iterator[Faces]:
    """Only a hand or a pile is long enough to need more than one."""
    faces = tuple(
        Face(
            card,
            any(group.marked[i : i + 1]),
            group.means[i] if group.means and is_wild(card) else None,
        )
        for i, card in enumerate(group.cards)
    )
    most = size.fitting(RIGHT - LEFT)
    return (faces[first : first + most] for first in range(0, len(faces) or 1, most))
