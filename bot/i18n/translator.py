"""Texts. English is in the source, and each other language has a `messages.po`."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations

from babel.messages.mofile import write_mo

from bot.i18n import ENGLISH, owners_language
from bot.i18n.catalogue import translated


class Translator:
    """Called as `_`, the name that Babel looks for, it translates a text and fills it in."""

    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        self.language, self._catalogue = language, catalogue

    def __call__(self, text: str, /, **values: object) -> str:
        translated = self._catalogue.gettext(text)
        return translated.format(**values) if values else translated

    def pgettext(self, context: str, text: str, /, **values: object) -> str:
        """For an English text with several senses: `context` names this one."""
        translated = self._catalogue.pgettext(context, text)
        return translated.format(**values) if values else translated

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._catalogue.ngettext(one, many, n).format(n=n, **values)


@cache
def translator_for(language: str, only: frozenset[str] | None = None) -> Translator:
    """With `only`, it knows just those texts, and the rest of the catalogue is never parsed."""
    if language == ENGLISH:
        return Translator(language, NullTranslations())
    # Compiled at first use, so that a checkout, a wheel and a git install all work alike.
    compiled = io.BytesIO()
    write_mo(compiled, translated(language, only))
    compiled.seek(0)
    return Translator(language, GNUTranslations(compiled))


def for_owners(_: Translator) -> Translator:
    return translator_for(owners_language(_.language))
