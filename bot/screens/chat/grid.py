"""Figures in labelled columns, narrow enough for a phone."""

import unicodedata
from collections.abc import Sequence

from bot.screens.audience import Audience
from bot.screens.chat.screen import escape
from bot.screens.wording.names import plain_names
from bot.table.people import Who

# Characters of fixed width, in a message on a screen of 320 px and of 360 px.
NARROW, WIDE = 24, 27

Rows = Sequence[Sequence[str]]


def width(text: str) -> int:
    """How many characters' room a text takes. Emoji and Chinese take two, and accents none."""
    if text.isascii():
        return len(text)
    seen = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in seen)


def column_widths(rows: Rows) -> list[int]:
    return [max(map(width, column)) for column in zip(*rows, strict=True)]


def grid(rows: Rows) -> str:
    """Rows as HTML. The first column is ranged left, and the figures right."""
    widths = column_widths(rows)
    roomy = sum(widths) + 2 * (len(widths) - 1) <= NARROW
    lines = []
    for first, *cells in rows:
        padded = (
            " " * (room - width(cell)) + cell for cell, room in zip(cells, widths[1:], strict=True)
        )
        line = ("  " if roomy else " ").join((first + " " * (widths[0] - width(first)), *padded))
        lines.append(line.rstrip())
    return "<pre>" + escape("\n".join(lines)) + "</pre>"


def grid_names(whom: Sequence[Who], audience: Audience, room: int) -> list[str]:
    """Names cut to fit a column. Any that then read alike go by their seat, as in the picture."""

    def fitted(seat: int) -> str:
        tried = (plain_names(whom, audience, longest)[seat] for longest in range(room, 1, -1))
        # No font gives the robot a fixed width.
        names = (name.removeprefix("🤖 ") if whom[seat] < 0 else name for name in tried)
        return next((name for name in names if width(name) <= room), "")

    names = [fitted(seat) for seat in range(len(whom))]
    return [
        name if name and names.count(name) == 1 else f"#{seat}"
        for seat, name in enumerate(names, 1)
    ]
