"""Each catalogue has the source's texts, and each translation can stand in for its English."""

import gettext
import re
import unicodedata
from functools import cache
from html.parser import HTMLParser

import pytest

from bot.chat.api.self_description import DESCRIPTION, SHORT_DESCRIPTION, fingerprint
from bot.i18n import ALIASES, LANGUAGES, MAIN_LANGUAGES, catalogue
from bot.i18n.catalogue import forms, is_translated
from bot.i18n.translator import translator_for
from bot.rhum.faults import Fault
from bot.screens.chat.pages.help import COMMANDS, MENU_TEXTS, menu
from bot.screens.pictures.lettering import has_glyph
from bot.table.feedback import Say
from scripts import messages
from tests.support.languages import assert_none, each_language, each_translation

read = cache(messages.read)


def entries(language):
    return [message for message in read(language) if message.id]


def translations(language):
    """Each form of each translation, with the English texts whose marks it may have."""
    form_of = gettext.c2py(read(language).plural_expr)
    for message in filter(is_translated, entries(language)):
        english = forms(message.id)
        for form, text in enumerate(forms(message.string)):
            # Russian's first form serves 21 too, so it needs the figure that "one card" lacks.
            serves_many = any(form_of(n) == form for n in range(2, 200))
            yield english[-1:] if serves_many else english, text


@each_translation
def test_the_catalogue_has_the_texts_of_the_source(language):
    def keys(texts):
        return {(forms(text.id), text.context) for text in texts}

    differing = keys(entries(language)) ^ keys(messages.texts_for(language))
    assert_none(map(repr, differing), "Run `make messages`")


@each_translation
def test_no_text_is_missing_or_fuzzy(language):
    lacking = (repr(message.id) for message in entries(language) if not is_translated(message))
    assert_none(lacking, "These are shown in English")


@each_translation
def test_the_header_has_the_plural_forms_and_says_who_translated(language):
    whole = read(language)
    assert (whole.locale_identifier, whole.plural_forms) == (
        language,
        messages.plural_forms(language),
    )
    assert "model-translated" in whole.header_comment
    counts = (message for message in entries(language) if message.pluralizable)
    wrong = (repr(one.id) for one in counts if len(forms(one.string)) != whole.num_plurals)
    assert_none(wrong, f"These need {whole.num_plurals} forms")


def marks(text):
    commands = re.findall(r"(?<![\w</])/([a-z]{3,})\b", text)
    return (
        sorted(re.findall(r"\{\w*\}|[{}]|</?\w+[^>]*>|[<>]|&\w+;|\*\*", text)),
        {ALIASES.get(command, command) for command in commands},
    )


class _Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.open, self.nested = [], True
        self.feed(text)

    def handle_starttag(self, tag, _):
        self.open.append(tag)

    def handle_endtag(self, tag):
        self.nested &= self.open[-1:] == [tag]
        del self.open[-1:]


@each_translation
def test_a_translation_keeps_the_placeholders_markup_and_commands(language):
    assert_none(
        (
            f"{text!r} for {english[-1]!r}"
            for english, text in translations(language)
            if marks(text) not in map(marks, english) or not _Tags(text).nested
        ),
        "These differ from their English in a {placeholder}, a <tag>, a ** or a /command",
    )


@each_language
def test_texts_are_within_telegrams_limits(language):
    _ = translator_for(language)
    limits = {
        DESCRIPTION: 512,
        SHORT_DESCRIPTION: 120,
        **{summary: 256 for pair in COMMANDS.values() for summary in pair if summary},
        # A toast has 200 characters, and these leave room for the values.
        **{say.value: 160 for say in (*Say, *Fault)},
    }
    long = (f"over {most}: {_(text)!r}" for text, most in limits.items() if len(_(text)) > most)
    assert_none(long, "Shorten these")


@each_translation
def test_the_pictures_font_has_every_letter(language):
    assert_none(
        (
            f"{letter!r} in {text!r}"
            for _, text in translations(language)
            for letter in set(text)
            if unicodedata.category(letter)[0] in "LPZ" and not has_glyph(letter)
        ),
        "The font lacks these",
    )


@each_language
def test_a_later_release_will_know_each_description_for_ours(language):
    _ = translator_for(language)
    ours = {mark for code in (language, "en") for mark in LANGUAGES[code].descriptions}
    new = {fingerprint(_(text)) for text in (DESCRIPTION, SHORT_DESCRIPTION)} - ours
    assert_none(new, f"Add to `descriptions` in bot/i18n/{language}/__init__.py, and remove none")


@each_translation
def test_an_excerpt_says_what_the_whole_catalogue_does(language):
    whole, part = translator_for(language), translator_for(language, MENU_TEXTS | {DESCRIPTION})
    assert [menu(part, private) for private in (0, 1)] == [menu(whole, p) for p in (0, 1)]
    assert (part(DESCRIPTION), part("Draw two")) == (whole(DESCRIPTION), "Draw two")


def test_only_the_main_languages_have_the_owners_texts():
    main, other = (
        {forms(text.id)[0] for text in messages.texts_for(code)}
        for code in (MAIN_LANGUAGES[-1], "xx")
    )
    assert {"Self-test", "[Y/n]", Say.BACKED_UP.value} <= main - other
    assert {"« Back", "Draw two", "📣 <b>From the host of this bot</b>"} <= other


UNFINISHED = f"""msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nLanguage: ru\\n"
"Plural-Forms: {messages.plural_forms("ru")}\\n"

#, fuzzy
msgid "Undo"
msgstr "Назад"

msgid "Sort"
msgstr ""

msgid "{{n}} card"
msgid_plural "{{n}} cards"
msgstr[0] "{{n}} карта"
msgstr[1] "{{n}} карты"
msgstr[2] "{{n}} карт"

msgid "{{n}} hand"
msgid_plural "{{n}} hands"
msgstr[0] "{{n}} раздача"
msgstr[1] ""
msgstr[2] ""
"""


@pytest.mark.parametrize(
    ("n", "cards", "hands"),
    [(1, "1 карта", "1 hand"), (5, "5 карт", "5 hands"), (21, "21 карта", "21 hands")],
)
def test_what_is_missing_or_fuzzy_is_english_with_its_plurals(monkeypatch, n, cards, hands):
    monkeypatch.setattr(catalogue, "source_of", lambda _: UNFINISHED)
    _ = translator_for.__wrapped__("ru")
    assert [_("Undo"), _("Sort"), _("Clear")] == ["Undo", "Sort", "Clear"]
    assert _.ngettext("{n} card", "{n} cards", n) == cards
    assert _.ngettext("{n} hand", "{n} hands", n) == hands
