"""The live table's deck and portraits, as `make deck` has rasterised them into one sheet."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from PIL import Image

SHEET = files("bot.screens.pictures") / "deck.png"
CARD_WIDTHS = (70, 60, 55, 50, 45, 40, 35, 30)

Box = tuple[int, int, int, int]


class Sheet(NamedTuple):
    image: Image.Image  # in the numbers of the palette
    palette: bytes  # our own colours, and after them the deck's
    boxes: dict[str, Box]


@cache
def sheet() -> Sheet:
    with SHEET.open("rb") as file, Image.open(file) as png:
        numbers = Image.frombytes("L", png.size, png.tobytes())
        boxes = msgspec.json.decode(png.info["boxes"], type=dict[str, Box])
        return Sheet(numbers, bytes(png.getpalette() or ()), boxes)


def sprite(name: str) -> Image.Image:
    """A copy of a sprite. `scripts/deck.py` names them."""
    image, _, boxes = sheet()
    return image.crop(boxes[name])
