"""The languages. English is in the source, and each other one is a `.po` file in `locale`."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.table.people import Profile

LANGUAGES = {"en": "English", "it": "Italiano"}


class Words:
    """Called as `_`, the name that Babel looks for, it translates a text and fills it in."""

    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        self.language, self._catalogue = language, catalogue

    def __call__(self, text: str, /, **values: object) -> str:
        translated = self._catalogue.gettext(text)
        return translated.format(**values) if values else translated

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


@cache
def words_in(language: str) -> Words:
    if language == "en":
        return Words(language, NullTranslations())
    # Compiled at start-up, so that a checkout, a wheel and a git install all work alike.
    compiled = io.BytesIO()
    source = (files("bot.screens") / "locale" / f"{language}.po").read_bytes()
    write_mo(compiled, read_po(io.BytesIO(source)))
    compiled.seek(0)
    return Words(language, GNUTranslations(compiled))


def known_language(code: str | None) -> str | None:
    """Ours for a Telegram language code, if we have it."""
    language = (code or "")[:2].lower()
    return language if language in LANGUAGES else None


def words_for(profile: Profile, default: str) -> Words:
    return words_in(profile.language or profile.spoken or default)
