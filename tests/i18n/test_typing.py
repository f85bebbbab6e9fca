"""The words that can be typed in each language, and that they count for its speakers alone."""

import re
from typing import get_args
from unittest.mock import patch

import pytest

from bot.i18n import ENGLISH, LANGUAGES, MAIN_LANGUAGES, PERIODS, catalogue
from bot.i18n.catalogue import forms
from bot.i18n.language import Language, Role, Verb, synonyms
from bot.i18n.translator import translator_for
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, NAMES, RANK_NAMES, SPADES, SUITS, card_of
from bot.table.evening.times import read_time
from bot.table.feedback import Refused, Say
from bot.table.people import Options
from bot.table.typed import labels, lexer
from bot.table.typed.lexer import LONGEST_PHRASE, spelling
from bot.table.typed.parser import read_typed
from scripts.messages import source_texts
from tests.support.languages import OTHERS, assert_none, each_language, in_each

KINDS = ("verbs", "ranks", "plurals", "suits", "numbers", "ordinals", "roles")
FEW_VERBS = {"draw", "take", "meld", "add", "discard", "cut", "yes", "no"}


def words_of(language):
    return [
        (word, kind, meant) for kind in KINDS for word, meant in getattr(language, kind).items()
    ]


def reading(text, language):
    try:
        return read_typed(text, language)
    except Refused as refusal:
        return refusal.feedback


@pytest.mark.parametrize("code", MAIN_LANGUAGES)
def test_a_main_language_has_a_word_for_every_meaning(code):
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
def test_the_moves_and_the_cards_have_words(language):
    own = LANGUAGES[language]
    assert set(own.verbs.values()) >= FEW_VERBS
    assert set(own.ranks.values()) >= {11, 12, 13, 14}
    assert set(own.suits.values()) >= {(suit,) for suit in SUITS}
    assert {"joker", "to", "and"} <= set(own.roles.values())


@each_language
def test_a_typed_word_has_one_meaning(language):
    own, seen, faults = LANGUAGES[language], {}, []
    for word, *meaning in words_of(own):
        spelt = spelling(word, language)
        if seen.setdefault(spelt, meaning) != meaning:
            faults.append(f"{word!r} is {meaning}, and without accents also {seen[spelt]}")
        if len(spelt.split()) > LONGEST_PHRASE:
            faults.append(f"{word!r} has more than {LONGEST_PHRASE} words")
    odd = (c for c in own.letters if len(c) > 1 or c != spelling(c, language))
    assert_none([*faults, *(f"{c!r} is not one small letter" for c in odd)], "Mend __init__.py")


@in_each(OTHERS)
def test_every_card_can_be_typed_as_it_is_shown_and_in_the_languages_own_way(language):
    own = LANGUAGES[language]
    verb = next(word for word, meant in own.verbs.items() if meant == "discard")
    shown = {name: rank for rank, name in RANK_NAMES.items()}
    suits = {word: meant[0] for word, meant in own.suits.items() if len(meant) == 1}
    letters, signs = shown | dict(own.letters), dict(zip("♠♥♦♣", SUITS, strict=True))
    typed = {
        f"{rank}{gap}{suit}": card_of(ranks[rank], spellings[suit])
        for ranks, gap, spellings in (
            (letters, "", signs),
            (letters, "", {word: suit for word, suit in suits.items() if len(word) == 1}),
            ({"7": 7, **own.ranks}, " ", {w: suit for w, suit in suits.items() if len(w) > 1}),
        )
        for rank in ranks
        for suit in spellings
    }
    # Two letters may also spell a word, such as "as" or "at", and then the word is meant.
    words = {
        spelling(w, c) for c in (language, *MAIN_LANGUAGES) for w, *_ in words_of(LANGUAGES[c])
    }
    assert_none(
        (
            f"'{verb} {text}' should name {NAMES[card]}"
            for text, card in typed.items()
            if spelling(text, language) not in words
            and getattr(reading(f"{verb} {text}", language), "cards", None) != (card,)
        ),
        "A word in __init__.py hides a card",
    )


@in_each(OTHERS)
def test_the_buttons_beside_the_cards_can_be_typed(language):
    _ = translator_for(language)
    said = {_(text): text for text in ("Sort", "History", "Refresh", "Next hand", "« Back")}
    more = "More »  ({n} of {pages})"
    said[_(more, n=1, pages=2)] = more.format(n=1, pages=2)
    wrong = (text for text in said if reading(text, language) != read_typed(said[text], ENGLISH))
    assert_none(wrong, "Each of these is also another button's label")


@each_language
def test_the_examples_in_the_texts_can_be_typed(language):
    _ = translator_for(language)
    english = [forms(message.id)[0] for message in source_texts()]
    (moves,) = (text for text in english if "<code>draw</code>" in text)
    typed = {move: reading(move, language) for move in re.findall("<code>(.*?)<", _(moves))}
    verbs = [getattr(intent, "verb", None) for intent in typed.values()]
    assert verbs == ["draw", "take", "meld", "add", "discard"], _(moves)
    (periods,) = (text for text in english if text.startswith("Try /top,"))
    assert {PERIODS.get(word) for word in re.findall(r"\w+", _(periods))} >= {"month", "year"}
    for example in re.findall(r"/\w+ ([^/]*?21:00)", _(Say.UNKNOWN_TIME.value)):
        assert read_time(example, Options(), 0, _).moments


def test_every_label_that_is_looked_up_is_a_text_of_the_source():
    known = {forms(message.id)[0] for message in source_texts()}
    assert_none(set(labels.LABELS) - known, "Mend LABELS in bot/table/typed/labels.py")


# Its words are chosen to clash: with English, with Italian, and with each other's look.
AWKWARD = Language(
    name="Awkward",
    descriptions=(),
    verbs=synonyms({"сброс ıskarta": "discard", "İşle": "add", "wyłóż": "meld", "pesca": "undo"}),
    ranks={"as": 14},
    letters={"в": 11, "д": 12, "к": 13, "т": 14, "r": 13, "d": 12},
    suits={"ч": (HEARTS,), "c": (DIAMONDS,), "s": (CLUBS,), "пик": (SPADES,)},
    roles={"к": "to", "в": "filler", "three": "joker"},
)
CATALOGUE = """msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Discard {card}"
msgstr "{card} kartını at"

msgid "Add {cards} {to_meld}"
msgstr "{to_meld}: {cards} ekle"

msgid "to {low}–{high}"
msgstr "{low}–{high} serisine"

msgid "🏁 {action} and close"
msgstr "🏁 {action} ve bit"
"""


@pytest.fixture
def add_awkward(monkeypatch):
    def forget():
        lexer._lexicon.cache_clear()
        labels._patterns.cache_clear()

    def add():
        monkeypatch.setitem(LANGUAGES, "xx", AWKWARD)
        monkeypatch.setattr(catalogue, "source_of", lambda _: CATALOGUE)
        forget()

    yield add
    forget()


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("сброс Т♠", "discard as"),
        ("сброс T♠", "discard 10s"),
        ("Сброс В♥", "discard jh"),
        ("сброс кч", "discard kh"),
        ("сброс д пик", "discard qs"),
        ("ISKARTA D♦", "discard qd"),
        ("ıskarta 7d", "discard 7d"),
        ("iskarta rc", "discard kd"),
        ("İŞLE К♥ к 12", "add kh to 12"),
        ("wyloz 5♥ 6♥ 7♥", "meld 5h 6h 7h"),
        ("5♥ 6♥ 7♥ WYŁÓŻ", "meld 5h 6h 7h"),
        ("discard 7c", "discard 7c"),
        ("scarta 7c", "discard 7h"),
        ("K♣️ KARTINI AT", "discard kc"),
        ("🏁 K♧ kartını at ve bit", "discard kc and close"),
        ("5♥–7♥ serisine: 8♥ ekle · +10", "add 8h to 5h-7h"),
    ],
)
def test_a_language_has_its_own_letters_word_order_and_labels(add_awkward, text, english):
    add_awkward()
    assert read_typed(text, "xx") == read_typed(english, ENGLISH)


@pytest.mark.long
def test_adding_a_language_changes_nothing_that_is_typed_in_another(add_awkward):
    words = {w for one in (AWKWARD, *LANGUAGES.values()) for w, *_ in words_of(one)}
    words |= {*AWKWARD.letters, "K♣ kartını at"}
    texts = [form.format(word) for word in words for form in ("{}", "meld 7{}", "{} K♥")]
    # `patch.dict` puts them back in their order, which the page's version depends on.
    with patch.dict(LANGUAGES, {code: LANGUAGES[code] for code in MAIN_LANGUAGES}, clear=True):
        lexer._lexicon.cache_clear()
        before = [reading(text, code) for code in MAIN_LANGUAGES for text in texts]
    add_awkward()
    assert [reading(text, code) for code in MAIN_LANGUAGES for text in texts] == before


def test_a_languages_words_count_only_for_its_speakers(add_awkward):
    add_awkward()
    assert (read_typed("pesca", "xx").verb, read_typed("pesca", ENGLISH).verb) == ("undo", "draw")
    assert reading("сброс K♥", "it").name == "UNKNOWN_WORD"
