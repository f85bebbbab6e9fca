"""Which fact makes a mistake one: both moves are weighed again in a position that lacks it."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from bot.computer.card_counts import ONE
from bot.computer.card_reading import Reading
from bot.computer.review import facts
from bot.computer.review.decisions import Evaluator, discard_of, laid_in, laying_of
from bot.computer.review.facts import Reason
from bot.computer.review.findings import Mistake
from bot.computer.review.reasons import connected, fits, is_prize, unseen_cards
from bot.computer.review.verdicts import points_between
from bot.rhum.cards import Card, Cards, is_red_three, points, without
from bot.rhum.melds import arrangements
from bot.rhum.moves import Add, Discard, Draw, Lay, Moves, Take
from bot.rhum.search import best_laying, take_from
from bot.rhum.view import Standing, View
from bot.structs import replace

_MORE = 6  # cards, added to a hand or a pile that is said to be small
_RICH = 100  # points in a pile
_TRACE, _LEAST_EXPLAINED = 0.2, 40  # a share of the gain; points
_LAST_OF_THE_STOCK = 4  # cards. With fewer, the networks misjudge what is still to come
_CLOSE_ENOUGH = 15  # points behind the better move, or a quarter of its gain if that is more


class Pair(NamedTuple):
    """Two moves from one view."""

    view: View
    played: Moves
    better: Moves

    def gain(self) -> int:
        evaluator = Evaluator(self.view)
        return points_between(evaluator.weigh(self.better), evaluator.weigh(self.played))


def lesson_of(mistake: Mistake) -> Reason | None:
    """The first of a mistake's facts without which it would be all but gone.

    Failing that, a fact whose cost can be counted need only account for most of it.
    """
    pair, gain = Pair(mistake.view, mistake.played, mistake.better), mistake.points
    second_best = None
    for fact in mistake.reasons:
        counted = mistake.exact or _is_costly(fact)
        if not (counted or _can_be_judged(fact, mistake)) or not (other := taken_away(fact, pair)):
            continue
        if isinstance(fact, facts.Unlaid) and other.played == other.better:
            return fact  # the moves differ in nothing else
        left = other.gain()
        if left < gain * _TRACE and (counted or gain - max(0, left) >= _LEAST_EXPLAINED):
            return fact
        if counted and left < gain / 2:
            second_best = second_best or fact
    return second_best


def _can_be_judged(fact: Reason, mistake: Mistake) -> bool:
    """Whether play-outs bear the networks out, where they alone say that such a fact matters."""
    if isinstance(fact, facts.Fed | facts.Risked) and mistake.kind != "discard":
        return False  # the moves lay different cards too
    return mistake.view.board.stock >= _LAST_OF_THE_STOCK


def _is_costly(fact: Reason) -> bool:
    """Whether it is about a wild, a red three, or a pile that is worth as much as one."""
    match fact:
        case facts.Thrown() | facts.Prizes():
            return True
        case facts.Unlaid(cards):
            return all(map(is_red_three, cards))
        case facts.Fed(pile=pile) | facts.PilePassed(pile):
            return points(pile) >= _RICH
        case _:
            return False


def taken_away(fact: Reason, pair: Pair) -> Pair | None:
    """The nearest position and moves of which a fact is not true, if the pack allows any."""
    try:
        other = _changed(fact, pair)
    except _NoSuchPosition:
        return None
    return other if other.view.allows(other.played) and other.view.allows(other.better) else None


class _NoSuchPosition(Exception):
    pass


def _changed(fact: Reason, pair: Pair) -> Pair:
    view, pile = pair.view, pair.view.board.pile
    match fact:
        case facts.Opening():
            return pair._replace(view=_seated(view, view.seat, replace(view.me, needs=0)))
        case facts.Prizes(cards):
            blanks = _blanks(view, len(cards))
            top = blanks[-1] if pile[-1] in cards else pile[-1]
            under = without(without(pile, cards) + blanks, (top,))
            return _replayed(pair, _piled(view, (*under, top)))
        case facts.PilePassed():
            return _replayed(pair, _piled(view, pile[-1:]))
        case facts.Completed(_, company):
            thirds = (c for c in _ordinary(view) if arrangements((*company, c), view.rules))
            if (third := next(thirds, None)) is None:
                raise _NoSuchPosition
            return pair._replace(view=_holding(view, (*view.cards, third)))
        case facts.PileTaken():
            return pair._replace(view=_piled(view, _blanks(view, _MORE) + pile))
        case facts.Thrown(card):
            # The ordinary card is the one thrown, even if the hand has a copy of the other.
            (blank,) = _blanks(view, 1)
            thrown = pair._replace(played=(*pair.played[:-1], Discard(blank)))
            return _replayed(thrown, _holding(view, (*without(view.cards, (card,)), blank)))
        case facts.Unlaid(cards) | facts.Parted(_, cards):
            return _swapped(pair, without(cards, without(cards, view.cards)))
        case facts.OneShort(_, card):
            return _swapped(pair, (card,))
        case facts.Spent(wilds):
            return _with_naturals(pair, wilds)
        case facts.FewLeft():
            return _replayed(pair, _holding(view, view.cards + _blanks(view, _MORE)))
        case facts.CouldClose():
            return _replayed(pair, _holding(view, view.cards + _blanks(view, 2)))
        case facts.ClosedEarly():
            return pair._replace(view=_counted(view, (view.seat + 2) % 4, 1))
        case facts.Threat(seat, held):
            return pair._replace(view=_counted(view, seat, held + _MORE))
        case facts.NoRoom():
            # Seen in the hand of the rival who has just played, it cannot come to the side.
            seat = (view.seat - 1) % len(view.board.seats)
            reds = tuple(filter(is_red_three, unseen_cards(Reading(view))))
            view = _counted(view, seat, view.board.seats[seat].held + len(reds))
            rival = view.board.seats[seat]
            return pair._replace(view=_seated(view, seat, replace(rival, known=rival.known + reds)))
        case facts.Fed(seat, _, picked) | facts.Risked(seat, _, picked):
            rival = view.board.seats[seat]
            view = _seated(view, seat, replace(rival, known=without(rival.known, picked)))
            return pair._replace(view=_piled(view, ()))
        case _:
            assert_never(fact)


def _ordinary(view: View) -> list[Card]:
    """The unseen cards, but for wilds and red threes."""
    return [card for card in unseen_cards(Reading(view)) if not is_prize(card)]


def _blanks(view: View, count: int) -> Cards:
    """Ordinary unseen cards that are of as little use as possible, here and to the next player."""
    spare, reading = _ordinary(view), Reading(view)
    if len(spare) < count:
        raise _NoSuchPosition
    fitting, found = fits(view), list[Card]()

    def use(card: Card) -> tuple[bool, int, float]:
        company = connected(card, (*view.cards, *found), view.rules)
        return bool(ONE[card] & fitting), len(company), reading.danger(card).overall

    for _ in range(count):
        found.append(min(spare, key=use))
        spare.remove(found[-1])
    return tuple(found)


def _seated(view: View, seat: int, standing: Standing) -> View:
    """The view with one seat changed. The stock makes up any difference in its cards."""
    board = view.board
    seats = (*board.seats[:seat], standing, *board.seats[seat + 1 :])
    changed = replace(view, board=replace(board, seats=seats))
    return _stocked(changed, board.seats[seat].held - standing.held)


def _stocked(view: View, more: int) -> View:
    if (stock := view.board.stock + more) < min(2, view.board.stock):
        raise _NoSuchPosition
    return replace(view, board=replace(view.board, stock=stock))


def _piled(view: View, pile: Cards) -> View:
    changed = replace(view, board=replace(view.board, pile=pile))
    return _stocked(changed, len(view.board.pile) - len(pile))


def _counted(view: View, seat: int, held: int) -> View:
    standing = view.board.seats[seat]
    return _seated(view, seat, replace(standing, held=held, known=standing.known[:held]))


def _holding(view: View, cards: Cards) -> View:
    known = without(view.me.known, without(view.me.known, cards))
    changed = _seated(view, view.seat, replace(view.me, held=len(cards), known=known))
    return replace(changed, cards=tuple(sorted(cards)))


def _swapped(pair: Pair, cards: Cards) -> Pair:
    """With ordinary cards in the place of these."""
    view = pair.view
    return _replayed(pair, _holding(view, without(view.cards, cards) + _blanks(view, len(cards))))


def _replayed(pair: Pair, view: View) -> Pair:
    """Each move as nearly as it can be made from another view."""
    new = without(view.cards, pair.view.cards)

    def nearest(moves: Moves) -> Moves:
        laying = laying_of(moves)
        if not view.allows(laying):
            there = view.cards + (() if view.board.drawn else view.board.pile)
            cards = without(laid_in(moves), without(laid_in(moves), there))
            if not view.board.drawn:
                return ((view.board.pile[-1] in cards and take_from(view, cards)) or Draw(),)
            laying = best_laying(view, cards)
        left = view.after(*laying).cards
        if not view.board.drawn or not left:
            return laying
        discard = next(card for card in (discard_of(moves), *new, *left) if card in left)
        assert discard is not None
        return (*laying, Discard(discard))

    return Pair(view, nearest(pair.played), nearest(pair.better))


def _with_naturals(pair: Pair, wilds: Cards) -> Pair:
    """With a natural card in the place of each wild that the move played spent."""
    for wild in wilds:
        view, played = pair.view, pair.played
        for card in dict.fromkeys(_ordinary(view)):
            other = _holding(view, (*without(view.cards, (wild,)), card))
            if moves := next(filter(other.allows, _substituted(played, wild, card)), None):
                pair = _replayed(pair, other)._replace(played=moves)
                break
        else:
            raise _NoSuchPosition
    return pair


def _substituted(moves: Moves, wild: Card, card: Card) -> Iterator[Moves]:
    """The moves with this card in each of the places where they lay that wild."""

    def ways(cards: Cards) -> Iterator[Cards]:
        return ((*cards[:i], card, *cards[i + 1 :]) for i, c in enumerate(cards) if c == wild)

    for at, move in enumerate(moves):
        if isinstance(move, Take | Lay):
            for n, meld in enumerate(move.melds):
                for way in ways(meld):
                    melds = (*move.melds[:n], way, *move.melds[n + 1 :])
                    yield (*moves[:at], type(move)(melds), *moves[at + 1 :])
        elif isinstance(move, Add):
            for way in ways(move.cards):
                yield (*moves[:at], replace(move, cards=way), *moves[at + 1 :])


def shortfall(pair: Pair, tried: Moves) -> int:
    """By how many points a move falls short of the better one. 0 if it is about as good."""
    gain, short = pair.gain(), pair._replace(played=tried).gain()
    return 0 if short <= min(gain / 2, max(_CLOSE_ENOUGH, gain / 4)) else short
