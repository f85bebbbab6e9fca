"""What holds for the review of any hand, whoever played it."""

from collections import Counter
from functools import cache
from random import Random
from typing import get_args

from bot.computer.review import facts, review, whole_hand
from bot.rhum import Hand, Rules, replay
from bot.rhum.cards import is_red_three, is_wild, lacking, points, rank_of, without
from bot.rhum.melds import additions, arrangements
from bot.rhum.moves import Discard, Draw, Take
from bot.rhum.search import best_take, worth
from bot.rhum.view import View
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
    assert {len(hand.held) for hand in hands} == {3, 4}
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
            assert len(one.moments) == min(3, one.mistakes)
            assert one.lost == shown if one.mistakes <= 3 else one.lost > shown
            assert one.deal.cards == dealt.held[one.seat]
            if best := one.best:
                assert best.view == states(dealt, ended)[best.index].view(one.seat)
                assert ended.board.log[best.index].move == best.played[0]
                assert best.view.allows(best.instead)
                assert best.instead or best.points == worth(best.played)
                blamed = [(moment.turn, moment.view.board.drawn) for moment in one.moments]
                assert (best.turn, best.view.board.drawn) not in blamed


def laid(moves):
    return [card for move in moves if not isinstance(move, Discard) for card in move.spent]


def go_together(card, other, rules):
    """Whether any third card makes a meld of them."""
    return any(arrangements((card, other, third), rules) for third in set(rules.pack))


def is_true(fact, moment, hand):
    """By the rules and the real hand, with none of the review's own means."""
    view, board, rules = moment.view, hand.board, hand.board.rules
    ours, theirs = view.after(*moment.played), view.after(*moment.better)
    rivals = [seat for seat in range(len(hand.held)) if board.side_of(seat) != view.side]
    rivals_held = sum(len(hand.held[seat]) for seat in rivals)
    following = (view.seat + 1) % len(hand.held)
    others = [seat for seat in range(len(hand.held)) if seat != view.seat]
    unseen = without(
        sum((hand.held[seat] for seat in others), hand.stock),
        sum((board.seats[seat].known for seat in others), (board.shown,)),
    )

    def was_picked_up(cards):
        piles = sum((p.pile for p in board.log if p.seat == following), ())
        at_the_cut = [card for card in cards if is_wild(card) or is_red_three(card)]
        return not lacking(hand.held[following], cards) and not lacking(
            (*piles, *at_the_cut), cards
        )

    def has_room(after, card):
        melds = after.board.melds_of(view.side)
        return any(list(additions(meld, n, (card,), rules)) for n, meld in melds)

    match fact:
        case facts.PilePassed(pile):
            return pile == board.pile and moment.played == (Draw(),) and best_take(view)
        case facts.PileTaken(pile):
            return pile == board.pile and not ours.board.pile and moment.better == (Draw(),)
        case facts.Unlaid(cards):
            return cards and not lacking(without(laid(moment.better), laid(moment.played)), cards)
        case facts.Spent(cards):
            return cards and not lacking(without(laid(moment.played), laid(moment.better)), cards)
        case facts.FewLeft(held):
            return len(ours.cards) == held < len(theirs.cards)
        case facts.NoRoom(card):
            room = has_room(theirs, card) and not has_room(ours, card)
            return room and is_red_three(card) and card in unseen
        case facts.CouldClose(bonus, held):
            for move in moment.better:
                hand = hand.play(move, None)
            return not ours.board.over and (bonus, held) == (hand.sheet().bonus, rivals_held)
        case facts.ClosedEarly(stock, held, partner):
            partners = [len(hand.held[seat]) for seat in others if seat not in rivals] or [None]
            counts = (len(hand.stock), rivals_held, *partners)
            return ours.board.over and not theirs.board.over and (stock, held, partner) == counts
        case facts.Race(own, best, target):
            totals = list(board.totals)
            for meld in board.melds:
                totals[meld.side] += points(meld.cards)
            return (own, best, target) == (totals.pop(view.side), max(totals), rules.target)
        case facts.Threat(seat, held):
            return seat in rivals and len(hand.held[seat]) == held
        case facts.Thrown(card):
            return moment.played[-1] == Discard(card) and (is_wild(card) or is_red_three(card))
        case facts.Fed(seat, pile, picked):
            can = best_take(View(seat, picked, ours.board))
            return (seat, pile) == (following, ours.board.pile) and was_picked_up(picked) and can
        case facts.Risked(seat, pile, picked):
            linked = all(go_together(pile[-1], card, rules) for card in picked)
            return (seat, pile) == (following, ours.board.pile) and was_picked_up(picked) and linked
        case facts.Bait(card, count):
            reds = [red for red in unseen if is_red_three(red) and go_together(card, red, rules)]
            return moment.played[-1] == Discard(card) and len(reds) == count > 0
        case facts.Unwanted(seat, card):
            thrown = [p.move for p in board.log if p.seat == seat and isinstance(p.move, Discard)]
            ranks = [rank_of(move.card) for move in thrown]
            return moment.better[-1] == Discard(card) and rank_of(card) in ranks
        case facts.Parted(card, company):
            linked = company and all(go_together(card, other, rules) for other in company)
            return (
                moment.played[-1] == Discard(card) and linked and not lacking(ours.cards, company)
            )
        case facts.Loose(card):
            kept = (other for other in theirs.cards if not is_wild(other))
            linked = has_room(theirs, card) or any(go_together(card, c, rules) for c in kept)
            return moment.better[-1] == Discard(card) and not linked


def test_every_reason_is_true_of_the_record():
    given = Counter()
    for moment, hand, _ in moments():
        for reason in moment.reasons:
            assert is_true(reason, moment, hand), (reason, moment)
            given[type(reason)] += 1
    assert len(given) >= len(get_args(facts.Reason)) - 3


def test_every_sequel_is_what_happened():
    told = set()
    for moment, hand, ended in moments():
        told.add(type(moment.sequel))
        seat = moment.view.seat
        later = [p for p in ended.board.log if 0 < p.turn - moment.turn < len(hand.held)]
        match moment.sequel:
            case facts.TakenBy(taker, size):
                take = next(p for p in later if isinstance(p.move, Take))
                assert (take.seat, len(take.pile)) == (taker, size)
            case facts.Caught(closer, left):
                assert not [p for p in ended.board.log if p.seat == seat and p.turn > moment.turn]
                assert (closer, left) == (ended.sheet().closer, points(ended.held[seat]))
    assert told == {facts.TakenBy, facts.Caught, type(None)}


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
                    found.append([replace(m, sequel=None) for m in same])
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

    def cheat(decision, scales):
        mistake = honest_verdict(decision, scales)
        return mistake and replace(mistake, points=mistake.points + points(seen[0].stock[:2]))

    monkeypatch.setattr(Hand, "view", spied_view)
    monkeypatch.setattr(whole_hand, "mistake_in", cheat)
    assert verdicts_that_change()


def test_hard_has_nothing_to_improve_even_near_the_target():
    for seed in range(6):
        dealt = random_hand(seed, Rules(target=500), 3 + seed % 2, 80 * seed)
        ended = played_out(dealt, [player_named("hard")] * 4, seed)
        assert {review(dealt, ended, seat).lost for seat in range(len(dealt.held))} == {0}


def test_skipped_turns_are_neither_blamed_nor_praised():
    dealt, ended, one = next(
        (dealt, ended, one)
        for dealt, ended, reviews in reviewed_hands()
        for one in reviews
        if one.best and 0 < one.mistakes <= 3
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
