"""All that a review says is true of the position, whoever played and under any house rules.

For thousands of reviews: `REVIEWED_HANDS=0:600 pytest tests/computer/review/test_truth.py`.
"""

import os
from collections import Counter
from itertools import accumulate, combinations
from random import Random
from statistics import fmean
from typing import NamedTuple, get_args

import pytest

from bot.computer.review import Review, facts, review, whole_hand
from bot.computer.review.verdicts import mistake_in
from bot.computer.training.self_play import lead
from bot.i18n import MAIN_LANGUAGES
from bot.i18n.translator import translator_for
from bot.rhum import Hand
from bot.rhum.cards import JOKER, is_wild, points, without
from bot.rhum.moves import Discard, Draw, Take
from bot.screens.chat.screen import CAPTION_LIMIT, as_html, length
from bot.screens.wording.review import pages
from tests.support.fact_checks import CHECKS, Case, laid
from tests.support.games import random_hand, random_rules
from tests.support.odd_players import any_deal, played_out, player_named

SEEDS = range(*map(int, os.environ.get("REVIEWED_HANDS", "0:120").split(":")))
STYLES = ("random", "easy", "normal", "cautious", "hoarder", "never-melder")
NAMES = ("Anna", "Bice", "Ciro", "Dino")
FACTS = set(get_args(facts.Reason | facts.Outcome))


class Reviewed(NamedTuple):
    seed: int
    review: Review
    positions: list[Hand]  # before each move, and at the end
    mistakes: list  # those that are not shown or not counted too

    def cases(self, mistakes):
        dealt, ended = self.positions[0], self.positions[-1]
        return [Case(one, dealt, self.positions[one.index], ended) for one in mistakes]


def table(seed):
    """Every other one has random house rules, and one in ten is head to head."""
    rng = Random(f"truth/{seed}")
    rules = random_rules(rng)
    total = rng.choice((0, 0, rules.target - rng.randrange(100, 400, 5)))
    dealt = random_hand(seed, rules, rng.choice((3, 4)), total) if seed % 2 else any_deal(seed)
    if seed % 10 == 3:
        dealt = random_hand(seed, rules, 2, total)
    styles = rng.choices(STYLES, k=4)
    if seed % 5 == 0:
        styles = [STYLES[seed // 5 % len(STYLES)]] * 4
    elif seed % 5 == 1:
        # A close is seldom too early, unless the partner has a full hand.
        styles = ["easy", "random", "never-melder", "random"]
    return dealt, seated(styles, seed)


def seated(styles, seed):
    return [player_named(style, f"{seed}/{seat}") for seat, style in enumerate(styles)]


def positions_of(dealt, ended):
    def step(hand, past):
        return hand.play(past.move, lambda _, n: ended.reshuffles[n - 1])

    return list(accumulate(ended.board.log, step, initial=dealt))


@pytest.fixture(scope="module")
def reviews():
    found, verdicts = [], []

    def noted(decision, evaluator):
        verdicts.append(mistake_in(decision, evaluator))
        return verdicts[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(whole_hand, "mistake_in", noted)
        for seed in SEEDS:
            dealt, players = table(seed)
            positions = positions_of(dealt, played_out(dealt, players, seed))
            for seat in range(len(dealt.held)):
                verdicts.clear()
                one = review(dealt, positions[-1], seat)
                found.append(Reviewed(seed, one, positions, list(filter(None, verdicts))))
    return found


def test_every_kind_of_fact_has_a_check():
    assert set(CHECKS) == FACTS == set(facts._Fact.__subclasses__())


@pytest.mark.long
def test_all_that_reviews_say_is_true(reviews):
    """One test, so that workers do not each make the reviews."""
    told = Counter()
    for one in reviews:
        for case in one.cases([*one.mistakes, *(m for m in one.review.moments if m.outcome)]):
            check_heading(case)
            for fact in filter(None, (*case.mistake.reasons, case.mistake.outcome)):
                assert case.is_true(fact), (one.seed, case.mistake.turn, fact)
                told[type(fact)] += 1
        check_total(one)
        check_no_chance_is_shown_twice(one)
        check_best_move(one)
        check_words(one)
    print(f"{len(reviews)} reviews, {told.total()} facts")
    assert set(told) == FACTS


def check_heading(case):
    """The title, the two moves and their difference."""
    mistake, ours, theirs = case.mistake, case.ours, case.theirs
    assert case.view == case.hand.view()
    assert ours.board.log == case.ended.board.log[: len(ours.board.log)]
    closes = [view for view in (ours, theirs) if view.board.over]
    if not case.board.drawn:
        about = "pile"
    elif closes:
        about = "close"
    else:
        about = "discard" if ours.board.melds == theirs.board.melds else "laying"
    assert mistake.kind == about
    assert case.played != case.better
    assert mistake.points > 0
    assert mistake.exact == (len(closes) == 2)
    assert not mistake.exact or mistake.points == theirs.me.laid - ours.me.laid


def check_total(one):
    said, losses = one.review, sorted((m.points for m in one.mistakes), reverse=True)
    shown = [moment.points for moment in said.moments]
    assert len(shown) <= min(3, said.mistakes) <= len(losses)
    assert not Counter(shown) - Counter(losses)
    assert max([sum(shown), *losses[:1]]) <= said.lost <= sum(losses)
    assert said.mistakes < len(losses) or said.lost == sum(losses)
    # No play changes a lead by more than every card of the pack, laid instead of left in hand.
    assert said.lost <= 2 * points(one.positions[0].board.rules.pack), one.seed


def alike(cards):
    return [JOKER if is_wild(card) else card for card in cards]


def unlaid(case):
    return set(without(alike(laid(case.better)), alike(laid(case.played))))


def check_no_chance_is_shown_twice(one):
    for first, second in combinations(one.cases(one.review.moments), 2):
        between = second.board.log[first.mistake.index + len(first.played) :]
        if first.played == second.played == (Draw(),):
            assert any(isinstance(past.move, Take) for past in between), one.seed
        if first.mistake.kind == "discard" and second.played == (Draw(),):
            taken = any(isinstance(past.move, Take) for past in between)
            assert taken or len(second.hand.reshuffles) > len(first.hand.reshuffles), one.seed
        assert not (first.theirs.board.over and second.theirs.board.over), one.seed
        if first.board.drawn and second.board.drawn:
            own = [past.move for past in between if past.seat == one.review.seat]
            since = alike(laid((*own, *second.played)))
            assert unlaid(first) & unlaid(second) <= set(since), one.seed


def check_best_move(one):
    if not (best := one.review.best):
        return
    hand = one.positions[best.index]
    after = best.view.after(*best.played)
    assert (best.view, best.turn) == (hand.view(), hand.board.turn)
    assert after.board.log == one.positions[-1].board.log[: len(after.board.log)]
    assert (best.turn, hand.board.drawn) not in [(m.turn, m.view.board.drawn) for m in one.mistakes]
    assert best.points > 0
    if not best.instead:
        assert best.points == after.me.laid - best.view.me.laid
        return
    other = best.view.after(*best.instead)
    assert best.instead != best.played
    assert not hand.board.drawn or other.board.over or isinstance(best.instead[-1], Discard)


def check_words(one):
    said = one.review
    dealt = one.positions[0].held[said.seat]
    assert said.deal.cards == dealt
    for _ in map(translator_for, MAIN_LANGUAGES):
        for page in pages(said, NAMES, _):
            assert length(as_html((page.title, *page.text, *page.note))) <= CAPTION_LIMIT / 2


@pytest.mark.parametrize(
    ("style", "others"),
    [
        ("random", "normal"),
        ("hoarder", "normal"),
        ("never-melder", "normal"),
        ("hoarder", "hoarder"),
        ("never-melder", "never-melder"),
    ],
)
@pytest.mark.long
def test_points_lost_are_near_what_better_play_gains_on_the_same_deals(style, others):
    said, gained = [], []
    for seed in range(15):
        dealt = any_deal(seed)
        poor, good = (
            played_out(dealt, seated([own, *[others] * 3], seed), seed) for own in (style, "normal")
        )
        said.append(review(dealt, poor, 0).lost)
        gained.append(lead(good.sheet().scores, 0) - lead(poor.sheet().scores, 0))
    assert fmean(gained) / 3 < fmean(said) < 2 * fmean(gained)
