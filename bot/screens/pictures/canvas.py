"""A surface to draw on, in the numbers of the palette."""

from typing import cast

from PIL import Image

from bot.screens.pictures.palette import Colour
from bot.screens.pictures.png import Band
from bot.screens.pictures.shapes import corners
from bot.screens.pictures.sprite import Sprite
from bot.screens.pictures.stencil import Line, Shape

WIDTH = 720  # twice a phone's, so that it stays sharp there


class Canvas:
    """Pastes through Pillow's core: the checks in `Image.paste` take longer than the pasting."""

    def __init__(self, width: int, height: int, ground: "Colour | Canvas") -> None:
        """The ground is one colour, or a canvas of this size to start from."""
        # Pillow draws straight into the rows of a PNG, stepping over the zero that starts each.
        if isinstance(ground, Canvas):
            rows = bytearray(ground._rows)
        else:
            rows = bytearray(b"\0" + bytes([ground]) * width) * (height + 1)
        self._rows: memoryview = memoryview(rows)
        pixels = cast(bytearray, self._rows[1:])
        self.image = Image.frombuffer("L", (width, height), pixels, "raw", "L", width + 1, 1)
        self._core = self.image.im

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        self._core.paste(colour, (x, y, x + width, y + height))

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        box = (x, y, x + sprite.width, y + sprite.height)
        if sprite.outline is None:
            self._core.paste(sprite.pixels, box)
        else:
            self._core.paste(sprite.pixels, box, sprite.outline)

    def stamp(self, shape: Shape, x: int, y: int, ink: Colour, ground: Colour) -> None:
        for offset, stencil in shape.parts if isinstance(shape, Line) else ((0, shape),):
            self.paste(stencil.inked(ink, ground), x + offset, y)

    def centre(self, shape: Shape, x: float, y: float, ink: Colour, ground: Colour) -> None:
        self.stamp(shape, round(x - shape.width / 2), round(y - shape.height / 2), ink, ground)

    def plate(
        self, x: int, y: int, width: int, height: int, radius: int, ink: Colour, ground: Colour
    ) -> None:
        """A rectangle with round corners."""
        right, bottom = x + width - radius, y + height - radius
        places = ((x, y), (right, y), (x, bottom), (right, bottom))
        for corner, (left, top) in zip(corners(radius, ink, ground), places, strict=True):
            self.paste(corner, left, top)
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, width, height - 2 * radius, ink)

    def band(self) -> Band:
        width, height = self.image.size
        return Band.of(self._rows[: (width + 1) * height], height)
