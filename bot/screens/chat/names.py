"""Names, places and seals, as a message's HTML."""

from collections.abc import Sequence

from bot.screens.audience import Audience
from bot.screens.chat.screen import escape
from bot.screens.pictures import as_drawn
from bot.screens.wording.names import (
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
    """A caption's key to the names that the picture's font cannot show."""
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


def seal_link(seal: str, label: str, view: TableView, audience: Audience) -> str:
    """A link that holds a seal, so that it is delivered and yet out of sight. None in practice."""
    return "" if view.kind.solo else f'🔏\u00a0<a href="{audience.link(seal)}">{label}</a>'
