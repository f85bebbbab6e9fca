"""The one palette of every picture.

Pictures are drawn straight in palette numbers, since reducing a full-colour picture to a
palette takes longer than all the rest. Smooth edges come from a few tones set aside for each
ink on each ground. `make deck` gives the numbers that are left to the deck, so run it after any
change here.
"""

from enum import IntEnum
from typing import Self


class Colour(IntEnum):
    """A colour, whose value is its number in the palette."""

    rgb: bytes

    def __new__(cls, code: str) -> Self:
        colour = int.__new__(cls, len(cls.__members__))
        colour._value_ = len(cls.__members__)
        colour.rgb = bytes.fromhex(code)
        return colour

    SHADE = "0b3524"
    FELT = "17623f"
    PALE = "b4dcc4"
    WOOD = "4a2c1a"
    GRAIN = "8a5a33"
    WHITE = "fffdf7"
    BLACK = "191c26"
    RED = "c8172b"
    GOLD = "ffd23f"
    BLUE = "21468f"
    CYAN = "22c4ff"
    ICE = "d2efff"
    ORANGE = "ff9a3d"


_INKS_ON = {
    Colour.SHADE: "FELT PALE WHITE GOLD CYAN ORANGE",
    Colour.FELT: "SHADE PALE WHITE GOLD CYAN ORANGE",
    Colour.WOOD: "WHITE ORANGE",
    Colour.WHITE: "FELT BLACK RED ORANGE",
    Colour.GOLD: "BLACK",
    Colour.BLUE: "WHITE",
    Colour.ORANGE: "BLACK",
}
_STEPS = 6  # from the ground to the ink


def _mix() -> tuple[bytes, dict[tuple[Colour, Colour], bytes]]:
    colours = [colour.rgb for colour in Colour]
    tones = {}
    for ground, inks in _INKS_ON.items():
        for ink in (Colour[name] for name in inks.split()):
            ramp = [ground, *range(len(colours), len(colours) + _STEPS - 1), ink]
            channels = list(zip(ground.rgb, ink.rgb, strict=True))
            for step in range(1, _STEPS):
                colours.append(bytes(a + (b - a) * step // _STEPS for a, b in channels))
            tones[ink, ground] = bytes(ramp[round(cover * _STEPS / 255)] for cover in range(256))
    return b"".join(colours), tones


# TONES[ink, ground][cover] is the number for a pixel with that much ink, from 0 to 255.
PALETTE, TONES = _mix()
