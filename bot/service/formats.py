"""Structs as the JSON that is stored, and stored tables as structs."""

import msgspec

from bot.table.state import FORMAT, Table

_decode_table = msgspec.json.Decoder(Table).decode


class Unreadable(ValueError):
    """A row is damaged, or was written by a newer release."""


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_table(text: str) -> Table:
    try:
        table = _decode_table(text)
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable from error
    if table.format != FORMAT:
        raise Unreadable
    return table
