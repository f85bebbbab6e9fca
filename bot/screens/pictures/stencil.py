"""A shape that can be inked in any colour."""

from PIL import Image

from bot.screens.pictures.palette import TONES, Colour

_INKED = bytes([0] * 22 + [255] * 234)  # less ink than this rounds to the ground


class Stencil:
    def __init__(self, mask: Image.Image) -> None:
        """`mask` says how much ink each pixel takes, from 0 to 255."""
        self.width, self.height = mask.size
        self._cover = mask.tobytes()
        self._inked: dict[tuple[Colour, Colour], Image.Image] = {}
        self.outline = self._mapped(_INKED)

    def inked(self, ink: Colour, ground: Colour) -> Image.Image:
        """The shape with its edges blended into the ground that it will lie on."""
        if (ink, ground) not in self._inked:
            self._inked[ink, ground] = self._mapped(TONES[ink, ground])
        return self._inked[ink, ground]

    def _mapped(self, table: bytes) -> Image.Image:
        # Image.point would do, but is slow to prepare its table, and most shapes are small.
        return Image.frombytes("L", (self.width, self.height), self._cover.translate(table))
