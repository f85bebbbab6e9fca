"""Shapes that can be inked in any colour."""

from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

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


@cache
def corners(radius: int) -> tuple[Stencil, ...]:
    """The quarters of a disc: top left, top right, bottom left, bottom right."""
    large = Image.new("L", (200, 200))  # and then shrunk, which smooths it
    ImageDraw.Draw(large).ellipse((0, 0, 199, 199), 255)
    disc = large.resize((2 * radius, 2 * radius), Image.Resampling.HAMMING)
    quarters = (disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))
    return tuple(map(Stencil, quarters))
