"""People's names and groups' titles, made safe to stand in a line of ours."""

import re
import unicodedata
from collections.abc import Sequence

from bot.rhum.view import count_sides, side_of
from bot.screens.screen import Audience, escape
from bot.table.people import Who
from bot.table.views import TableView

LONGEST = 24
ROBOTS = ("🤖 Ada", "🤖 Bice", "🤖 Ciro", "🤖 Dino")
_BLANKS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0]+")
_WOULD_LINK = re.compile(r"(?<![\w<])([/@#])(?=\w)")

Names = tuple[str, ...]


def tidy(raw: str, longest: int = LONGEST) -> str:
    """Plain text on one line, that cannot turn the words around it. Empty if it shows nothing."""
    kept, marks = [], 0
    for char in _BLANKS.sub(" ", raw):
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        if (category not in ("Cc", "Cf", "Cs") or char in "\u200c\u200d") and marks <= 2:
            kept.append(char)
    name = " ".join("".join(kept).split())
    if all(unicodedata.category(char) in ("Mn", "Me", "Cf", "Zs") for char in name):
        return ""
    if len(name) > longest:
        name = name[: longest - 1].rstrip() + "…"
    # Telegram would make a command or a mention of it.
    name = _WOULD_LINK.sub("\\1\u2060", name)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def plain_names(whom: Sequence[Who], audience: Audience, longest: int = LONGEST) -> Names:
    """Names for buttons, pictures and records; those that are the same get a number."""
    _ = audience.translator

    def name_of(who: Who) -> str:
        if who < 0:
            return ROBOTS[-1 - who]
        if (raw := audience.names.get(who)) is None:
            return _("Former player")
        return tidy(raw, longest) or _("Player")

    names = list(map(name_of, whom))
    return tuple(
        name if names.count(name) == 1 else f"{name} ({names[: i + 1].count(name)})"
        for i, name in enumerate(names)
    )


def seat_names(whom: Sequence[Who], audience: Audience) -> Names:
    """Names for a message's text."""
    return tuple(map(escape, plain_names(whom, audience)))


def name_at(view: TableView, who: Who, audience: Audience) -> str:
    whom = view.who if who in view.who else (*view.who, who)
    return seat_names(whom, audience)[whom.index(who)]


def side_names(names: Sequence[str], between: str = " &amp; ") -> list[str]:
    return [
        between.join(name for seat, name in enumerate(names) if side_of(seat, len(names)) == side)
        for side in range(count_sides(len(names)))
    ]


def plain_place(view: TableView, audience: Audience) -> str:
    _ = audience.translator
    if view.practice:
        return _("Guided hand") if view.lesson else _("Practice")
    return tidy(audience.title, 32) or _("Your group")


def place(view: TableView, audience: Audience) -> str:
    """Where a table is, for a player who may sit at several."""
    return escape(plain_place(view, audience))
