"""Each folder of bot/i18n is a whole language."""

import ast
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.pofile import read_po

import bot
from bot.chat.api.self_description import DESCRIPTION, SHORT_DESCRIPTION, fingerprint
from bot.i18n import ALIASES, ENGLISH, LANGUAGES, PERIODS
from bot.i18n.language import Role, Verb
from bot.i18n.translator import translator_for
from bot.rhum.cards import RANK_NAMES
from bot.screens.chat.pages.help import COMMANDS

SOURCE = Path(bot.__file__).parent
ALL_COMMANDS = {*COMMANDS, "admin", "announce"}

each_language = pytest.mark.parametrize("code", LANGUAGES)
each_translation = pytest.mark.parametrize("code", [c for c in LANGUAGES if c != ENGLISH])


@cache
def texts_in_the_source():
    return {
        node.args[ast.unparse(node.func) == "_.pgettext"].value
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("_", "N_", "_.ngettext", "ngettext", "_.pgettext")
        and isinstance(node.args[0], ast.Constant)
    }


def test_every_folder_is_a_language_with_a_code_and_a_name_of_its_own():
    files = [*SOURCE.glob("i18n/*/*.py"), *SOURCE.glob("i18n/*/*.po")]
    assert {file.parent.name for file in files} == set(LANGUAGES)
    assert all(re.fullmatch("[a-z]{2}", code) for code in LANGUAGES)
    assert len({language.name for language in LANGUAGES.values()}) == len(LANGUAGES)


@each_translation
def test_every_text_is_translated_with_the_same_blanks_and_tags(code):
    def marks(text):
        return sorted(re.findall(r"\{\w+\}|</?\w+>|\*\*", text))

    with (SOURCE / "i18n" / code / "messages.po").open("rb") as file:
        catalogue = read_po(file)
    assert catalogue.locale_identifier == code
    messages = [message for message in catalogue if message.id]
    singular = {message.id[0] if message.pluralizable else message.id for message in messages}
    assert singular == texts_in_the_source(), "run `make messages`"
    for message in messages:
        assert not message.fuzzy, message.id
        pairs = [(message.id, message.string)]
        if message.pluralizable:
            assert len(message.string) == catalogue.num_plurals, message.id
            pairs = [(message.id[min(n, 1)], form) for n, form in enumerate(message.string)]
        for english, translated in pairs:
            assert translated, english
            assert marks(translated) == marks(english), english


@each_translation
def test_every_command_has_a_name(code):
    assert set(LANGUAGES[code].commands.values()) | {"admin"} == ALL_COMMANDS


@each_language
def test_no_name_of_a_command_or_a_period_means_two_things(code):
    language = LANGUAGES[code]
    assert language.commands.items() <= ALIASES.items()
    assert all(language.commands.get(name, name) == name for name in (*ALL_COMMANDS, "start"))
    assert all(re.fullmatch("[a-z0-9_]{1,32}", name) for name in language.commands)
    assert language.periods.items() <= PERIODS.items()


@each_language
def test_every_meaning_and_every_card_has_a_word(code):
    language = LANGUAGES[code]
    assert set(language.periods.values()) == {"month", "year"}
    assert set(language.verbs.values()) == set(get_args(Verb)) - {"answer"}
    # English has no word for the first, and Italian none for the second.
    assert set(language.roles.values()) | {"to_many", "jokers"} == set(get_args(Role))
    assert set(language.ranks.values()) == set(RANK_NAMES)
    assert set(language.suits.values()) == set(LANGUAGES[ENGLISH].suits.values())
    assert set(language.numbers.values()) == {1}
    assert set(language.ordinals.values()) == {1, 2, 3, 4}


@each_language
def test_typed_words_are_spelt_as_the_lexer_will_see_them(code):
    kinds = ("verbs", "ranks", "plurals", "suits", "numbers", "ordinals", "roles")
    for word in (word for kind in kinds for word in getattr(LANGUAGES[code], kind)):
        letters = unicodedata.normalize("NFKD", word.lower())
        assert word == "".join(c for c in letters if not unicodedata.combining(c))


@each_language
@pytest.mark.parametrize("text", [DESCRIPTION, SHORT_DESCRIPTION], ids=["long", "short"])
def test_a_later_release_will_know_each_description_for_ours(code, text):
    mark = fingerprint(translator_for(code)(text))
    assert mark in LANGUAGES[code].descriptions, f"add {mark} to them, and keep the others"
