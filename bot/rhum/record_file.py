"""From the bytes of a record file to JSON values, within the stated limits."""

import math
import re
from typing import Any

import msgspec
from charset_normalizer import from_bytes

MAX_BYTES = 5 * 1024 * 1024
# The format itself has four levels. The rest is room for fields that others add.
MAX_DEPTH = 8

# Latin-1 reads the five bytes that Windows-1252 lacks, and so anything at all.
_LIKELIEST = {"utf_8": 0, "cp1252": 1, "latin_1": 2}
_ENCODINGS = [*_LIKELIEST, "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{}]', re.DOTALL)
_COMMON_SLIPS = (
    (re.compile(r"\A```"), "it is inside a Markdown fence; remove the ``` lines"),
    (re.compile(r"[“”‘’]"), "it has curly quotes; JSON takes only straight double quotes"),
    (re.compile(r"^\s*(//|#|/\*)|[,\[\]{}]\s*(//|#|/\*)", re.M), "JSON does not allow comments"),
    (re.compile(r"\{\s*'"), "it has single quotes; JSON takes only double quotes"),
    (re.compile(r",\s*+[\]}]"), "it has a comma before a closing bracket"),
    (re.compile("\u00a0"), "it has no-break spaces; use plain ones"),
)


class BadRecord(ValueError):
    """A record that is refused. `hand` and `move` count from 1, or are None."""

    def __init__(self, reason: str, hand: int | None = None, move: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.hand, self.move = reason, hand, move

    def __str__(self) -> str:
        parts = (("hand", self.hand), ("move", self.move))
        where = ", ".join(f"{name} {number}" for name, number in parts if number)
        return f"{where}: {self.reason}" if where else self.reason


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or UTF-32, with or without a mark, or Windows'."""
    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # JSON and settings look messy beside prose, and are still text
        language_threshold=1,  # nor are they in any language
        preemptive_behaviour=False,  # a comment that names an encoding proves nothing
    )
    # Not `best()`, which takes a short file with a € in it for something other than UTF-8.
    return str(min(matches, key=lambda m: ("\0" in str(m), _LIKELIEST.get(m.encoding, 3))))


def read_json(data: bytes | str) -> Any:
    if len(data) > MAX_BYTES:
        raise BadRecord("the record is larger than 5 MB")
    text = (decode_text(data) if isinstance(data, bytes) else data).strip("\ufeff\x1a \t\r\n")
    if not text:
        raise BadRecord("the record is empty")
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise BadRecord(f"the record is nested more than {MAX_DEPTH} levels deep")
    try:
        return msgspec.json.decode(text.encode(errors="replace"))
    except msgspec.DecodeError as error:
        bare = _STRING_OR_BRACKET.sub(lambda token: token[0][0], text)
        bare = re.sub(r"\s+", lambda space: "\n" if "\n" in space[0] else space[0][0], bare)
        slip = next((why for pattern, why in _COMMON_SLIPS if pattern.search(bare)), error)
        raise BadRecord(f"the record is not JSON: {slip}") from None
