"""Text in the bundled font, as masks. Callers must not change them."""

import struct
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.screens.pictures.shapes import Mask

_FONT = files("bot.screens.pictures") / "font" / "DejaVuSans-Bold.ttf"
_FREETYPE = Lock()  # a FreeType face serves one thread at a time


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Given a path, FreeType maps the file; given bytes, every size would keep a copy.
    return ImageFont.truetype(str(_FONT), size)


def length(text: str, size: int) -> int:
    with _FREETYPE:
        return round(_font(size).getlength(text))


def line(text: str, size: int) -> Mask:
    """A line of text. Its height depends on the size alone, and capitals are centred in it."""
    mask = Image.new("L", (length(text, size) + 2, round(size * 1.3)))
    with _FREETYPE:
        ImageDraw.Draw(mask).text((1, round(size * 1.01)), text, 255, _font(size), "ls")
    return mask


@lru_cache(maxsize=256)
def number(value: int, size: int) -> Mask:
    return line(str(value).replace("-", "−"), size)


@cache
def sign(text: str, width: int, height: int) -> Mask:
    """A rank or a symbol at this height, narrowed if need be to this width."""
    large = _large(text)
    width = min(width, round(large.width * height / large.height))
    return large.resize((width, height), Image.Resampling.HAMMING)


@cache
def _large(text: str) -> Mask:
    mask = line(text, 72)
    return mask.crop(mask.getbbox())


def has_glyph(character: str) -> bool:
    return bisect_right(_coverage(), ord(character)) % 2 == 1


@cache
def _coverage() -> list[int]:
    """The code points at which the font's glyphs start and stop, by turns.

    Pillow does not tell, so this reads the format 12 table of the font's `cmap`.
    """
    font = _FONT.read_bytes()
    (cmap,) = struct.unpack_from(">8xI", font, font.index(b"cmap"))
    (count,) = struct.unpack_from(">2xH", font, cmap)
    tables = struct.iter_unpack(">HHI", font[cmap + 4 : cmap + 4 + 8 * count])
    table = cmap + next(at for platform, encoding, at in tables if (platform, encoding) == (3, 10))
    (count,) = struct.unpack_from(">12xI", font, table)
    groups = struct.iter_unpack(">II4x", font[table + 16 : table + 16 + 12 * count])
    return [edge for first, last in groups for edge in (first, last + 1)]
