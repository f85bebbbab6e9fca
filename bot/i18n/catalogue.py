"""Reading a language's `messages.po`."""

import io
import re
from collections.abc import Collection
from importlib.resources import files

from babel.messages import Catalog, Message
from babel.messages.pofile import escape, read_po

_MSGID = re.compile(r'^msgid (".*")$', re.MULTILINE)


def source_of(language: str) -> str:
    return (files("bot.i18n") / language / "messages.po").read_text("utf-8")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's English or its translation: one text, or one for each plural form."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def translated(language: str, only: Collection[str] | None = None) -> Catalog:
    """The entries that are fit for use, so that any other falls back to English as a whole."""
    source = source_of(language)
    catalogue = read_po(io.StringIO(source if only is None else _excerpt(source, only)))
    for message in list(catalogue):
        if message.id and not is_translated(message):
            catalogue.delete(forms(message.id)[0], message.context)
    return catalogue


def _excerpt(source: str, texts: Collection[str]) -> str:
    """The header and the entries for some texts. Parsing a whole catalogue is slow."""
    wanted = set(map(escape, texts))
    header, *entries = source.split("\n\n")
    ids = (_MSGID.search(entry.replace('"\n"', "")) for entry in entries)
    kept = (entry for entry, id in zip(entries, ids, strict=True) if id and id[1] in wanted)
    return "\n\n".join((header, *kept))
