"""Texts. English is in the source, and each other language has a `messages.po`."""

import io
from collections.abc import Sequence
from datetime import datetime
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from typing import Literal

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.units import format_unit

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

    @cached_property
    def locale(self) -> Locale:
        """Our English is British: 31 Dec, and no comma before "and"."""
        return Locale.parse("en_GB" if self.language == ENGLISH else self.language)

    def listed(self, items: Sequence[str]) -> str:
        """Anna, Bruno and Carla."""
        return format_list(items, locale=self.locale)

    def date(self, moment: datetime, skeleton: str) -> str:
        """The fields that a CLDR skeleton names, such as `yMMMd` or `Hm`, in the moment's zone."""
        return format_skeleton(skeleton, moment, moment.tzinfo, locale=self.locale)

    def duration(self, n: int, unit: Literal["hour", "minute", "second"]) -> str:
        """In the nominative, so it stands alone or after a colon."""
        return _duration(n, unit, self)


@lru_cache(maxsize=1024)  # every frame of the live table names its clock
def _duration(n: int, unit: str, _: Translator) -> str:
    return format_unit(n, f"duration-{unit}", locale=_.locale)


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
