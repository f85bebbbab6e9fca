"""Telegram's HTML, turned into plain text and entities. Offsets count UTF-16 units."""

import re
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import replace

from bot.demo.content.times import read_format, read_unix
from bot.demo.errors import ApiError, Json, bad_request

MAX_ENTITIES = 100


class Entity(msgspec.Struct, frozen=True, omit_defaults=True):
    type: str
    offset: int
    length: int
    url: str | None = None
    user: Json | None = None
    custom_emoji_id: str | None = None
    unix_time: int | None = None
    date_time_format: str | None = None


FindUser = Callable[[int], Json | None]

_PLAIN_TAGS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "span": "spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
_TAGS = {*_PLAIN_TAGS, "a", "tg-emoji", "tg-time"}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"[^\s>]*")
_END_TAG = re.compile(r"</([^\s>]*)\s*>")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_CLOSE = re.compile(r"\s*>")
_USER_LINK = re.compile(r"tg://user\?id=(\d+)")
_LINK = re.compile(r"(?:https?|tg)://\S+")
_FOUND = re.compile(
    r"(?P<url>\bhttps?://[^\s<>]*[^\s<>.,:;!?)])"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,32})(?!\w)"
)
_BLANKS = " \n\t\r"


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def parse(
    source: str, mode: str | None, find_user: FindUser, entities: Iterable[Entity] = ()
) -> tuple[str, tuple[Entity, ...]]:
    """The text as people will see it, with its formatting, commands and links."""
    text, marked = source, list(entities)
    if mode:
        if mode.lower() != "html":
            raise bad_request("unsupported parse_mode")
        text, marked = _parse_html(source, find_user)
    # Telegram drops the formatting past this count unannounced; a refusal lets a test notice.
    if len(marked) > MAX_ENTITIES:
        raise bad_request("ENTITIES_TOO_LONG")
    text, marked = _trim(text, marked)
    if "/" in text or "@" in text:
        marked += _find_entities(text, marked)
    # A time goes innermost: an app replaces its text, and keeps the formatting around it.
    return text, tuple(sorted(marked, key=lambda e: (e.offset, -e.length, e.type == "date_time")))


def _parse_html(source: str, find_user: FindUser) -> tuple[str, list[Entity]]:
    pieces: list[str] = []
    entities: list[Entity] = []
    opened: list[tuple[str, dict[str, str], int]] = []
    at = offset = 0
    while True:
        tag = source.find("<", at)
        piece = _unescape(source[at:] if tag < 0 else source[at:tag])
        pieces.append(piece)
        offset += utf16_length(piece)
        if tag < 0:
            break
        if not source.startswith("</", tag):
            name, attributes, at = _start_tag(source, tag)
            opened.append((name, attributes, offset))
            continue
        if not opened:
            raise _broken("Unexpected end tag", source, tag)
        if not (end := _END_TAG.match(source, tag)):
            raise _broken("Unclosed end tag", source, tag)
        name, attributes, start = opened.pop()
        if end[1] and end[1].lower() != name:
            tail = f', expected "</{name}>", found "</{end[1]}>"'
            raise _broken("Unmatched end tag", source, tag, tail)
        if entity := _entity(name, attributes, start, offset - start, find_user):
            entities.append(entity)
        at = end.end()
    if opened:
        reason = f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"'
        raise bad_request(f"can't parse entities: {reason}")
    return "".join(pieces), entities


def _start_tag(source: str, tag: int) -> tuple[str, dict[str, str], int]:
    word = _TAG_NAME.match(source, tag + 1)
    if word is None or word.end() == len(source):
        raise _broken("Unclosed start tag", source, tag)
    name, at = word[0].lower(), word.end()
    if name not in _TAGS:
        raise _broken(f'Unsupported start tag "{name}"', source, tag)
    attributes = {}
    while found := _ATTRIBUTE.match(source, at):
        attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
        at = found.end()
    if not (close := _TAG_CLOSE.match(source, at)):
        raise _broken("Unclosed start tag", source, tag)
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _broken('Tag "span" must have class "tg-spoiler"', source, tag)
    return name, attributes, close.end()


def _entity(
    name: str, attributes: dict[str, str], offset: int, length: int, find_user: FindUser
) -> Entity | None:
    if name == "blockquote" and "expandable" in attributes:
        return Entity("expandable_blockquote", offset, length)
    if name in _PLAIN_TAGS:
        return Entity(_PLAIN_TAGS[name], offset, length)
    if name == "tg-emoji":
        return Entity("custom_emoji", offset, length, custom_emoji_id=attributes.get("emoji-id"))
    if name == "tg-time":
        style = read_format(attributes.get("format", ""))
        if not (unix := read_unix(attributes.get("unix", ""))):
            return None
        return Entity("date_time", offset, length, unix_time=unix, date_time_format=style)
    # A link that leads nowhere is no error: its text stays, as plain text.
    url = attributes.get("href", "")
    if mention := _USER_LINK.fullmatch(url):
        user = find_user(int(mention[1]))
        return Entity("text_mention", offset, length, user=user) if user else None
    return Entity("text_link", offset, length, url=url) if _LINK.fullmatch(url) else None


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return _NAMED[escape[1]]
    code = int(escape[2]) if escape[2] else int(escape[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise bad_request(
            "can't parse entities: Text contains invalid Unicode characters after decoding "
            "HTML entities, check for unmatched surrogate code units"
        )
    return chr(code) if 0 < code < 0x10FFFF else escape[0]


def _broken(reason: str, source: str, at: int, tail: str = "") -> ApiError:
    offset = len(source[:at].encode())
    return bad_request(f"can't parse entities: {reason} at byte offset {offset}{tail}")


def _trim(text: str, entities: list[Entity]) -> tuple[str, list[Entity]]:
    """Drop the blanks at both ends, and any entity that is then left with no text."""
    lead = len(text) - len(text.lstrip(_BLANKS))
    text = text.strip(_BLANKS)
    size = utf16_length(text)
    kept = []
    for entity in entities:
        start = max(entity.offset - lead, 0)
        end = min(entity.offset + entity.length - lead, size)
        if end > start:
            kept.append(replace(entity, offset=start, length=end - start))
    return text, kept


def _find_entities(text: str, marked: list[Entity]) -> list[Entity]:
    """Commands, links and usernames, which Telegram finds by itself outside code and links."""
    taken = [e for e in marked if e.type in ("code", "pre", "text_link", "text_mention")]
    found = []
    for match in _FOUND.finditer(text):
        start, length = utf16_length(text[: match.start()]), utf16_length(match[0])
        if not any(e.offset < start + length and start < e.offset + e.length for e in taken):
            found.append(Entity(str(match.lastgroup), start, length))
    return found
