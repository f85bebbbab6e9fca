"""Shapes that can be inked in any colour, and those that the font does not have."""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS
from bot.screens.pictures.palette import TONES, Colour

_INKED = [0] * 22 + [255] * 234  # less ink than this rounds to the ground


class Stencil:
    def __init__(self, mask: Image.Image) -> None:
        """`mask` says how much ink each pixel takes, from 0 to 255."""
        self.width, self.height = mask.size
        self._mask = mask
        self._inked: dict[tuple[Colour, Colour], Image.Image] = {}
        self.outline = mask.point(_INKED)

    def inked(self, ink: Colour, ground: Colour) -> Image.Image:
        """The shape with its edges blended into the ground that it will lie on."""
        # Kept, since `point` takes several times as long as pasting its result.
        if (ink, ground) not in self._inked:
            self._inked[ink, ground] = self._mask.point(TONES[ink, ground])
        return self._inked[ink, ground]


class Line(NamedTuple):
    """Stencils side by side, each so far from the left."""

    width: int
    height: int
    parts: tuple[tuple[int, Stencil], ...]


Shape = Stencil | Line


_GRID = 100  # shapes are drawn this large and shrunk, which smooths them


def _sheet() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (_GRID, _GRID))
    return mask, ImageDraw.Draw(mask)


def _shrunk(mask: Image.Image, size: int) -> Stencil:
    return Stencil(mask.resize((size, size), Image.Resampling.HAMMING))


@cache
def corners(radius: int) -> tuple[Stencil, ...]:
    """The quarters of a disc: top left, top right, bottom left, bottom right."""
    mask, pen = _sheet()
    pen.ellipse((0, 0, 99, 99), 255)
    disc = mask.resize((2 * radius, 2 * radius), Image.Resampling.HAMMING)
    quarters = (disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
    return tuple(map(Stencil, quarters))


@cache
def pip(suit: int, size: int) -> Stencil:
    """A suit. The font's club and spade look alike when small, so this club's leaves part."""
    mask, pen = _sheet()
    if suit == HEARTS:
        pen.ellipse((2, 4, 52, 56), 255)
        pen.ellipse((47, 4, 97, 56), 255)
        pen.polygon((7, 46, 50, 30, 92, 46, 50, 99), 255)
    elif suit == DIAMONDS:
        pen.polygon((50, -1, 69, 27, 91, 50, 69, 73, 50, 101, 31, 73, 9, 50, 31, 27), 255)
    elif suit == CLUBS:
        for leaf in ((29, 0, 70, 41), (0, 40, 41, 81), (58, 40, 99, 81)):
            pen.ellipse(leaf, 255)
        pen.rectangle((38, 54, 62, 63), 255)
        pen.polygon((45, 38, 54, 38, 54, 80, 67, 99, 32, 99, 45, 80), 255)
    else:
        pen.ellipse((6, 40, 48, 81), 255)
        pen.ellipse((51, 40, 93, 81), 255)
        pen.polygon((50, -1, 88, 47, 50, 70, 11, 47), 255)
        pen.polygon((46, 60, 53, 60, 55, 84, 66, 99, 33, 99, 44, 84), 255)
    return _shrunk(mask, size)


@cache
def jester(size: int) -> Stencil:
    """A joker's cap."""
    mask, pen = _sheet()
    # Horns that droop, or it would pass for the queen's crown.
    horn = ((50, 72), (27, 72), (27, 55), (21, 43), (8, 46), (11, 29), (24, 21), (39, 27), (50, 46))
    pen.polygon(horn, 255)
    pen.polygon([(99 - x, y) for x, y in horn], 255)
    for x in (9, 90):
        pen.ellipse((x - 9, 47, x + 9, 65), 255)
    pen.rounded_rectangle((21, 78, 78, 91), 6, 255)
    return _shrunk(mask, size)


@cache
def robot(size: int) -> Stencil:
    mask, pen = _sheet()
    pen.ellipse((40, 0, 59, 19), 255)
    pen.rectangle((46, 10, 53, 30), 255)
    pen.rounded_rectangle((10, 28, 89, 95), 16, 255)
    pen.rectangle((0, 48, 99, 72), 255)
    pen.ellipse((23, 43, 43, 63), 0)
    pen.ellipse((56, 43, 76, 63), 0)
    pen.rectangle((32, 74, 67, 82), 0)
    return _shrunk(mask, size)


@cache
def held_cards(size: int) -> Stencil:
    """Two cards, one behind the other."""
    mask, pen = _sheet()
    pen.rounded_rectangle((8, 0, 62, 76), 9, 255)
    pen.rounded_rectangle((26, 14, 99, 99), 14, 0)
    pen.rounded_rectangle((35, 23, 89, 99), 9, 255)
    return _shrunk(mask, size)


@cache
def flag(size: int) -> Stencil:
    """The chequered flag of a finish line."""
    mask, pen = _sheet()
    pen.rectangle((4, 0, 12, 99), 255)
    pen.rectangle((12, 0, 96, 66), outline=255, width=4)
    for row in range(3):
        for column in range(row % 2, 4, 2):
            x, y = 12 + 21 * column, 22 * row
            pen.rectangle((x, y, x + 21, y + 22), 255)
    return _shrunk(mask, size)
