"""Why one move was better than another, from what the seat could see."""

from collections.abc import Iterator

from bot.computer.card_counts import ONE, REDS, distinct, holds
from bot.computer.card_reading import Reading
from bot.computer.growth import plain
from bot.computer.review import facts
from bot.computer.review.company import company_of, fits, goes_with, is_loose, meld_with, pairs_for
from bot.computer.review.facts import Reason
from bot.computer.review.next_take import may_take, sure_take
from bot.computer.review.scales import discard_of, laid_in
from bot.rhum.cards import Card, Cards, is_red_three, is_wild, points, rank_of, without
from bot.rhum.melds import naturals_of
from bot.rhum.moves import Discard, Draw, Moves
from bot.rhum.rules import CLOSE_BONUS, CLOSE_IN_HAND_BONUS
from bot.rhum.view import View

MOST = 3
_PLAINEST = (facts.Thrown, facts.Fed)
_FEW_CARDS = 4  # so few that a close is near, and a take unlikely
_NEAR_THE_TARGET = 150
_RISKIER = 0.1  # the least difference worth telling in the chance of a take


def reasons(view: View, played: Moves, better: Moves) -> tuple[Reason, ...]:
    found = (_ending if view.board.drawn else _beginning)(view, played, better)
    return tuple(sorted(found, key=lambda reason: not isinstance(reason, _PLAINEST)))[:MOST]


def _beginning(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    if isinstance(played[0], Draw):
        yield facts.PilePassed(view.board.pile)
        return
    if isinstance(better[0], Draw):
        yield facts.PileTaken(view.board.pile)
    if unlaid := tuple(filter(is_red_three, _laid_only_by(better, played))):
        yield facts.Unlaid(unlaid)
    yield from _spent(view, played, better)


def _ending(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    ours, theirs = view.after(*played), view.after(*better)
    if ours.board.over != theirs.board.over:
        yield from _closing(view, ours, theirs)
    card, other = discard_of(played), discard_of(better)
    differ = plain(played[-1].spent) != plain(better[-1].spent) or other is None
    if card is not None and differ and (is_wild(card) or is_red_three(card)):
        yield facts.Thrown(card)
    unlaid, spent = _laid_only_by(better, played), _laid_only_by(played, better)
    if points(unlaid) > points(spent):
        yield facts.Unlaid(unlaid)
    elif not theirs.board.over:
        yield from _spent(view, played, better)
    if ours.board.over or theirs.board.over:
        return
    if len(ours.cards) <= min(_FEW_CARDS, len(theirs.cards) - 2) and _may_play_again(ours):
        yield facts.FewLeft(len(ours.cards))
    reading = Reading(view)
    red = distinct(reading.unseen_tally & REDS & fits(theirs) & ~fits(ours))
    if red and _may_play_again(theirs, or_partner=True):
        yield facts.NoRoom(red[0])
    if differ and card is not None and other is not None:
        yield from _offered(ours, theirs, reading)
        if not is_wild(card):
            yield from _kept(view, ours, theirs, reading)
    held, seat = min((view.board.seats[seat].held, seat) for seat in _rivals(view))
    if held <= _FEW_CARDS and points(ours.cards) > points(theirs.cards):
        yield facts.Threat(seat, held)


def _spent(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    spent = _laid_only_by(played, better)
    # With its twin in the better move, a card would not seem to be left out of it.
    alone = tuple(card for card in spent if card not in laid_in(better))
    if naturals_of(alone) and not isinstance(better[0], Draw):
        yield facts.Spent(alone)
        return
    # A wild is saved only if it stays in the hand, and not if it is discarded or left on the pile.
    ours, theirs = view.after(*played), view.after(*better)
    more = max(0, sum(map(is_wild, theirs.cards)) - sum(map(is_wild, ours.cards)))
    saved = tuple(filter(is_wild, without(spent, without(spent, theirs.cards))))[:more]
    if saved and _may_play_again(theirs):
        yield facts.Spent(saved)


def _closing(view: View, ours: View, theirs: View) -> Iterator[Reason]:
    board = view.board
    held = sum(board.seats[seat].held for seat in _rivals(view))
    if not ours.board.over:
        in_hand = view.me.opened_on in (None, board.turn)
        yield facts.CouldClose(CLOSE_IN_HAND_BONUS if in_hand else CLOSE_BONUS, held)
    elif _to_draw(theirs) >= 2:
        partner = board.seats[(view.seat + 2) % 4].held if len(board.seats) == 4 else None
        yield facts.ClosedEarly(board.stock, held, partner)
    totals = [total + board.laid_by(side) for side, total in enumerate(board.totals)]
    if max(totals) >= view.rules.target - _NEAR_THE_TARGET:
        yield facts.Race(totals.pop(view.side), max(totals), view.rules.target)


def _offered(ours: View, theirs: View, reading: Reading) -> Iterator[Reason]:
    """What the discard offered the next player. Each view is after its move."""
    board, seat = ours.board, reading.next.seat
    if board.stock < 2:
        return  # the pile is about to be shuffled away, or the hand to end
    card, other = board.pile[-1], theirs.board.pile[-1]
    picked = sure_take(ours, seat)
    if picked is not None:
        if sure_take(theirs, seat) is None:
            yield facts.Fed(seat, board.pile, picked)
    elif _danger(card, reading) > _danger(other, reading) + _RISKIER and may_take(ours, reading):
        yield facts.Risked(seat, board.pile, company_of(card, board.seats[seat].known, ours.rules))
        thrown = (p.move for p in board.log if p.seat == seat and isinstance(p.move, Discard))
        if rank_of(other) in (rank_of(move.spent[0]) for move in thrown):
            yield facts.Unwanted(seat, other)
    if is_wild(card) or is_wild(other):
        return  # a wild goes with any red three
    baited = [reading.unseen & REDS & goes_with(one, ours.rules) for one in (card, other)]
    if baited[0] and not baited[1]:
        yield facts.Bait(card, baited[0].bit_count())


def _kept(view: View, ours: View, theirs: View, reading: Reading) -> Iterator[Reason]:
    """What each discard meant to the hand. `view` is the position that the player is shown."""
    card, other, rules = ours.board.pile[-1], theirs.board.pile[-1], view.rules
    company = company_of(card, ours.cards, rules)
    if len(company) <= len(company_of(other, theirs.cards, rules)):
        return
    if pair := meld_with(card, ours.cards, rules):
        # A twin that is kept makes the same meld, so nothing was given up.
        if card not in without(ours.cards, pair):
            yield facts.Parted(card, pair)
    elif not meld_with(card, without(view.cards, (card,)), rules):
        yield from _one_short(card, ours.cards, reading)
    if is_loose(other, view) and not ONE[other] & fits(theirs):
        yield facts.Loose(other)


def _one_short(card: Card, kept: Cards, reading: Reading) -> Iterator[Reason]:
    for pair in pairs_for(card, reading.view.rules):
        for held, wanted in (pair, pair[::-1]):
            still_needed = held == card or card not in kept
            to_be_had = holds(reading.unseen_tally, ONE[wanted])
            if held in naturals_of(kept) and still_needed and to_be_had:
                yield facts.OneShort(card, held)
                return


def _danger(card: Card, reading: Reading) -> float:
    return reading.danger(plain((card,))[0]).overall


def _to_draw(view: View) -> int:
    """The cards in the stock, with those that a reshuffle would put under it."""
    board = view.board
    return board.stock + (len(board.pile[:-1]) if view.rules.empty_stock == "reshuffle" else 0)


def _may_play_again(view: View, or_partner: bool = False) -> bool:
    """A turn begins only with two cards to draw, and each other player uses up one at least."""
    seats = len(view.board.seats)
    between = 1 if or_partner and seats == 4 else seats - 1
    return _to_draw(view) >= 2 + between


def _laid_only_by(moves: Moves, others: Moves) -> Cards:
    """One wild is as good as another."""
    laid, also = laid_in(moves), laid_in(others)
    only = without(laid, also)
    spare = max(0, sum(map(is_wild, laid)) - sum(map(is_wild, also)))
    return (*sorted(naturals_of(only)), *tuple(filter(is_wild, only))[:spare])


def _rivals(view: View) -> list[int]:
    board = view.board
    return [seat for seat in range(len(board.seats)) if board.side_of(seat) != view.side]
