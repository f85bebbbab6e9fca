"""A PNG made of bands, each compressed by itself, so that one can serve many pictures."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.pictures.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_STREAM_START, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


class Band(NamedTuple):
    height: int
    blocks: bytes  # deflate blocks that end on a whole byte and refer to nothing before them
    checksum: int  # Adler-32, of the rows

    @classmethod
    def of(cls, pixels: bytes, width: int) -> "Band":
        """`pixels` are palette numbers, row after row."""
        # In a PNG each row starts with its filter, and zero means none.
        rows = b"".join(b"\0" + pixels[at : at + width] for at in range(0, len(pixels), width))
        deflater = zlib.compressobj(1, wbits=-15)
        blocks = deflater.compress(rows) + deflater.flush(zlib.Z_SYNC_FLUSH)
        return cls(len(pixels) // width, blocks, zlib.adler32(rows))


def png(width: int, bands: Sequence[Band]) -> bytes:
    height = sum(band.height for band in bands)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8 bits, with a palette
    stream = (_STREAM_START, *(band.blocks for band in bands), _LAST_BLOCK, _checksum(width, bands))
    chunks = {b"IHDR": header, b"PLTE": PALETTE, b"IDAT": b"".join(stream), b"IEND": b""}
    parts = [_SIGNATURE]
    for kind, content in chunks.items():
        crc = zlib.crc32(content, zlib.crc32(kind))
        parts += (len(content).to_bytes(4), kind, content, crc.to_bytes(4))
    return b"".join(parts)


def _checksum(width: int, bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, worked out from that of each band."""
    total, running = 1, 0
    for band in bands:
        own_running, own_total = divmod(band.checksum, 1 << 16)
        running += own_running + (total - 1) * (width + 1) * band.height
        total += own_total - 1
    return struct.pack(">HH", running % _ADLER_BASE, total % _ADLER_BASE)
