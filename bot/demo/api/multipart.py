"""Multipart bodies. aiohttp's reader takes a millisecond for each, which benchmarks would feel."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

_BOUNDARY = re.compile(r'boundary="?([^";]+)')
_NAME = re.compile(r'; *name="?([^";\r]+)')
_FILENAME = re.compile(r'; *filename="([^"]*)"')


def read_multipart(content_type: str, body: bytes) -> Iterator[tuple[str, str | None, bytes]]:
    """Each part's name, its file's name if it is a file, and its content."""
    if not (boundary := _BOUNDARY.search(content_type)):
        raise ValueError("the form has no boundary")
    _, *parts = (b"\r\n" + body).split(f"\r\n--{boundary[1]}".encode())
    if not parts or not parts.pop().startswith(b"--"):
        raise ValueError("the form is cut short")
    for part in parts:
        head, gap, content = part.partition(b"\r\n\r\n")
        if not gap or not (name := _NAME.search(headers := head.decode())):
            raise ValueError("a part of the form has no name")
        filename = _FILENAME.search(headers)
        # aiohttp percent-encodes a file's name, and Telegram decodes it.
        yield name[1], filename and unquote(filename[1]), content
