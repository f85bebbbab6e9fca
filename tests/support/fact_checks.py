"""A check of each fact that a review can tell, as a player would read its sentence.

They ask the rules and the real hand, and use none of the review's or the computers' means.
"""

from functools import cache
from itertools import combinations

from bot.computer.review import facts
from bot.rhum.cards import is_red_three, is_wild, lacking, points, without
from bot.rhum.melds import additions, arrangements
from bot.rhum.moves import Discard, Draw, Take
from bot.rhum.search import best_take
from bot.rhum.view import View

CHECKS = {}


class Case:
    """A mistake, with the hand as it was dealt, as it stood then, and as it ended."""

    def __init__(self, mistake, dealt, hand, ended):
        self.mistake, self.dealt, self.hand, self.ended = mistake, dealt, hand, ended
        self.view, self.played, self.better = mistake.view, mistake.played, mistake.better
        self.board, self.rules = hand.board, hand.board.rules
        self.ours, self.theirs = self.view.after(*self.played), self.view.after(*self.better)
        self.following = (self.view.seat + 1) % len(hand.held)
        self.others = [seat for seat in range(len(hand.held)) if seat != self.view.seat]
        self.rivals = [seat for seat in self.others if self.board.side_of(seat) != self.view.side]
        self.rivals_held = sum(len(hand.held[seat]) for seat in self.rivals)
        self.unseen = without(
            sum((hand.held[seat] for seat in self.others), hand.stock),
            sum((self.board.seats[seat].known for seat in self.others), (self.board.shown,)),
        )

    def is_true(self, fact):
        return bool(CHECKS[type(fact)](self, fact))


def checks(kind):
    return lambda check: CHECKS.setdefault(kind, check)


def laid(moves):
    return tuple(card for move in moves if not isinstance(move, Discard) for card in move.spent)


@cache
def _thirds(card, other, rules):
    """The cards that make a meld of these two."""
    return {third for third in set(rules.pack) if arrangements((card, other, third), rules)}


def _has_room(view, card):
    melds = view.board.melds_of(view.side)
    return any(list(additions(meld, n, (card,), view.rules)) for n, meld in melds)


def _turns_left(view):
    """The most turns that can follow this one, since each uses a card and needs two."""
    board = view.board
    under = board.pile[:-1] if view.rules.empty_stock == "reshuffle" else ()
    return 0 if board.over else max(0, board.stock + len(under) - 1)


def _was_picked_up(case, cards):
    seat, dealt = case.following, case.dealt.board
    piles = sum((past.pile for past in case.board.log if past.seat == seat), ())
    in_sight = (*piles, *dealt.seats[seat].known, dealt.shown)
    return not lacking(case.hand.held[seat], cards) and not lacking(in_sight, cards)


def _is_offered(case, fact):
    """The next player will find this pile, and holds the cards that they are said to."""
    there = (fact.seat, fact.pile) == (case.following, case.ours.board.pile)
    stays = not case.ours.board.over and len(case.hand.stock) >= 2
    return there and stays and _was_picked_up(case, fact.picked)


def _can_take(case, cards):
    return best_take(View(case.following, tuple(sorted(cards)), case.ours.board))


@checks(facts.Opening)
def _opening(case, fact):
    opens = case.theirs.me.opened and not case.ours.me.opened
    return opens and points(laid(case.better)) >= fact.need == case.view.me.needs > 0


@checks(facts.Prizes)
def _prizes(case, fact):
    prizes = tuple(card for card in case.board.pile if is_wild(card) or is_red_three(card))
    return fact.cards == prizes != () and isinstance(case.better[0], Take)


@checks(facts.Completed)
def _completed(case, fact):
    held = fact.card == case.board.pile[-1] and not lacking(case.view.cards, fact.company)
    melded = arrangements((fact.card, *fact.company), case.rules)
    return held and melded and isinstance(case.better[0], Take)


@checks(facts.PilePassed)
def _pile_passed(case, fact):
    take = isinstance(case.better[0], Take)
    return fact.pile == case.board.pile and case.played == (Draw(),) and take


@checks(facts.PileTaken)
def _pile_taken(case, fact):
    one_less = case.ours.board.stock == case.theirs.board.stock + 1
    return fact.pile == case.ours.board.log[-1].pile and one_less


@checks(facts.Unlaid)
def _unlaid(case, fact):
    left = case.ours.cards + tuple(move.card for move in case.played if isinstance(move, Discard))
    more = without(laid(case.better), laid(case.played))
    return fact.cards and not lacking(left, fact.cards) and not lacking(more, fact.cards)


@checks(facts.Spent)
def _spent(case, fact):
    if not fact.cards or lacking(laid(case.played), fact.cards):
        return False
    if not all(map(is_wild, fact.cards)):
        return False
    ours, theirs = (sum(map(is_wild, view.cards)) for view in (case.ours, case.theirs))
    kept = not lacking(case.theirs.cards, fact.cards) and theirs - ours >= len(fact.cards)
    return kept and _turns_left(case.theirs) >= len(case.hand.held)


@checks(facts.FewLeft)
def _few_left(case, fact):
    again = _turns_left(case.ours) >= len(case.hand.held)
    return again and len(case.ours.cards) == fact.held < len(case.theirs.cards)


@checks(facts.NoRoom)
def _no_room(case, fact):
    room = _has_room(case.theirs, fact.card) and not _has_room(case.ours, fact.card)
    in_time = _turns_left(case.theirs) >= (2 if len(case.hand.held) == 4 else 3)
    return room and in_time and is_red_three(fact.card) and fact.card in case.unseen


@checks(facts.CouldClose)
def _could_close(case, fact):
    hand = case.hand
    for move in case.better:
        hand = hand.play(move, None)
    closed = hand.board.over and hand.sheet().closer == case.view.seat
    told = (fact.bonus, fact.rivals_held) == (hand.sheet().bonus, case.rivals_held)
    return closed and told and case.ours.cards


@checks(facts.ClosedEarly)
def _closed_early(case, fact):
    partner = [len(case.hand.held[seat]) for seat in case.others if seat not in case.rivals]
    return partner == [fact.partner_held] and not case.ours.cards and case.theirs.cards


@checks(facts.Threat)
def _threat(case, fact):
    kept = fact.kept and not lacking(case.ours.cards, fact.kept)
    return kept and fact.seat in case.rivals and len(case.hand.held[fact.seat]) == fact.held


@checks(facts.Thrown)
def _thrown(case, fact):
    prize = is_wild(fact.card) or is_red_three(fact.card)
    return prize and case.played[-1] == Discard(fact.card) != case.better[-1]


@checks(facts.Fed)
def _fed(case, fact):
    return _is_offered(case, fact) and _can_take(case, fact.picked)


@checks(facts.Risked)
def _risked(case, fact):
    """Some hand that the next player might hold, for all that the seat knew, takes the pile."""
    standing, top = case.board.seats[fact.seat], fact.pile[-1]
    hidden, in_sight = standing.held - len(standing.known), standing.known + fact.pile[:-1]
    richest = sorted(case.unseen, key=lambda card: (points([card]), card), reverse=True)
    pairs = (
        lacking(in_sight, (other, third))
        for other in sorted({*case.unseen, *in_sight})
        for third in sorted(_thirds(top, other, case.rules))
    )
    hands = (
        standing.known
        + (wanted + without(richest if standing.still_needs else (), wanted))[:hidden]
        for wanted in pairs
        if len(wanted) <= hidden and not lacking(case.unseen, wanted)
    )
    linked = all(_thirds(top, card, case.rules) for card in fact.picked)
    return _is_offered(case, fact) and linked and any(_can_take(case, hand) for hand in hands)


@checks(facts.Parted)
def _parted(case, fact):
    held = case.played[-1] == Discard(fact.card) and not lacking(case.ours.cards, fact.company)
    return held and arrangements((fact.card, *fact.company), case.rules)


@checks(facts.OneShort)
def _one_short(case, fact):
    pairs = combinations(without(case.view.cards, (fact.card,)), 2)
    whole = any(third in _thirds(fact.card, other, case.rules) for other, third in pairs)
    held = case.played[-1] == Discard(fact.card) and fact.other in case.ours.cards
    return held and not whole and _thirds(fact.card, fact.other, case.rules) & set(case.unseen)


@checks(facts.TakenBy)
def _taken_by(case, fact):
    later = case.ended.board.log[case.mistake.index + len(case.played) :]
    take = next(past for past in later if isinstance(past.move, Take))
    soon = 0 < take.turn - case.mistake.turn < len(case.hand.held)
    return (
        soon and fact.seat in case.rivals and (take.seat, len(take.pile)) == (fact.seat, fact.size)
    )


@checks(facts.Caught)
def _caught(case, fact):
    ended, seat = case.ended, case.view.seat
    again = any(past.seat == seat and past.turn > case.mistake.turn for past in ended.board.log)
    how = len(ended.stock) < 2 if fact.closer is None else not ended.held[fact.closer]
    told = (fact.closer, fact.worth) == (ended.sheet().closer, points(ended.held[seat]))
    return told and how and not again
