"""What a message is made of, and how its text is kept within Telegram's limits."""

import html
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from bot.screens.chat.callback_data import Tap, in_circle
from bot.screens.wording.text import FACES, Bold, Code, Part, Text, Time, utf16_length

TEXT_LIMIT, CAPTION_LIMIT = 4096, 1024
_TAG = re.compile(r"<[^>]*>")

Style = Literal["primary", "success", "danger"]


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    web_app: str | None = None


Keyboard = list[list[Button]]


class Picture(NamedTuple):
    key: Hashable  # pictures with one key are drawn and uploaded once
    draw: Callable[[], bytes]  # a PNG
    slow: bool = False  # too slow to draw while other tables wait


class Document(NamedTuple):
    name: str
    content: bytes


class Screen(NamedTuple):
    text: str  # HTML
    keyboard: Sequence[Sequence[Button]] = ()
    picture: Picture | None = None
    document: Document | None = None
    loud: bool = False


def button(label: str, tap: Tap, style: Style | None = None) -> Button:
    return Button(label, tap.data, style=style)


def within(circle: int, key: Button) -> Button:
    """A copy of a button, which acts on a circle and not on the chat that it is in."""
    return key._replace(data=in_circle(circle, key.data)) if key.data else key


def about_circle(circle: int, screen: Screen) -> Screen:
    return screen._replace(
        keyboard=[[within(circle, key) for key in row] for row in screen.keyboard]
    )


def link_button(label: str, url: str) -> Button:
    return Button(label, url=url)


def in_rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return [list(buttons[i : i + width]) for i in range(0, len(buttons), width)]


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def length(markup: str) -> int:
    """A message's length as Telegram counts it, once the HTML is parsed."""
    return utf16_length(plain(markup))


def time_tag(time: Time, style: str = "r") -> str:
    """A time for the reader's app to write: "in 4 minutes", or in style "t" as a time of day."""
    return f'<tg-time unix="{time.unix}" format="{style}">{escape(time.fallback)}</tg-time>'


def as_html(text: Text) -> str:
    return "".join([_part_as_html(part) for part in text])


def _part_as_html(part: Part) -> str:
    match part:
        case str():
            return escape(part)
        case int():
            return FACES[part]
        case Bold():
            return f"<b>{as_html(part.text)}</b>"
        case Code():
            return f"<code>{escape(part.text)}</code>"
        case Time():
            return time_tag(part)


class Shortenable(NamedTuple):
    """Text that gives way to a shorter form when there is no room. Low ranks give way first."""

    text: str
    rank: int
    short: str = ""


Paragraph = Iterable[str | Shortenable]


def compose(*paragraphs: Paragraph, limit: int = TEXT_LIMIT) -> str:
    """Join lines and paragraphs, leaving out the empty ones."""
    listed = [list(paragraph) for paragraph in paragraphs]

    def with_shortened(rank: int) -> str:
        blocks = []
        for paragraph in listed:
            forms = [
                line if isinstance(line, str) else line.short if line.rank <= rank else line.text
                for line in paragraph
            ]
            blocks.append("\n".join(filter(None, forms)))
        return "\n\n".join(filter(None, blocks))

    text = with_shortened(0)
    if len(text) * 2 > limit:
        for rank in sorted(
            {line.rank for p in listed for line in p if isinstance(line, Shortenable)}
        ):
            if length(text) <= limit:
                break
            text = with_shortened(rank)
    return text
