"""Structs as the JSON that is stored, and tables of an older format brought up to date."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from bot.table.state import FORMAT, Table

Json = dict[str, Any]

# For each format before today's: from its JSON to that of the next. A new field needs none.
CONVERSIONS: dict[int, Callable[[Json], Json]] = {}


class Unreadable(ValueError):
    """Damaged, or written by a newer release."""


class _Heading(Struct):
    format: int


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_table(text: str) -> Table:
    """The row itself is left as it is, until the table's next action stores it."""
    try:
        stored = msgspec.json.decode(text, type=_Heading).format
        if stored != FORMAT:
            text = as_json(_converted(msgspec.json.decode(text), stored))
        return msgspec.json.decode(text, type=Table)
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable from error


def _converted(table: Json, stored: int) -> Json:
    while stored != FORMAT:
        table, stored = CONVERSIONS[stored](table), stored + 1
    return table | {"format": FORMAT}
