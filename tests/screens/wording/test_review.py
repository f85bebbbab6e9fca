import re
from io import BytesIO
from typing import get_args

import pytest
from PIL import Image

from bot.computer.review import BestMove, Deal, Mistake, Review, facts
from bot.i18n.translator import translator_for
from bot.rhum import read_cards, read_move
from bot.screens.chat.screen import as_html, length, plain
from bot.screens.pictures import draw_rows
from bot.screens.wording.card_rows import rows_text
from bot.screens.wording.lessons import lesson_words, outcome_text
from bot.screens.wording.review import pages
from bot.screens.wording.text import as_plain, joined
from bot.structs import replace
from tests.support.games import position
from tests.support.languages import each_language
from tests.support.odd_players import reviewed_hands

ENGLISH = translator_for("en")
NAMES = ("Anna", "Bice", "Ciro", "Dino")
AWKWARD = [f"<i>{{n}} & {seat}".ljust(28, "w") for seat in range(4)]
NINE, RED, JOKER = read_cards("9H 3H JK")
PILE, NINES = read_cards("KS 3D 4C 9H"), read_cards("9S 9C")

# Each fact, and what a reader needs of it to check it.
TOLD = [
    (facts.Opening(150), "150"),
    (facts.Prizes((RED, JOKER)), "3♥ 🃏"),
    (facts.Completed(NINE, NINES), "9♥ 9♤ 9♧"),
    (facts.ClosedEarly(15), "15"),
    (facts.Unlaid((RED,)), "3♥ 100"),
    (facts.Risked(1, PILE, ()), "Bice 9♥ 4 125"),
    (facts.PilePassed(PILE), "4 125"),
    (facts.PileTaken(PILE[:1]), "1 10"),
    (facts.Unlaid((RED, NINE)), "3♥ 9♥ 110"),
    (facts.Spent((JOKER,)), "🃏"),
    (facts.FewLeft(2), "2"),
    (facts.NoRoom(RED), "3♥"),
    (facts.CouldClose(30, 17), "30 17"),
    (facts.Threat(3, 2, (RED,)), "Dino 2 3♥"),
    (facts.Thrown(JOKER), "🃏"),
    (facts.Thrown(RED), "3♥ 100"),
    (facts.Fed(1, PILE, ()), "Bice 9♥ 4 125"),
    (facts.Fed(1, PILE, NINES), "Bice 9♤ 9♧ 9♥ 4 125"),
    (facts.Risked(1, PILE, NINES[:1]), "Bice 9♤ 9♥ 4 125"),
    (facts.Parted(NINE, NINES), "9♥ 9♤ 9♧"),
    (facts.OneShort(NINE, NINES[0]), "9♥ 9♤"),
    (facts.TakenBy(1, 11), "Bice 11"),
    (facts.Caught(3, 135), "Dino 135"),
    (facts.Caught(None, 135), "135"),
]


def moves(text):
    return tuple(map(read_move, text.split(", ")))


def lines_of(page):
    return as_plain(
        joined("\n", ((page.title,), page.text, rows_text(page.rows), page.note))
    ).splitlines()


def test_a_moment_is_one_lesson_with_only_the_cards_in_which_the_moves_differ():
    view = position("3H 9H 4S KS KH KD", ours=["4H 5H 6H"], opened=True).view()
    played, better = (
        moves("meld KS KH KD, discard 9H"),
        moves("add 1 3H, meld KD KH KS, discard 9H"),
    )
    better = (replace(better[0], low=True), *better[1:])
    lesson = facts.Unlaid((RED,))
    moment = Mistake(
        7, 20, view, "laying", played, better, 64, False, (), lesson, facts.Caught(3, 115)
    )
    _, page = pages(Review(0, 5, 64, 1, (moment,), None, None), NAMES, ENGLISH)
    assert [line.strip() for line in lines_of(page)] == [
        "Lay your red threes · your turn 2",
        "You can lay 3♥. A red three scores 100 laid, and costs 100 in hand.",
        "Your cards",
        "4♤ K♤ 3♥ 9♥ K♥ K♦",
        "Your move",
        "Discard: 9♥",
        "Better, by about 60 points",
        "Add: 3♥ 4♥ 5♥ 6♥",
        "Discard: 9♥",
        "Both moves also lay K♤ K♥ K♦.",
        "What follows: Dino closes, and you still hold 115 points.",
    ]
    assert page.rows[-1].groups[0].marked == (True, False, False, False)


@each_language
def test_every_fact_is_told_with_its_cards_figures_and_names(language):
    assert {type(fact) for fact, _ in TOLD} == set(get_args(facts.Reason | facts.Outcome))
    _ = translator_for(language)
    for fact, needed in TOLD:
        outcome = isinstance(fact, facts.Outcome)
        line = as_plain(
            outcome_text(fact, NAMES, _) if outcome else lesson_words(fact, NAMES, _).why
        )
        assert set(needed.split()) <= set(re.split(r"[ ,.:()]+", line)), line


@each_language
def test_real_reviews_fit_a_caption_and_names_stay_text(language):
    reviews = [one for _dealt, _ended, reviews in reviewed_hands() for one in reviews]
    every = [page for one in reviews for page in pages(one, AWKWARD, translator_for(language))]
    texts = [as_html((page.title, *page.text, *page.note)) for page in every]
    assert max(map(length, texts)) <= 400
    assert {tag for text in texts for tag in re.findall("<[^>]*>", text)} == {"<b>", "</b>"}
    assert any(AWKWARD[1] in plain(text) for text in texts)
    fullest = max(every, key=lambda page: len(rows_text(page.rows)))
    assert Image.open(BytesIO(draw_rows(fullest.rows))).height < 2 * 720


def test_a_review_opens_with_the_best_move_and_no_reproach():
    view = position("9S 9C 4S", pile="KS 9H", drawn=False).view()
    best = BestMove(3, 6, view, moves("take 9H 9S 9C"), moves("draw"), 82)
    (page,) = pages(Review(0, 5, 96, 2, (), best, Deal((RED, NINE, JOKER), 20)), NAMES, ENGLISH)
    assert [line.strip() for line in lines_of(page)] == [
        "Your best move · your turn 1",
        "Taking the pile here is about 80 points better than drawing two.",
        "The pile",
        "K♤ 9♥",
        "Your move",
        "Take the pile: 9♤ 9♥ 9♧",
        "A poor deal: worse than about 80% of deals.",
        "This hand has no plain lesson for you.",
    ]


@pytest.mark.parametrize(("turns", "said"), [(4, "Well played"), (0, "no turn")])
def test_a_clean_hand_is_told_from_one_that_was_not_played(turns, said):
    (page,) = pages(Review(0, turns, 0, 0, (), None, Deal((NINE,), 50)), NAMES, ENGLISH)
    assert said in as_plain(page.note)
