"""From the bytes of a record file to JSON values, within the stated limits."""

import re
from typing import Any

import msgspec

from bot.decoding import decode_text

MAX_BYTES = 5 * 1024 * 1024
# The format itself has four levels. The rest is room for fields that others add.
MAX_DEPTH = 8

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
