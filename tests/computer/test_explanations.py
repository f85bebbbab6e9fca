"""A computer's reasons are true of the position that it had, and reach only its partner."""

from functools import partial
from random import Random

import pytest

from bot.computer.contest import play_hand
from bot.computer.explanations import Explanation, Reason, explain, oddities
from bot.computer.levels import plan
from bot.computer.review.decisions import Decision
from bot.i18n.translator import translator_for
from bot.rhum import Match, Rules, read_cards
from bot.rhum.cards import lacking
from bot.rhum.moves import Discard, read_move
from bot.rhum.search import closing
from bot.screens.wording.explanations import explanation_text
from bot.screens.wording.text import as_plain
from bot.table import actions
from tests.support.frames import WATCHER, Played
from tests.support.games import position
from tests.support.languages import each_language
from tests.support.marks import long_after_first
from tests.support.tables import act


def explained(level, hand, played=None):
    view = hand.view()
    return explain(level, [Decision(0, view, played or plan(level, view))])


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(("cards", "reason"), [("3H", "to_close"), ("3H JK", "nothing_else")])
def test_a_throw_that_was_forced(level, cards, reason):
    assert explained(level, position(cards)).reason == reason


def test_nothing_is_said_of_a_plain_move_or_of_one_that_the_level_would_not_make():
    hand, mad = position("JK 9H 4S KD"), (read_move("discard JK"),)
    assert [odd.oddity for odd in oddities(hand.view(), mad)] == ["wild"]
    assert explained("normal", hand) is None
    assert explained("normal", hand, mad) is None
    two_left = position("3H JK")
    (other,) = {(Discard(card),) for card in two_left.held[0]} - {plan("easy", two_left.view())}
    assert explained("easy", two_left, other) is None


@pytest.mark.parametrize(
    ("hands", "kinds"), [(12, 2), pytest.param(200, 6, marks=pytest.mark.long)]
)
def test_what_it_says_is_so(hands, kinds):
    reasons, decisions = set(), []

    def noting(view):
        decisions.append(Decision(len(view.board.log), view, plan("hard", view)))
        return decisions[-1].played

    for seed in range(hands):
        decisions.clear()
        totals = tuple(Random(seed).sample(range(1900), 2))
        other = partial(plan, "normal")
        play_hand(Match(Rules(), 4, seed % 4, totals), [noting, other, other, other], str(seed))
        if told := explain("hard", decisions):
            reasons.add(told.reason)
            _, view, played = [d for d in decisions if d.view.board.turn == told.turn][-1]
            after, held = view.after(*played), [seat.held for seat in view.board.seats]
            if told.oddity == "no_close":
                assert closing(view)
                assert not after.board.over
            elif told.oddity == "held_meld":
                assert not lacking(after.cards, told.cards)
            else:
                assert played[-1].spent == told.cards
            assert not lacking(after.cards, told.kept)
            assert told.count == {"threat": min(held[1:]), "partner": held[2]}.get(told.reason, 0)
    assert len(reasons) >= kinds


@each_language
def test_each_reason_has_words_of_its_own(language):
    told = (
        Explanation(0, 1, "wild", read_cards("JK"), reason, 2, read_cards("9H"))
        for reason in Reason.__args__
    )
    texts = {as_plain(explanation_text(one, translator_for(language))) for one in told}
    assert len(texts) == len(Reason.__args__)


@pytest.mark.parametrize("minded", long_after_first([False, True]))
def test_a_remark_is_for_its_partner_alone_and_only_between_hands(minded):
    for seed in range(20):
        match = Played(seed, 4 if minded else 2, "hard")
        for table in match:
            if minded and table.playing and 3 in table.present:
                match.table = table = act(table, actions.Leave(3, "blocked"))
            if table.hand is None and match.hands and match.hands[-1].explanations:
                for reader in (1, 2, WATCHER):
                    seat = table.seat_of(reader)
                    partners = [t.seat for t in match.hands[-1].explanations if t.seat - 2 == seat]
                    assert [r.seat for r in match.frame(reader).sheet.remarks] == partners
                assert all(not table.seats[t.seat].attended for t in match.hands[-1].explanations)
                assert any(match.frame(reader).sheet.remarks for reader in (1, 2))
                return
    pytest.fail("no computer had anything to explain")
