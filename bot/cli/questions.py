"""Asking the host at a terminal, in the computer's language."""

import ctypes
import locale
import os
import sys
from collections.abc import Mapping
from typing import TypeVar

from bot.config.settings import Settings
from bot.i18n import MAIN_LANGUAGES, known_language, owners_language
from bot.i18n.translator import Translator, translator_for

T = TypeVar("T")


def at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _computers_language() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):  # in gettext's order
        if value := os.environ.get(name):
            return value
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def hosts_translator(settings: Settings) -> Translator:
    spoken = known_language(_computers_language())
    language = spoken if spoken in MAIN_LANGUAGES else settings.default_language
    return translator_for(owners_language(language))


def choose(question: str, answers: Mapping[str, T], default: T, help_line: str) -> T:
    """Asks until one of the answers is typed, or nothing. Raises EOFError if input has ended."""
    while typed := input(f"{question} ").strip(" \t.!").casefold():
        if typed in answers:
            return answers[typed]
        print(help_line)
    return default


def _yes_and_no(_: Translator) -> dict[str, bool]:
    yes, no = _("y yes").split(), _("n no").split()
    return dict.fromkeys(yes, True) | dict.fromkeys(no, False)


def confirm(question: str, default: bool, _: Translator) -> bool:
    """Either language's yes or no will do, but the host's own comes first."""
    answers: dict[str, bool] = {}
    for translator in (*map(translator_for, MAIN_LANGUAGES), _):
        answers |= _yes_and_no(translator)
    hint = _("[Y/n]") if default else _("[y/N]")
    return choose(f"{question} {hint}", answers, default, _("Type y for yes, or n for no."))
