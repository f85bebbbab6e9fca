"""Text in the bundled font."""

import struct
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from threading import Lock
from unicodedata import bidirectional, category

from PIL import Image, ImageDraw, ImageFont

from bot.screens.pictures.stencils import Line, Stencil

_FONT = files("bot.screens.pictures") / "font" / "DejaVuSans-Bold.ttf"
_FREETYPE = Lock()  # a FreeType face serves one thread at a time
_OVERHANG = 4  # how far a letter may reach over its neighbour


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Given a path, FreeType maps the file; given bytes, every size would keep a copy.
    return ImageFont.truetype(str(_FONT), size)


@lru_cache(maxsize=1024)
def advance(character: str, size: int) -> float:
    with _FREETYPE:
        return _font(size).getlength(character)


def line(text: str, size: int) -> Line:
    """A line of text. Its height depends on the size alone, and capitals are centred in it."""
    return _letter_by_letter(text, size) or _in_one_piece(text, size)


@lru_cache(maxsize=32)
def _in_one_piece(text: str, size: int) -> Line:
    whole = Stencil(_written(text, size))
    return Line(whole.width, whole.height, ((0, whole),))


@lru_cache(maxsize=512)
def _letter_by_letter(text: str, size: int) -> Line | None:
    """Far quicker, and small to keep, but only for letters that neither join nor stack."""
    if any(category(c)[0] == "M" or bidirectional(c) in ("R", "AL", "AN") for c in text):
        return None
    parts, x = [], 0.0
    for character in text:
        bearing, letter = _letter(character, size)
        parts.append((round(x) + 1 + bearing, letter))
        x += advance(character, size)
    return Line(round(x) + 2, round(size * 1.3), tuple(parts))


def number(value: int, size: int) -> Line:
    return line(str(value).replace("-", "−"), size)


@lru_cache(maxsize=256)
def sign(text: str, width: int, height: int) -> Stencil:
    """A rank or a symbol at this height, narrowed if need be to this width."""
    large = _large(text)
    width = min(width, round(large.width * height / large.height))
    return Stencil(large.resize((width, height), Image.Resampling.HAMMING))


@lru_cache(maxsize=48)
def _large(text: str) -> Image.Image:
    mask = _written(text, 72)
    return mask.crop(mask.getbbox())


@lru_cache(maxsize=512)
def _letter(character: str, size: int) -> tuple[int, Stencil]:
    """How far to the right its ink starts, and that ink."""
    mask = _written(character, size, _OVERHANG)
    left, _, right, _ = mask.getbbox() or (_OVERHANG, 0, _OVERHANG + 1, 0)
    return left - _OVERHANG, Stencil(mask.crop((left, 0, right, mask.height)))


def _written(text: str, size: int, margin: int = 1) -> Image.Image:
    with _FREETYPE:
        font = _font(size)
        mask = Image.new("L", (round(font.getlength(text)) + 2 * margin, round(size * 1.3)))
        ImageDraw.Draw(mask).text((margin, round(size * 1.01)), text, 255, font, "ls")
    return mask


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
