"""The picture of an evening's first three. It has no words, so it serves every language."""

from msgspec import Struct

from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.lettering import line, number
from bot.screens.pictures.names import name_line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import sprite

_MARGIN, _GAP, _FOOT, _NAME = 18, 12, 58, 56
_WIDTH = (WIDTH - 2 * _MARGIN - 2 * _GAP) // 3
# By place: a step's height, its colour, and the ink on it.
_STEPS = {
    1: (230, Colour.GOLD, Colour.BLACK),
    2: (180, Colour.WHITE, Colour.BLACK),
    3: (140, Colour.ORANGE, Colour.BLACK),
}


class Medallist(Struct, frozen=True):
    name: str  # as it is drawn
    place: int  # people who are level share one
    points: int


def draw_podium(medallists: tuple[Medallist, ...], bot: str) -> bytes:
    """Up to three people, the best first. `bot` is its username."""
    crest = sprite("crest")
    floor = crest.height + _NAME + _STEPS[1][0]
    canvas = Canvas(WIDTH, floor + _FOOT, Colour.SHADE)
    canvas.paste(crest, 0, 0)
    for order, (column, medallist) in enumerate(zip((1, 0, 2), medallists, strict=False), 1):
        height, colour, ink = _STEPS[medallist.place]
        x, top = _MARGIN + column * (_WIDTH + _GAP), floor - height
        middle = x + _WIDTH / 2
        canvas.plate(x, top, _WIDTH, height, 14, colour, Colour.SHADE)
        name = name_line(medallist.name, order, _WIDTH, 36)
        canvas.centre(name, middle, top - _NAME / 2, Colour.WHITE, Colour.SHADE)
        canvas.centre(number(medallist.place, 72), middle, top + (height - 44) / 2, ink, colour)
        canvas.centre(line(f"★ {medallist.points}", 28), middle, floor - 30, ink, colour)
    signature = name_line(f"Rhum · @{bot}", 0, WIDTH - 2 * _MARGIN, 21)
    canvas.centre(signature, WIDTH / 2, floor + _FOOT / 2, Colour.PALE, Colour.SHADE)
    return canvas.png()
