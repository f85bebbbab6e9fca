"""Why one move was better than another, from what the seat could see."""

from collections.abc import Iterator

from bot.computer.card_counts import ONE, REDS, distinct
from bot.computer.card_reading import Reading
from bot.computer.growth import melding_under, plain
from bot.computer.layings import Layings
from bot.computer.review import facts
from bot.computer.review.facts import Reason
from bot.computer.review.scales import discard_of, laying_of
from bot.rhum.cards import Card, Cards, is_red_three, is_wild, points, rank_of, without
from bot.rhum.melds import naturals_of
from bot.rhum.moves import Discard, Draw, Moves, Take
from bot.rhum.rules import CLOSE_BONUS, CLOSE_IN_HAND_BONUS, Rules
from bot.rhum.view import View
from bot.structs import replace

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
    spent = _laid_only_by(played, better)
    if spent := spent if isinstance(better[0], Take) else tuple(filter(is_wild, spent)):
        yield facts.Spent(spent)


def _ending(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    ours, theirs = view.after(*played), view.after(*better)
    if ours.board.over != theirs.board.over:
        yield from _closing(view, closed=ours.board.over)
    card, other = discard_of(played), discard_of(better)
    differ = plain(played[-1].spent) != plain(better[-1].spent) or other is None
    if card is not None and differ and (is_wild(card) or is_red_three(card)):
        yield facts.Thrown(card)
    unlaid, spent = _laid_only_by(better, played), _laid_only_by(played, better)
    if points(unlaid) > points(spent):
        yield facts.Unlaid(unlaid)
    elif spent and not theirs.board.over:
        yield facts.Spent(spent)
    if ours.board.over or theirs.board.over:
        return
    if len(ours.cards) <= min(_FEW_CARDS, len(theirs.cards) - 2):
        yield facts.FewLeft(len(ours.cards))
    reading = Reading(view)
    if red := distinct(reading.unseen_tally & REDS & _fits(theirs) & ~_fits(ours)):
        yield facts.NoRoom(red[0])
    if differ and card is not None and other is not None:
        yield from _offered(ours, theirs, reading)
        if not is_wild(card):
            yield from _kept(ours, theirs)
    held, seat = min((view.board.seats[seat].held, seat) for seat in _rivals(view))
    if held <= _FEW_CARDS and points(ours.cards) > points(theirs.cards):
        yield facts.Threat(seat, held)


def _closing(view: View, closed: bool) -> Iterator[Reason]:
    board = view.board
    held = sum(board.seats[seat].held for seat in _rivals(view))
    if closed:
        partner = board.seats[(view.seat + 2) % 4].held if len(board.seats) == 4 else None
        yield facts.ClosedEarly(board.stock, held, partner)
    else:
        in_hand = view.me.opened_on in (None, board.turn)
        yield facts.CouldClose(CLOSE_IN_HAND_BONUS if in_hand else CLOSE_BONUS, held)
    totals = [total + board.laid_by(side) for side, total in enumerate(board.totals)]
    if max(totals) >= view.rules.target - _NEAR_THE_TARGET:
        yield facts.Race(totals.pop(view.side), max(totals), view.rules.target)


def _offered(ours: View, theirs: View, reading: Reading) -> Iterator[Reason]:
    """What the discard offered the next player. Each view is after its move."""
    board, seat = ours.board, reading.next.seat
    if board.stock < 2:
        return  # the pile is about to be shuffled away, or the hand to end
    card, other = board.pile[-1], theirs.board.pile[-1]
    picked = _sure_take(ours, seat)
    if picked is not None:
        if _sure_take(theirs, seat) is None:
            yield facts.Fed(seat, board.pile, picked)
    elif _danger(card, reading) > _danger(other, reading) + _RISKIER:
        yield facts.Risked(seat, board.pile, _company(card, board.seats[seat].known, ours.rules))
        thrown = (p.move for p in board.log if p.seat == seat and isinstance(p.move, Discard))
        if rank_of(other) in (rank_of(move.spent[0]) for move in thrown):
            yield facts.Unwanted(seat, other)
    baited = [reading.unseen & REDS & _goes_with(one, ours.rules) for one in (card, other)]
    if baited[0] and not baited[1]:
        yield facts.Bait(card, baited[0].bit_count())


def _kept(ours: View, theirs: View) -> Iterator[Reason]:
    card, other = ours.board.pile[-1], theirs.board.pile[-1]
    company = _company(card, ours.cards, ours.rules)
    others = _company(other, theirs.cards, ours.rules)
    if len(company) > len(others):
        yield facts.Parted(card, company)
        if not (others or is_wild(other) or ONE[other] & _fits(theirs)):
            yield facts.Loose(other)


def _sure_take(left: View, seat: int) -> Cards | None:
    """The fewest of a seat's known cards with which it can take the pile, if any will do."""
    board = replace(left.board, to_play=seat, drawn=False)
    layings = Layings(View(seat, tuple(sorted(board.seats[seat].known)), board))
    takes = (layings.moves(take, None)[0] for take in layings.takes())
    return min((without(take.spent, board.pile) for take in takes), key=len, default=None)


def _danger(card: Card, reading: Reading) -> float:
    return reading.danger(plain((card,))[0]).overall


def _goes_with(card: Card, rules: Rules) -> int:
    """A mask of the naturals that could share a meld of three with this one."""
    _, near, rank, _, _ = melding_under(rules).links(ONE[card])
    twin = 0 if rules.set_may_repeat_suit(adding=False) else 3 * ONE[card]
    return (near | rank) & ~twin


def _company(card: Card, cards: Cards, rules: Rules) -> Cards:
    company = _goes_with(card, rules)
    return tuple(sorted(other for other in naturals_of(cards) if ONE[other] & company))


def _fits(view: View) -> int:
    growth, fits = melding_under(view.rules).growth, 0
    for _, meld in view.board.melds_of(view.side):
        fits |= growth(plain(meld.cards)).fits
    return fits


def _laid_only_by(moves: Moves, others: Moves) -> Cards:
    """One wild is as good as another."""
    laid, also = ([card for move in laying_of(m) for card in move.spent] for m in (moves, others))
    only = without(laid, also)
    spare = max(0, sum(map(is_wild, laid)) - sum(map(is_wild, also)))
    return (*sorted(naturals_of(only)), *tuple(filter(is_wild, only))[:spare])


def _rivals(view: View) -> list[int]:
    board = view.board
    return [seat for seat in range(len(board.seats)) if board.side_of(seat) != view.side]
