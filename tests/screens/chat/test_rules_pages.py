"""What the rules pages teach is what the table's rules allow."""

import re
from itertools import product

import pytest

from bot.i18n import MAIN_LANGUAGES
from bot.rhum import Rules
from bot.rhum.cards import is_wild
from bot.rhum.melds import is_meld
from bot.rhum.rules import CHOICES
from bot.screens.chat.pages.help import rules_page
from bot.screens.wording.text import FACES
from tests.support.languages import each_language, in_each
from tests.support.tables import audience

CARDS = {face: card for card, face in FACES.items()}
CARD = "(?:(?:10|[2-9JQKA])[♤♥♦♧♡♢]|🃏)"
EVERY = [Rules(*values) for values in product(*CHOICES.values())]


def lessons(rules, language):
    return [rules_page(page, rules, "", audience(language)).text for page in range(4)]


def cards_in(text):
    return tuple(CARDS[face] for face in re.findall(CARD, text))


@in_each(MAIN_LANGUAGES)
def test_each_example_is_a_meld_unless_it_is_said_not_to_be(language):
    for rules in EVERY:
        aim, *rest = lessons(rules, language)
        assert set(cards_in(re.search("20: .*", aim)[0])) == set(filter(is_wild, rules.pack))
        examples = re.findall(f"({CARD}(?: {CARD}){{2,}})( is not| no\\b)?", "".join(rest))
        assert len(examples) >= 7
        for cards, denied in examples:
            assert is_meld(cards_in(cards), rules) == (not denied), (rules, cards)


@each_language
@pytest.mark.parametrize("name", CHOICES)
def test_each_value_of_a_house_rule_is_taught_in_its_own_words(language, name):
    def taught(value):
        return re.sub(r"\s*<i>.*?</i>", "", "".join(lessons(Rules(**{name: value}), language)))

    assert len(set(map(taught, CHOICES[name]))) == len(CHOICES[name])
