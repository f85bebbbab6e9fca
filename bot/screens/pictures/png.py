"""A PNG, joined from bands of rows that are compressed apart.

A turn sends each seat a picture of its own, but these differ only in the order of the sides and in
the hand. So each band is drawn and compressed once, and a picture costs little more than a copy.
The formats are those of https://www.w3.org/TR/png/ and, within it, RFC 1950.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib as zlib  # three times as quick as Python's own, and no larger
from PIL import Image

from bot.screens.pictures.sprites import sheet

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER = 65521  # the checksum's modulus


class Band(NamedTuple):
    width: int
    height: int
    chunk: bytes
    checksum: int  # the Adler-32 of its rows

    @classmethod
    def of(cls, image: Image.Image) -> "Band":
        """Harder compression costs more than its few kilobytes are worth."""
        # Each row begins with the number of its filter. Cropping pads with 0, which is none.
        rows = image.crop((-1, 0, image.width, image.height)).tobytes()
        packer = zlib.compressobj(1, zlib.DEFLATED, -zlib.MAX_WBITS)
        # This flush ends on a whole byte and leaves the stream open, so any band may follow.
        packed = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
        return cls(image.width, image.height, _chunk(b"IDAT", packed), zlib.adler32(rows))


def joined(bands: Sequence[Band]) -> bytes:
    """The PNG of these bands, from the top down."""
    size = (bands[0].width, sum(band.height for band in bands))
    parts = (
        _SIGNATURE,
        _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _DEPTH, _INDEXED)),
        _chunk(b"PLTE", sheet().palette),
        _chunk(b"IDAT", _ZLIB_HEADER),
        *(band.chunk for band in bands),
        _chunk(b"IDAT", _LAST_BLOCK + _checksum(bands)),
        _chunk(b"IEND", b""),
    )
    return b"".join(parts)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from each band's own. Python has no adler32_combine."""
    high, low = 0, 1
    for band in bands:
        own_high, own_low = divmod(band.checksum, 1 << 16)
        high += own_high + (low - 1) * (band.width + 1) * band.height
        low += own_low - 1
    return struct.pack(">HH", high % _ADLER, low % _ADLER)
