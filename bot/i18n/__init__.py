"""The languages: one folder for each, named by its two-letter code. See docs/languages.md."""

import re
from importlib import import_module
from pkgutil import iter_modules

from bot.i18n.language import Language

ENGLISH = "en"  # the language of the texts in the source
# Only these have the owner's pages and the terminal's texts, and anyone may type their words.
MAIN_LANGUAGES = (ENGLISH, "it")

_CODES = sorted(module.name for module in iter_modules(__path__) if module.ispkg)
LANGUAGES: dict[str, Language] = {
    code: import_module(f"{__name__}.{code}").LANGUAGE for code in (*MAIN_LANGUAGES, *_CODES)
}
_MAIN = [LANGUAGES[code] for code in MAIN_LANGUAGES]
PERIODS = {word: kind for one in _MAIN for word, kind in one.periods.items()}
ALIASES = {word: name for one in _MAIN for word, name in one.commands.items()}


def known_language(code: str | None) -> str | None:
    """Our code for a tag such as `pt-br`, or a locale such as `it_IT`, if we have that language."""
    language = re.split("[^a-z]", (code or "").lower())[0]
    return language if language in LANGUAGES else None


def owners_language(language: str) -> str:
    """The language of the owner's pages and of the terminal, for someone who reads `language`."""
    return language if language in MAIN_LANGUAGES else ENGLISH
