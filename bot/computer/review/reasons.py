"""Why one move was better than another, from what the seat could see."""

from collections.abc import Iterator

from bot.computer.card_counts import NATURALS, ONE, REDS, distinct, holds, tally
from bot.computer.card_reading import Reading
from bot.computer.growth import melding_under, plain
from bot.computer.layings import Layings
from bot.computer.review import facts
from bot.computer.review.decisions import discard_of, laid_in
from bot.computer.review.facts import Reason
from bot.rhum.cards import (
    JOKER,
    POINTS,
    Card,
    Cards,
    is_red_three,
    is_wild,
    lacking,
    points,
    rank_of,
    without,
)
from bot.rhum.melds import naturals_of
from bot.rhum.moves import Discard, Draw, Moves
from bot.rhum.rules import CLOSE_BONUS, CLOSE_IN_HAND_BONUS, Rules
from bot.rhum.search import best_take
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
    # With its copy in the better move, a card would not seem to be left out of it.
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
    if max(totals) >= view.rules.target - _NEAR_THE_TARGET and view.rules.is_race:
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
    elif _danger(card, reading) > _danger(other, reading) + _RISKIER and _may_take(ours, reading):
        yield facts.Risked(seat, board.pile, _connected(card, board.seats[seat].known, ours.rules))
        thrown = (p.move for p in board.log if p.seat == seat and isinstance(p.move, Discard))
        if rank_of(other) in (rank_of(move.spent[0]) for move in thrown):
            yield facts.Unwanted(seat, other)
    if is_wild(card) or is_wild(other):
        return  # a wild goes with any red three
    baited = [reading.unseen & REDS & _links(one, ours.rules) for one in (card, other)]
    if baited[0] and not baited[1]:
        yield facts.Bait(card, baited[0].bit_count())


def _kept(view: View, ours: View, theirs: View, reading: Reading) -> Iterator[Reason]:
    """What each discard meant to the hand. `view` is the position that the player is shown."""
    card, other, rules = ours.board.pile[-1], theirs.board.pile[-1], view.rules
    company = _connected(card, ours.cards, rules)
    if len(company) <= len(_connected(other, theirs.cards, rules)):
        return
    if pair := _meld_with(card, ours.cards, rules):
        # A copy that is kept makes the same meld, so nothing was given up.
        if card not in without(ours.cards, pair):
            yield facts.Parted(card, pair)
    elif not _meld_with(card, without(view.cards, (card,)), rules):
        yield from _one_short(card, ours.cards, reading)
    if _is_loose(other, view) and not ONE[other] & fits(theirs):
        yield facts.Loose(other)


def _one_short(card: Card, kept: Cards, reading: Reading) -> Iterator[Reason]:
    for pair in _pairs_for(card, reading.view.rules):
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


def _links(card: Card, rules: Rules) -> int:
    """A mask of the naturals that could share a meld of three with this natural."""
    _, near, rank, _, _ = melding_under(rules).links(ONE[card])
    copy = 0 if rules.set_may_repeat_suit(adding=False) else 3 * ONE[card]
    return (near | rank) & ~copy


def _connected(card: Card, cards: Cards, rules: Rules) -> Cards:
    """The naturals among these cards that go with a card, each by itself."""
    company = 0 if is_wild(card) else _links(card, rules)
    return tuple(sorted(other for other in naturals_of(cards) if ONE[other] & company))


def _pairs_for(card: Card, rules: Rules) -> Iterator[Cards]:
    """Every two cards that make a meld with this one. A joker stands for any wild."""
    (card,) = plain((card,))
    return (without(trio, (card,)) for trio, _ in melding_under(rules).trios_with[card])


def _meld_with(card: Card, cards: Cards, rules: Rules) -> Cards:
    """Two of these cards that make a meld with it, naturals if possible; or none."""
    held = tally(cards)
    pairs = [pair for pair in _pairs_for(card, rules) if holds(held, tally(pair))]
    pair = min(pairs, key=lambda pair: JOKER in pair, default=())
    return tuple(next(filter(is_wild, cards)) if one == JOKER else one for one in pair)


def fits(view: View) -> int:
    """A mask of the naturals that the side's melds would take."""
    growth, fitting = melding_under(view.rules).growth, 0
    for _, meld in view.board.melds_of(view.side):
        fitting |= growth(plain(meld.cards)).fits
    return fitting


def _is_loose(card: Card, view: View) -> bool:
    """Whether a card goes with no other card of the hand, and with none of the side's melds.

    To a player a wild goes with anything, and a card with its copy whatever the house rules.
    """
    others = without(view.cards, (card,))
    if card in others or any(map(is_wild, view.cards)):
        return False
    return not (_connected(card, others, view.rules) or ONE[card] & fits(view))


def _sure_take(left: View, seat: int) -> Cards | None:
    """The fewest of a seat's known cards with which it can take the pile, if any will do.

    `left` is the view of the seat under review, after its discard.
    """
    layings = Layings(_holding(left, seat, ()))
    takes = (layings.moves(take, None)[0] for take in layings.takes())
    return min((without(take.spent, left.board.pile) for take in takes), key=len, default=None)


def _may_take(left: View, reading: Reading) -> bool:
    """Whether some of the unseen cards, no more than the next player hides, would allow a take."""
    board, seat = left.board, reading.next.seat
    standing = board.seats[seat]
    hidden, in_sight = standing.held - len(standing.known), plain(standing.known + board.pile[:-1])
    for pair in _pairs_for(board.pile[-1], left.rules):
        wanted = lacking(in_sight, pair)
        if len(wanted) <= hidden and holds(reading.unseen_tally, tally(wanted)):
            if not standing.still_needs:
                return True
            richest = wanted + without(_unseen(reading), wanted)
            return best_take(_holding(left, seat, richest[:hidden])) is not None
    return False


def _unseen(reading: Reading) -> Cards:
    """The unseen cards, those worth most first."""
    cards = [JOKER] * reading.unseen_wilds
    for card in NATURALS:
        cards += [card] * (reading.unseen & 3 * ONE[card]).bit_count()
    return tuple(sorted(cards, key=lambda card: (POINTS[card], card), reverse=True))


def _holding(left: View, seat: int, more: Cards) -> View:
    board = replace(left.board, to_play=seat, drawn=False)
    return View(seat, tuple(sorted(board.seats[seat].known + more)), board)
