"""Names and places, escaped for a message's HTML."""

from collections.abc import Sequence

from bot.screens.audience import Audience
from bot.screens.pictures import as_drawn
from bot.screens.screen import escape
from bot.screens.text.names import (
    Names,
    plain_contenders,
    plain_name_at,
    plain_names,
    plain_place,
    side_names,
)
from bot.table.people import Who
from bot.table.views import TableView


def marks_line(whom: Sequence[Who], audience: Audience) -> str:
    """For a caption: whom the picture shows by a mark, for want of their name's letters."""
    names = plain_names(whom, audience)
    pairs = zip(as_drawn(names), names, strict=True)
    return " · ".join(f"{mark} = {escape(name)}" for mark, name in pairs if mark != name)


def seat_names(whom: Sequence[Who], audience: Audience) -> Names:
    """Names for a message's text."""
    return tuple(map(escape, plain_names(whom, audience)))


def html_sides(names: Sequence[str]) -> list[str]:
    """Each side's players. `names` are by seat, and already escaped."""
    return side_names(names, " &amp; ")


def contenders(view: TableView, audience: Audience) -> list[str]:
    return list(map(escape, plain_contenders(view, audience)))


def name_at(view: TableView, who: Who, audience: Audience) -> str:
    return escape(plain_name_at(view, who, audience))


def place(view: TableView, audience: Audience) -> str:
    """Where a table is, for a player who may sit at several."""
    return escape(plain_place(view, audience))
