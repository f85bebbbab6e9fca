import re
from typing import get_args

import pytest

from bot.computer.review import BestMove, Deal, Mistake, Review, facts
from bot.i18n import LANGUAGES
from bot.i18n.translator import translator_for
from bot.rhum import read_cards, read_move
from bot.screens.chat.screen import as_html, length, plain
from bot.screens.wording.review import LONGEST, moment_text, reason_lines, summary_text
from bot.screens.wording.text import as_plain
from bot.structs import replace
from tests.support.games import position
from tests.support.odd_players import reviewed_hands

ENGLISH = translator_for("en")
NAMES = ("Anna", "Bice", "Ciro", "Dino")
AWKWARD = [f"<i>{{n}} & {seat}".ljust(28, "w") for seat in range(4)]
NINE, RED, JOKER = read_cards("9H 3H JK")
PILE, NINES = read_cards("KS 3D 4C 9H"), read_cards("9S 9C")
every_language = pytest.mark.parametrize("language", LANGUAGES)

# Each fact, and what a reader needs of it to check it.
TOLD = [
    (facts.PilePassed(PILE), "4 125 3♦"),
    (facts.PileTaken(PILE[:1]), "1 10"),
    (facts.Unlaid((RED, NINE)), "3♥ 9♥ 110"),
    (facts.Spent((JOKER,)), "🃏"),
    (facts.Spent(NINES), "9♤ 9♧"),
    (facts.FewLeft(2), "2"),
    (facts.NoRoom(RED), "3♥"),
    (facts.CouldClose(30, 17), "30 17"),
    (facts.ClosedEarly(22, 7, None), "22 7"),
    (facts.ClosedEarly(22, 7, 15), "22 7 15"),
    (facts.Race(-40, 1950, 2000), "−40 1950 2000"),
    (facts.Threat(3, 2), "Dino 2"),
    (facts.Thrown(JOKER), "🃏"),
    (facts.Thrown(RED), "3♥ 100"),
    (facts.Fed(1, PILE, ()), "Bice 9♥ 4 125"),
    (facts.Fed(1, PILE, NINES), "Bice 9♤ 9♧ 9♥ 4 125"),
    (facts.Risked(1, PILE, NINES[:1]), "Bice 9♤ 9♥ 4 125"),
    (facts.Bait(PILE[2], 3), "4♧ 3"),
    (facts.Unwanted(1, NINE), "Bice 9♥"),
    (facts.Parted(NINE, NINES), "9♥ 9♤ 9♧"),
    (facts.OneShort(NINE, NINES[0]), "9♥ 9♤"),
    (facts.Loose(NINE), "9♥"),
    (facts.TakenBy(1, 11), "Bice 11"),
    (facts.Caught(3, 135), "Dino 135"),
    (facts.Caught(None, 135), "135"),
]


def mistake(*reasons, outcome=None, played=("discard 9H",), better=("discard 4S",)):
    played, better = (tuple(map(read_move, moves)) for moves in (played, better))
    view = position("9H 4S").view()
    return Mistake(7, 20, view, "discard", played, better, 64, False, reasons, outcome)


def test_a_moment_says_what_was_played_what_was_better_and_why():
    moment = mistake(facts.Fed(1, PILE, NINES), outcome=facts.TakenBy(1, 4))
    assert as_plain(moment_text(moment, NAMES, ENGLISH)).splitlines() == [
        "Turn 7: the discard",
        "You played: discard 9♥.",
        "Better by about 64 points: discard 4♤.",
        "",
        "Bice had picked up 9♤ 9♧, so your 9♥ offered a pile of 4 cards, worth 125 (3♦).",
        "Then Bice took the pile (4).",
    ]


@every_language
def test_every_fact_is_told_with_its_cards_figures_and_names(language):
    assert {type(fact) for fact, _ in TOLD} == set(get_args(facts.Reason | facts.Outcome))
    for fact, needed in TOLD:
        moment = mistake(outcome=fact) if isinstance(fact, facts.Outcome) else mistake(fact)
        (line,) = map(as_plain, reason_lines(moment, NAMES, translator_for(language)))
        assert set(needed.split()) <= set(re.split(r"[ ,.:()]+", line)), line


def test_head_to_head_a_review_speaks_of_one_rival():
    told = (facts.CouldClose(30, 17), facts.ClosedEarly(22, 7, None), facts.Race(-40, 1950, 2000))
    lines = map(as_plain, reason_lines(mistake(*told), NAMES[:2], ENGLISH))
    assert [re.findall(r"your (?:best )?rival\w*", line) for line in lines] == [["your rival"]] * 3


@every_language
def test_real_reviews_fit_a_caption_and_names_stay_text(language):
    _ = translator_for(language)
    reviews = [one for _dealt, _ended, reviews in reviewed_hands() for one in reviews]
    texts = [summary_text(one, _) for one in reviews]
    texts += [moment_text(moment, AWKWARD, _) for one in reviews for moment in one.moments]
    texts = list(map(as_html, texts))
    assert max(map(length, texts)) <= LONGEST
    assert {tag for text in texts for tag in re.findall("<[^>]*>", text)} == {"<b>", "</b>"}
    assert any(AWKWARD[1] in plain(text) for text in texts)


@every_language
def test_the_longest_moment_keeps_its_points_its_discards_and_its_first_reason(language):
    _, pile = translator_for(language), read_cards("JK 2S 3H 3D " * 10 + "9H")
    ranks = ["5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    many = [f"meld {r}S {r}H {r}D / {r}S {r}D {r}C" for r in ranks]
    many += [f"add {2 * n + 1} {rank}C" for n, rank in enumerate(ranks)]
    held = [card for move in many for card in read_move(move).spent] + [*read_cards("9H 4S")]
    moment = mistake(
        *[facts.Risked(1, pile, pile)] * 3,
        outcome=facts.TakenBy(1, 41),
        played=[*many, "discard 9H"],
        better=[*many, "discard 4S"],
    )
    moment = replace(moment, view=position(held).view())
    text = as_html(moment_text(moment, AWKWARD, _))
    assert length(text) <= LONGEST
    assert all(part in text for part in ("64", "4♤", as_html(reason_lines(moment, AWKWARD, _)[0])))


def test_a_summary_gives_the_points_the_deal_and_the_best_move():
    take, draw = (read_move("take 9H 9S 9C"),), (read_move("draw"),)
    best = BestMove(3, 6, position("9S 9C").view(), take, draw, 82)
    one = Review(0, 5, 96, 2, (), best, Deal((RED, NINE, JOKER), 20))
    assert as_plain(summary_text(one, ENGLISH)).splitlines() == [
        "You lost about 96 points, in 2 decisions.",
        "A poor deal: worse than about 80% of deals. You were dealt 3♥ 🃏.",
        "",
        "Your best move, turn 3: take the pile with 9♥ 9♤ 9♧.",
        "That was about 82 points better than: draw two.",
    ]


@pytest.mark.parametrize("mistakes", [3, 4])
def test_a_summary_says_when_it_shows_only_some_mistakes(mistakes):
    text = summary_text(Review(0, 5, 200, mistakes, (), None, Deal((NINE,), 50)), ENGLISH)
    assert ("The three costliest" in as_plain(text)) == (mistakes == 4)


@pytest.mark.parametrize("repeats", [0, 1])
def test_a_summary_says_when_it_counts_a_repeated_mistake_once(repeats):
    text = summary_text(Review(0, 5, 200, 2, (), None, Deal((NINE,), 50), repeats), ENGLISH)
    assert ("counts once" in as_plain(text)) == bool(repeats)


@pytest.mark.parametrize(
    ("better", "title"), [("draw", "take or draw"), ("take 9H 9S 9C", "how to take the pile")]
)
def test_two_takes_are_not_called_a_choice_between_take_and_draw(better, title):
    moment = replace(mistake(played=["take 9H 9S JK"], better=[better]), kind="pile")
    assert as_plain(moment_text(moment, NAMES, ENGLISH)).startswith(f"Turn 7: {title}\n")


@pytest.mark.parametrize(("turns", "said"), [(4, "Nothing to improve"), (0, "no turn")])
def test_a_clean_hand_is_told_from_one_that_was_not_played(turns, said):
    assert said in as_plain(
        summary_text(Review(0, turns, 0, 0, (), None, Deal((NINE,), 50)), ENGLISH)
    )
