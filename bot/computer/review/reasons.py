"""What sets two moves apart, from what the seat could see. `lessons` finds which fact matters."""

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
    without,
)
from bot.rhum.melds import arrangements, naturals_of
from bot.rhum.moves import Draw, Moves
from bot.rhum.rules import CLOSE_BONUS, CLOSE_IN_HAND_BONUS, Rules
from bot.rhum.search import best_take
from bot.rhum.view import View
from bot.structs import replace

_FEW_CARDS = 4  # so few that a close is near, and a take unlikely
_RISKIER = 0.1  # the least difference worth telling in the chance of a take


def reasons(view: View, played: Moves, better: Moves) -> tuple[Reason, ...]:
    """The more particular facts come first, since the first that matters is the one told."""
    return tuple((_ending if view.board.drawn else _beginning)(view, played, better))


def _beginning(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    pile = view.board.pile
    if isinstance(played[0], Draw):
        yield from _opening(view, played, better)
        if prizes := tuple(filter(is_prize, pile)):
            yield facts.Prizes(prizes)
        if len(pile) > 1:
            yield facts.PilePassed(pile)
    reds = tuple(filter(is_red_three, _laid_only_by(better, played)))
    if reds and not lacking(view.cards, reds):
        yield facts.Unlaid(reds)
    if isinstance(played[0], Draw):
        yield from _completed(view, better)
    yield from _spent(view, played, better)
    if isinstance(better[0], Draw) and len(pile) <= _FEW_CARDS:
        yield facts.PileTaken(pile)


def _completed(view: View, take: Moves) -> Iterator[Reason]:
    top, laid = view.board.pile[-1], without(laid_in(take), view.board.pile[-1:])
    pair = _meld_with(top, without(laid, without(laid, view.cards)), view.rules)
    others = naturals_of(without(view.cards, pair))
    if pair and not any(arrangements((*pair, card), view.rules) for card in others):
        yield facts.Completed(top, pair)


def _ending(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    ours, theirs, board = view.after(*played), view.after(*better), view.board
    card, other = discard_of(played), discard_of(better)
    differ = plain(played[-1].spent) != plain(better[-1].spent) or other is None
    if card is not None and differ and is_prize(card):
        yield facts.Thrown(card)
    if theirs.board.over and not ours.board.over:
        in_hand = view.me.opened_on in (None, board.turn)
        held = sum(board.seats[seat].held for seat in _rivals(view))
        yield facts.CouldClose(CLOSE_IN_HAND_BONUS if in_hand else CLOSE_BONUS, held)
    if ours.board.over and not theirs.board.over and len(board.seats) == 4:
        yield facts.ClosedEarly(board.seats[(view.seat + 2) % 4].held)
    goes_on = not (ours.board.over or theirs.board.over)
    reading = Reading(view)
    discards = goes_on and differ and card is not None and other is not None
    offered = list(_offered(ours, theirs, reading)) if discards else []
    yield from (fact for fact in offered if isinstance(fact, facts.Fed))
    yield from _opening(view, played, better)
    unlaid, spent = _laid_only_by(better, played), _laid_only_by(played, better)
    reds = tuple(filter(is_red_three, unlaid))
    if reds:
        yield facts.Unlaid(reds)
    if not theirs.board.over:
        yield from _spent(view, played, better)
    if goes_on:
        held, seat = min((board.seats[seat].held, seat) for seat in _rivals(view))
        if held <= _FEW_CARDS and points(ours.cards) > points(theirs.cards):
            yield facts.Threat(seat, held, without(ours.cards, theirs.cards))
        red = distinct(reading.unseen_tally & REDS & fits(theirs) & ~fits(ours))
        if red and _may_play_again(theirs, or_partner=True):
            yield facts.NoRoom(red[0])
        if len(ours.cards) <= min(_FEW_CARDS, len(theirs.cards) - 2) and _may_play_again(ours):
            yield facts.FewLeft(len(ours.cards))
    yield from (fact for fact in offered if isinstance(fact, facts.Risked))
    if points(unlaid) > points(spent) and unlaid != reds:
        yield facts.Unlaid(unlaid)
    if discards and not is_wild(ours.board.pile[-1]):
        yield from _kept(view, ours, theirs, reading)


def is_prize(card: Card) -> bool:
    return is_wild(card) or is_red_three(card)


def _opening(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    if view.me.still_needs and laid_in(better) and not laid_in(played):
        yield facts.Opening(view.me.needs)


def _spent(view: View, played: Moves, better: Moves) -> Iterator[Reason]:
    spent = _laid_only_by(played, better)
    # A wild is saved only if it stays in the hand, and not if it is discarded or left on the pile.
    ours, theirs = view.after(*played), view.after(*better)
    more = max(0, sum(map(is_wild, theirs.cards)) - sum(map(is_wild, ours.cards)))
    saved = tuple(filter(is_wild, without(spent, without(spent, theirs.cards))))[:more]
    if saved and not lacking(view.cards, saved) and _may_play_again(theirs):
        yield facts.Spent(saved)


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
        yield facts.Risked(seat, board.pile, connected(card, board.seats[seat].known, ours.rules))


def _kept(view: View, ours: View, theirs: View, reading: Reading) -> Iterator[Reason]:
    """What each discard meant to the hand. `view` is the position that the player is shown."""
    card, other, rules = ours.board.pile[-1], theirs.board.pile[-1], view.rules
    company = connected(card, ours.cards, rules)
    if len(company) <= len(connected(other, theirs.cards, rules)):
        return
    if pair := _meld_with(card, ours.cards, rules):
        # A copy that is kept makes the same meld, so nothing was given up.
        if card not in without(ours.cards, pair):
            yield facts.Parted(card, pair)
    elif not _meld_with(card, without(view.cards, (card,)), rules):
        yield from _one_short(card, ours.cards, reading)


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


def connected(card: Card, cards: Cards, rules: Rules) -> Cards:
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
            richest = wanted + without(unseen_cards(reading), wanted)
            return best_take(_holding(left, seat, richest[:hidden])) is not None
    return False


def unseen_cards(reading: Reading) -> Cards:
    """The unseen cards, those worth most first."""
    cards = [JOKER] * reading.unseen_wilds
    for card in NATURALS:
        cards += [card] * (reading.unseen & 3 * ONE[card]).bit_count()
    return tuple(sorted(cards, key=lambda card: (POINTS[card], card), reverse=True))


def _holding(left: View, seat: int, more: Cards) -> View:
    board = replace(left.board, to_play=seat, drawn=False)
    return View(seat, tuple(sorted(board.seats[seat].known + more)), board)
