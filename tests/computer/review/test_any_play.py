"""What holds for the review of any hand, whoever played it."""

from functools import cache
from random import Random

from bot.computer.review import review, whole_hand
from bot.rhum import Hand, Rules, replay
from bot.rhum.cards import points
from bot.rhum.moves import Discard
from bot.rhum.search import worth
from bot.structs import replace
from tests.benchmarks.harness.playouts import dealt_afresh
from tests.support.games import RECORDS, random_hand
from tests.support.odd_players import played_out, player_named, reviewed_hands


@cache
def states(dealt, ended):
    found = [dealt]
    for played in ended.board.log:
        found.append(found[-1].play(played.move, lambda _, n: ended.reshuffles[n - 1]))
    return found


@cache
def moments():
    """Each with the hand as it stood then, and as it ended."""
    return [
        (moment, positions[moment.index], ended)
        for dealt, ended, reviews in reviewed_hands()
        for positions in [states(dealt, ended)]
        for one in reviews
        for moment in one.moments
    ]


def test_the_hands_are_of_every_sort():
    hands = [ended for _, ended, _ in reviewed_hands()]
    assert {len(hand.held) for hand in hands} == {2, 3, 4}
    assert any(hand.reshuffles for hand in hands)
    assert any(hand.sheet().closer is None for hand in hands)
    assert max(len(moment.view.cards) for moment, _, _ in moments()) >= 40
    assert {moment.kind for moment, _, _ in moments()} == {"pile", "laying", "close", "discard"}


def test_a_moment_is_a_place_in_the_record_and_its_better_move_is_legal():
    for moment, hand, ended in moments():
        assert (moment.view, moment.turn) == (hand.view(), hand.board.turn)
        log = ended.board.log[moment.index :][: len(moment.played)]
        assert tuple(played.move for played in log) == moment.played != moment.better
        after = moment.view.after(*moment.better)
        if hand.board.drawn:
            assert after.board.over or isinstance(moment.better[-1], Discard)
        assert moment.points > 0
        if moment.exact:
            assert after.board.over
            assert moment.points == worth(moment.better) - worth(moment.played)


def test_a_review_adds_up_and_never_praises_what_it_blames():
    for dealt, ended, reviews in reviewed_hands():
        for one in reviews:
            shown = sum(moment.points for moment in one.moments)
            assert len(one.moments) <= min(3, one.mistakes)
            assert one.lost >= shown + one.mistakes - len(one.moments)
            assert all(moment.lesson in moment.reasons for moment in one.moments)
            assert one.deal.cards == dealt.held[one.seat]
            if best := one.best:
                assert best.view == states(dealt, ended)[best.index].view(one.seat)
                assert ended.board.log[best.index].move == best.played[0]
                assert best.view.allows(best.instead)
                assert best.instead or best.points == worth(best.played)
                blamed = [(moment.turn, moment.view.board.drawn) for moment in one.moments]
                assert (best.turn, best.view.board.drawn) not in blamed


def verdicts_that_change():
    """Each decision is reviewed in two hands: as it was, and with the unseen cards elsewhere."""
    rng, changed, blamed = Random(0), 0, 0
    players = [player_named("easy")] * 4
    for dealt, ended, _ in reviewed_hands()[:4]:
        for seat in range(len(dealt.held)):
            for at, view, played in list(whole_hand.decisions(dealt, ended, seat))[:6]:
                real, found = states(dealt, ended)[at], []
                for hand in (real, dealt_afresh(view, rng)):
                    assert hand.view() == view
                    # The review begins at this decision, so the moves before it need no pack.
                    hand = replace(hand, board=replace(hand.board, log=()), reshuffles=())
                    end = played_out(hand, players, at, played)
                    later = range(view.board.turn + 1, end.board.turn + 1)
                    first = review(hand, end, seat, later).moments[:1]
                    same = (m for m in first if m.view.board.drawn == view.board.drawn)
                    found.append([replace(m, outcome=None) for m in same])
                changed, blamed = changed + (found[0] != found[1]), blamed + bool(found[0])
    assert blamed > 5
    return changed


def test_dealing_the_unseen_cards_differently_changes_no_verdict():
    assert verdicts_that_change() == 0


def test_a_review_that_peeks_is_caught(monkeypatch):
    honest_view, honest_verdict, seen = Hand.view, whole_hand.mistake_in, []

    def spied_view(hand, seat=None):
        seen[:] = [hand]
        return honest_view(hand, seat)

    def cheat(decision, evaluator):
        mistake = honest_verdict(decision, evaluator)
        return mistake and replace(mistake, points=mistake.points + points(seen[0].stock[:2]))

    monkeypatch.setattr(Hand, "view", spied_view)
    monkeypatch.setattr(whole_hand, "mistake_in", cheat)
    assert verdicts_that_change()


def test_hard_has_nothing_to_improve_even_near_the_target():
    for seed in range(6):
        dealt = random_hand(seed, Rules(target=500), 3 + seed % 2, 80 * seed)
        ended = played_out(dealt, [player_named("hard")] * 4, seed)
        assert {review(dealt, ended, seat).lost for seat in range(len(dealt.held))} == {0}


def every_mistake(dealt, ended, seat):
    """Counting those that miss the same chance."""
    every = whole_hand.decisions(dealt, ended, seat)
    return sum(bool(whole_hand.mistake_in(one, whole_hand.Evaluator(one.view))) for one in every)


def test_skipped_turns_are_neither_blamed_nor_praised():
    dealt, ended, one = next(
        (dealt, ended, one)
        for dealt, ended, reviews in reviewed_hands()
        for one in reviews
        if one.best and 0 < len(one.moments) == every_mistake(dealt, ended, one.seat)
    )
    assert review(dealt, ended, one.seat) == one
    skip = {one.best.turn, one.moments[0].turn}
    less = review(dealt, ended, one.seat, skip)
    assert less.moments == tuple(moment for moment in one.moments if moment.turn not in skip)
    assert less.turns == one.turns - len(skip)
    assert not less.best or less.best.turn not in skip


def test_a_seat_that_had_no_turn_is_told_only_of_its_deal():
    ((dealt, ended),) = replay((RECORDS / "close-in-hand.json").read_bytes()).finished
    played = {move.seat for move in ended.board.log}
    one = review(dealt, ended, min(set(range(len(dealt.held))) - played))
    assert (one.turns, one.lost, one.moments, one.best) == (0, 0, (), None)


def test_a_chance_still_counts_if_the_seat_also_missed_it_outside_the_skipped_turns():
    dealt = random_hand(99)
    ended = played_out(dealt, [player_named("never-melder", seat) for seat in range(4)], 0)
    (costliest,) = review(dealt, ended, 3).moments
    less = review(dealt, ended, 3, {costliest.turn})
    assert costliest.turn not in [moment.turn for moment in less.moments]
    assert 0 < max(moment.points for moment in less.moments) <= costliest.points
