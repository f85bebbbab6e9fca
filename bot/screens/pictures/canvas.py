"""A surface to draw on, in the numbers of the palette."""

from PIL import Image

from bot.screens.pictures.palette import Colour
from bot.screens.pictures.png import Band, joined
from bot.screens.pictures.stencils import Line, Shape, corners

WIDTH = 720  # twice a phone's, so that it stays sharp there


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self.image = Image.new("L", (width, height), ground)

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        self.image.paste(colour, (x, y, x + width, y + height))

    def paste(self, image: Image.Image, x: int, y: int, outline: Image.Image | None = None) -> None:
        """Only what lies within `outline` is pasted."""
        self.image.paste(image, (x, y), outline)

    def stamp(self, shape: Shape, x: int, y: int, ink: Colour, ground: Colour) -> None:
        for offset, stencil in shape.parts if isinstance(shape, Line) else ((0, shape),):
            self.paste(stencil.inked(ink, ground), x + offset, y, stencil.outline)

    def centre(self, shape: Shape, x: float, y: float, ink: Colour, ground: Colour) -> None:
        self.stamp(shape, round(x - shape.width / 2), round(y - shape.height / 2), ink, ground)

    def plate(
        self, x: int, y: int, width: int, height: int, radius: int, ink: Colour, ground: Colour
    ) -> None:
        """A rectangle with round corners."""
        right, bottom = x + width - radius, y + height - radius
        places = ((x, y), (right, y), (x, bottom), (right, bottom))
        for corner, (left, top) in zip(corners(radius), places, strict=True):
            self.stamp(corner, left, top, ink, ground)
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, width, height - 2 * radius, ink)

    def png(self) -> bytes:
        return joined([Band.of(self.image)])
