"""Shapes that can be inked in any colour."""

from typing import NamedTuple

from PIL import Image

from bot.screens.pictures.palette import TONES, Colour
from bot.screens.pictures.sprite import Sprite

_INKED = bytes([0] * 22 + [255] * 234)  # less ink than this rounds to the ground


class Stencil:
    __slots__ = ("_cover", "_inked", "height", "outline", "width")

    def __init__(self, mask: Image.Image) -> None:
        """`mask` says how much ink each pixel takes, from 0 to 255."""
        self.width, self.height = mask.size
        self._cover = mask.tobytes()
        self._inked: dict[tuple[Colour, Colour], Sprite] = {}
        self.outline = self._mapped(_INKED)

    def inked(self, ink: Colour, ground: Colour) -> Sprite:
        """The shape with its edges blended into the ground that it will lie on."""
        if (sprite := self._inked.get((ink, ground))) is None:
            sprite = Sprite(self._mapped(TONES[ink, ground]), self.outline)
            self._inked[ink, ground] = sprite
        return sprite

    def _mapped(self, table: bytes) -> Image.Image:
        # Image.point would do, but is slow to prepare its table, and most shapes are small.
        return Image.frombytes("L", (self.width, self.height), self._cover.translate(table))


class Line(NamedTuple):
    """Stencils side by side, each so far from the left."""

    width: int
    height: int
    parts: tuple[tuple[int, Stencil], ...]


Shape = Stencil | Line
