"""A surface to draw on, in the numbers of the palette."""

from io import BytesIO

from PIL import Image

from bot.screens.pictures.palette import PALETTE, TONES, Colour
from bot.screens.pictures.shapes import Mask, corners

WIDTH = 720  # twice a phone's, so that it stays sharp there

_INKED = [0] * 22 + [255] * 234  # less ink than this rounds to the ground


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour) -> None:
        self.image = Image.new("L", (width, height), ground)

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        self.image.paste(colour, (x, y, x + width, y + height))

    def paste(self, sprite: Image.Image, x: int, y: int, outline: Mask | None = None) -> None:
        self.image.paste(sprite, (x, y), outline)

    def stamp(self, mask: Mask, x: int, y: int, ink: Colour, ground: Colour) -> None:
        """Ink a shape, with its edges blended into the ground that it lies on."""
        self.paste(mask.point(TONES[ink, ground]), x, y, mask.point(_INKED, "1"))

    def centre(self, mask: Mask, x: float, y: float, ink: Colour, ground: Colour) -> None:
        self.stamp(mask, round(x - mask.width / 2), round(y - mask.height / 2), ink, ground)

    def plate(
        self, x: int, y: int, width: int, height: int, radius: int, ink: Colour, ground: Colour
    ) -> None:
        """A rectangle with round corners."""
        right, bottom = x + width - radius, y + height - radius
        places = ((x, y), (right, y), (x, bottom), (right, bottom))
        for corner, place in zip(corners(radius), places, strict=True):
            self.stamp(corner, *place, ink, ground)
        self.fill(x + radius, y, width - 2 * radius, height, ink)
        self.fill(x, y + radius, width, height - 2 * radius, ink)

    def png(self) -> bytes:
        """The finished picture. Nothing more may be drawn."""
        self.image.putpalette(PALETTE)
        file = BytesIO()
        self.image.save(file, "PNG", compress_level=1)
        return file.getvalue()
