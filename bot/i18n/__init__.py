"""The languages: one folder for each, with its texts and the words that people type in it."""

from bot.i18n import en, it

LANGUAGES = {"en": en.LANGUAGE, "it": it.LANGUAGE}


def known_language(code: str | None) -> str | None:
    """Ours for a Telegram language code, if we have it."""
    language = (code or "")[:2].lower()
    return language if language in LANGUAGES else None
