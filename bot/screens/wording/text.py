"""Wording as data: strings, cards and emphasis, which the chat and the page each render."""

from collections.abc import Iterable
from functools import cache
from string import Formatter

from msgspec import Struct

from bot.rhum.cards import JOKER, NAMES, RANK_NAMES, Card, rank_of, suit_of

# Android draws the four solid suits as emoji, in their own colours. The black ones vanish on a dark
# theme, and the red ones on coloured buttons. Hollow suits take the colour of the text around them.
_SUITS = "♤♥♦♧"
FACES = {
    card: "🃏" if card == JOKER else RANK_NAMES[rank_of(card)] + _SUITS[suit_of(card)]
    for card in NAMES
}
_CARDS = {name: (card,) for card, name in NAMES.items()}


class Bold(Struct, frozen=True):
    text: "Text"


class Code(Struct, frozen=True):
    """A machine's own words, such as a path or an error."""

    text: str


class Time(Struct, frozen=True):
    """A moment that the reader's app may write itself, such as "in 4 minutes"."""

    unix: int
    fallback: str


Part = str | Card | Bold | Code | Time
Text = tuple[Part, ...]  # its strings are never markup, so a name needs no escaping
Line = tuple[str | Card, ...]  # what the page is sent: it shows no emphasis


def fill(template: str, /, **values: Text | str | int) -> Text:
    """A translated template, filled in. In it, `**this**` is bold and `{7H}` is that card."""
    parts: list[Part] = []
    for bold, pieces in _pieces(template):
        run: list[Part] = []
        for literal, field in pieces:
            if literal:
                run.append(literal)
            if field:
                value = _CARDS.get(field) or values[field]
                run += value if isinstance(value, tuple) else (str(value),)
        parts += (Bold(tuple(run)),) if bold else run
    return tuple(parts)


@cache
def _pieces(template: str) -> list[tuple[bool, list[tuple[str, str | None]]]]:
    return [
        (index % 2 == 1, [(literal, field) for literal, field, _, _ in Formatter().parse(run)])
        for index, run in enumerate(template.split("**"))
    ]


def joined(between: str, texts: Iterable[Text]) -> Text:
    """Texts with a separator between them. Empty ones are left out."""
    parts: list[Part] = []
    for text in filter(None, texts):
        parts += (between, *text) if parts else text
    return tuple(parts)


def as_line(text: Text) -> Line:
    line: list[str | Card] = []
    for part in _flat(text):
        if isinstance(part, str) and line and isinstance(last := line[-1], str):
            line[-1] = last + part
        else:
            line.append(part)
    return tuple(line)


def as_plain(text: Text) -> str:
    """A text with its cards spelt out, for a button, a toast or a terminal."""
    return "".join([part if isinstance(part, str) else FACES[part] for part in _flat(text)])


def _flat(text: Text) -> list[str | Card]:
    parts: list[str | Card] = []
    for part in text:
        if isinstance(part, (str, int)):
            parts.append(part)
        elif isinstance(part, Bold):
            parts += _flat(part.text)
        else:
            parts.append(part.text if isinstance(part, Code) else part.fallback)
    return parts


def utf16_length(plain: str) -> int:
    """A text's length as Telegram counts it."""
    return len(plain.encode("utf-16-le")) // 2
