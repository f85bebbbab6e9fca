"""The languages: one folder for each, named by its two-letter code.

To add one, copy `it/`, translate it, and run tests/i18n, which names whatever is missing.
"""

from importlib import import_module
from pkgutil import iter_modules

from bot.i18n.language import Language

ENGLISH = "en"  # the language of the texts in the source

_CODES = sorted(module.name for module in iter_modules(__path__) if module.ispkg)
LANGUAGES: dict[str, Language] = {
    code: import_module(f"{__name__}.{code}").LANGUAGE for code in (ENGLISH, *_CODES)
}
# Everyone may use the words of any language, after /top and as commands.
PERIODS = {word: kind for one in LANGUAGES.values() for word, kind in one.periods.items()}
ALIASES = {word: name for one in LANGUAGES.values() for word, name in one.commands.items()}


def known_language(code: str | None) -> str | None:
    """Our code for a Telegram language code, if we have that language."""
    language = (code or "")[:2].lower()
    return language if language in LANGUAGES else None
