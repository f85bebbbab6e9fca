"""The languages: one folder for each, named by its two-letter code.

To add one, copy `it/`, translate it, and run tests/i18n, which names whatever is missing.
"""

from collections.abc import Collection
from importlib import import_module
from pkgutil import iter_modules

from bot.i18n.language import Language

ENGLISH = "en"  # the language of the texts in the source

_CODES = sorted(module.name for module in iter_modules(__path__) if module.ispkg)
LANGUAGES: dict[str, Language] = {
    code: import_module(f"{__name__}.{code}").LANGUAGE for code in (ENGLISH, *_CODES)
}
PERIODS = {word: kind for language in LANGUAGES.values() for word, kind in language.periods.items()}


def command_names(commands: Collection[str]) -> dict[str, str]:
    """Each name that these commands have in any language, with the English name that it means."""
    aliases = (pair for language in LANGUAGES.values() for pair in language.commands.items())
    return {name: name for name in commands} | {a: name for a, name in aliases if name in commands}


def known_language(code: str | None) -> str | None:
    """Our code for a Telegram language code, if we have that language."""
    language = (code or "")[:2].lower()
    return language if language in LANGUAGES else None
