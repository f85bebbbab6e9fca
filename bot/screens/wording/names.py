"""People's names and groups' titles, made safe to stand in a line of ours."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from bot.i18n.translator import Translator
from bot.rhum.view import count_sides, side_of
from bot.screens.audience import Audience
from bot.table.people import Who
from bot.table.views import TableView

LONGEST = 24
SHORT_NAME = 12  # letters, so that a turn fits in a line
ROBOT_NAMES = ("Ada", "Bice", "Ciro", "Dino")
ROBOTS = tuple(f"🤖 {name}" for name in ROBOT_NAMES)
_BLANKS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0]+")
# Telegram would make a command, a mention, a tag or a web address of what is around these.
_WOULD_LINK = re.compile(r"(?<![\w<])/(?=\w)|(?<!\w)[@#$](?=\w)|(?<=\S)\.(?=[^\s.…])")

Names = tuple[str, ...]


@lru_cache(maxsize=4096)  # each screen compares the names of a whole group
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
    name = _WOULD_LINK.sub("\\g<0>\u2060", name)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def plain_names(whom: Sequence[Who], audience: Audience, longest: int = LONGEST) -> Names:
    """Names for buttons, pictures and records.

    Namesakes are numbered across the group's regulars, so that a person's label does not
    depend on who else is shown, or in what order.
    """
    given, regulars = tuple(audience.names.items()), tuple(audience.regulars)
    return _labels(tuple(whom), given, regulars, longest, audience.translator)


@lru_cache(maxsize=256)  # each screen asks several times, and each seat has a screen
def _labels(
    whom: tuple[Who, ...],
    given: tuple[tuple[Who, str], ...],
    regulars: tuple[Who, ...],
    longest: int,
    _: Translator,
) -> Names:
    names = dict(given)

    def name_of(person: Who, longest: int) -> str:
        if (raw := names.get(person)) is None:
            # Translators: in place of the name of someone who has been forgotten.
            return _("Former player")
        # Translators: in place of a name that is blank.
        return tidy(raw, longest) or _("Player")

    namesakes: dict[str, list[Who]] = {name: [] for name in ROBOTS}
    known = (*regulars, *sorted({*names, *whom}))
    as_read = {who: unicodedata.normalize("NFC", name_of(who, LONGEST)) for who in known if who > 0}
    for who, name in as_read.items():
        namesakes.setdefault(name, []).append(who)

    def label(who: Who) -> str:
        if who < 0:
            return ROBOTS[-1 - who]
        name, alike = name_of(who, longest), as_read[who]
        if namesakes[alike] == [who] and alike not in ROBOTS:
            return name
        free = (n for n in count(1) if f"{alike} ({n})" not in namesakes)
        return f"{name} ({dict(zip(namesakes[alike], free, strict=False))[who]})"

    return tuple(map(label, whom))


def minded_names(names: Sequence[str], minded: Iterable[bool]) -> list[str]:
    """The names, with a robot after each whose points the computer made."""
    return [name + " 🤖" * mark for name, mark in zip(names, minded, strict=True)]


def plain_contenders(view: TableView, audience: Audience) -> list[str]:
    """The sides of a match. A seat that was given up wins for the computer."""
    gone = (seat.minded and seat.open for seat in view.seats)
    return side_names(minded_names(plain_names(view.who, audience), gone))


def plain_name_at(view: TableView, who: Who, audience: Audience) -> str:
    whom = view.who if who in view.who else (*view.who, who)
    return plain_names(whom, audience)[whom.index(who)]


def side_names(names: Sequence[str], between: str = " & ") -> list[str]:
    return [
        between.join(name for seat, name in enumerate(names) if side_of(seat, len(names)) == side)
        for side in range(count_sides(len(names)))
    ]


def plain_place(view: TableView, audience: Audience) -> str:
    _ = audience.translator
    if view.daily and view.daily.home not in view.who and (title := tidy(audience.title, 32)):
        return f"{_(view.kind.title)} · {title}"
    if view.kind.title:
        return _(view.kind.title)
    return tidy(audience.title, 32) or _("Your group")
