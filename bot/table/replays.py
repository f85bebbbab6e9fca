"""A finished hand played over: from its record for a review, or afresh as a rerun or a retry."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from bot.computer.explanations import Explanation, explain
from bot.computer.review import Review
from bot.computer.review.decisions import Decision, decisions
from bot.rhum.faults import IllegalMove
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.moves import read_cards
from bot.rhum.record import HandRecord
from bot.structs import replace
from bot.table import hands, lobby
from bot.table.feedback import Refused, Say
from bot.table.people import Key, Options
from bot.table.state import FinishedHand, Pack, Rerun, Result, Retry, Table
from bot.table.step import Step


class ToReview(Struct, frozen=True):
    """One person's part in a hand."""

    dealt: Hand
    ended: Hand
    seat: int
    not_theirs: frozenset[int]  # turns that a computer played, or whoever sat there before
    late: bool  # they sat down after the deal


def match_before(table: Table, number: int, hand: FinishedHand) -> Match:
    """The match with the dealer and the totals from which a hand was dealt."""
    match = table.the_match()
    gains = zip(hand.totals, match.hands[number - 1], strict=True)
    totals = tuple(total - gain for total, gain in gains)
    return Match(
        match.rules, match.players, (table.first_dealer + number - 1) % match.players, totals
    )


def states_of(table: Table, number: int, hand: FinishedHand) -> list[Hand]:
    """A hand as it was dealt, and after each move. Empty if its record is damaged."""
    try:
        states = list(_replay(hand.record, match_before(table, number, hand)))
    except (IllegalMove, ValueError, LookupError):
        return []
    return states if states[-1].board.over else []


@lru_cache(maxsize=4)  # a hand's sheet is drawn for each of its chats in turn
def _replay(record: HandRecord, before: Match) -> tuple[Hand, ...]:
    return tuple(record.states(before))


def seat_in(hand: FinishedHand, person: Key) -> int:
    if person not in hand.credited:
        raise Refused(Say.NOT_YOUR_HAND)
    return hand.credited.index(person)


def to_review(table: Table, number: int, hand: FinishedHand, person: Key) -> ToReview:
    seat = seat_in(hand, person)
    if not (states := states_of(table, number, hand)):
        raise Refused(Say.NO_RECORD)
    turns, sat_on = range(states[-1].board.turn + 1), hand.sat_on[seat] if hand.sat_on else 0
    # If someone else sat there last, this person's turns are those before the handover.
    others = turns[:sat_on] if hand.who[seat] == person else turns[sat_on:]
    late = hand.who[seat] == person and sat_on > 0
    return ToReview(states[0], states[-1], seat, frozenset((*hand.computers_turns, *others)), late)


def explanations(table: Table, number: int, hand: FinishedHand) -> tuple[Explanation, ...]:
    """What each computer that partnered a person has to tell them. It takes some milliseconds."""
    who = hand.who
    partnered = (seat for seat in range(4) if len(who) == 4 and who[(seat + 2) % 4] > 0)
    seats = [seat for seat in partnered if who[seat] < 0 or hand.computers_turns]
    if not seats or not (states := states_of(table, number, hand)):
        return ()

    def by_computer(seat: int) -> Iterator[Decision]:
        sat_on = hand.sat_on[seat] if hand.sat_on else 0  # before that, its level is not known
        for decision in decisions(states[0], states[-1], seat):
            turn = decision.view.board.turn
            if who[seat] < 0 or (turn in hand.computers_turns and turn >= sat_on):
                yield decision

    return tuple(filter(None, (explain(table.seats[s].level, by_computer(s)) for s in seats)))


def begin_rerun(step: Step, old: Table, number: int, hand: FinishedHand) -> None:
    """Deal a finished hand again: the same pack, seat and totals, against computers."""
    record = hand.record
    _seat_again(step, old, number, hand, step.table.options.ideas)
    if old.rerun:  # however often a deal is played again, it is compared with the first time
        step.set(rerun=replace(old.rerun, now=None))
    step.set(pack=Pack(read_cards(record.deck), record.salt or "rerun"))
    hands.cut(step, record.cut)


def begin_retry(
    step: Step, old: Table, number: int, hand: FinishedHand, review: Review, page: int
) -> None:
    """Put a player back at a moment of their review, with no Ideas to give the move away."""
    if not 0 < page <= len(review.moments):
        raise Refused(Say.OUT_OF_DATE)
    moment = review.moments[page - 1]
    rerun, states = _seat_again(step, old, number, hand, ideas=False)
    retry = Retry(page, moment.played, moment.better)
    step.set(rerun=replace(rerun, retry=retry), phase="play", hand=states[moment.index])
    step.set(dealer_draw=())
    hands.begin_turn(step)


def _seat_again(
    step: Step, old: Table, number: int, hand: FinishedHand, ideas: bool
) -> tuple[Rerun, list[Hand]]:
    person = step.table.home
    seat = seat_in(hand, person)
    if not (states := states_of(old, number, hand)):
        raise Refused(Say.NO_RECORD)
    rerun = Rerun(old.id, number, Result.of(hand.sheet, seat))
    options = Options(old.options.rules, clock=0, ideas=ideas)
    table = replace(step.table, rerun=rerun, options=options)
    for index, other in enumerate(old.seats):
        table = lobby.seated(table, person if index == seat else None, other.level)
    match = match_before(old, number, hand)
    step.table = replace(lobby.begun(table, match.dealer), match=match)
    return rerun, states
