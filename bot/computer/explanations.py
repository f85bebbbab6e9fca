"""Why a computer did something that looks mad to its partner, told once the hand is over.

A reason is given only if it is what decided: the level is asked again, in the position that it
had but for that one thing, and must then play otherwise. Where no reason passes, there is none.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from bot.computer.choices import best
from bot.computer.levels import ROUNDS, Level, plan
from bot.computer.review.decisions import Decision, Evaluator, discard_of, laying_of
from bot.rhum.cards import (
    SPADES,
    THREE,
    Card,
    Cards,
    card_of,
    is_red_three,
    is_wild,
    rank_of,
    without,
)
from bot.rhum.melds import additions, naturals_of
from bot.rhum.moves import Discard, Lay, Moves
from bot.rhum.search import best_laying, closing
from bot.rhum.view import View
from bot.structs import replace

# The maddest first: it threw a red three or a wild; did not close; threw a card that it could have
# added; kept a meld back.
Oddity = Literal["red_three", "wild", "no_close", "addable", "held_meld"]
Reason = Literal[
    "to_close", "nothing_else", "threat", "no_meld",  # for a red three or a wild
    "race", "partner", "more_points",  # for not closing
    "kept_other",  # for a card that it could have added
    "in_hand", "pile", "no_hurry",  # for a meld kept back
]  # fmt: skip

# Cards held: with so few a player may be about to close, and with so many is far from it.
_FEW, _MANY = 5, 12


class Explanation(Struct, frozen=True):
    seat: int
    turn: int
    oddity: Oddity
    cards: Cards  # that it threw, or kept back
    reason: Reason
    count: int = 0  # the cards held, for "threat" and "partner"
    kept: Cards = ()  # for "kept_other"


class Odd(NamedTuple):
    oddity: Oddity
    cards: Cards


class _Why(NamedTuple):
    reason: Reason
    held: int = 0
    kept: Cards = ()


def oddities(view: View, played: Moves) -> Iterator[Odd]:
    """What looks mad in the rest of a turn, after the draw."""
    laid, after, card = view.after(*laying_of(played)), view.after(*played), discard_of(played)
    if card is not None and (is_red_three(card) or is_wild(card)):
        yield Odd("wild" if is_wild(card) else "red_three", (card,))
    if card is None or after.board.over:
        return
    if closing(view):
        yield Odd("no_close", ())
        return  # whatever it threw or kept follows from that
    if not (is_red_three(card) or is_wild(card)) and _addition(laid, card):
        yield Odd("addable", (card,))
    # A meld that needs a wild is not ready: keeping wilds is plain good play.
    match best_laying(after, naturals_of(after.cards), adds=False):
        case (Lay(melds), *_):
            yield Odd("held_meld", melds[0])


def explain(level: Level, decisions: Iterable[Decision]) -> Explanation | None:
    """Of one seat's decisions, the maddest that has a reason; of equals, the latest."""
    found = [
        (odd, decision)
        for decision in decisions
        if decision.view.board.drawn
        for odd in oddities(decision.view, decision.played)
    ]
    found.sort(key=lambda pair: (get_args(Oddity).index(pair[0].oddity), -pair[1].at))
    for odd, (_, view, played) in found:
        # Another level may have played it, or other weights: then the reason is not known.
        if plan(level, view) == played and (why := _Position(level, view, played, odd).why()):
            return Explanation(view.seat, view.board.turn, odd.oddity, odd.cards, *why)
    return None


def _goes_with_a_three(card: Card) -> bool:
    return is_wild(card) or rank_of(card) == THREE


def _addition(view: View, card: Card) -> Moves:
    ours = view.board.melds_of(view.side) if view.me.opened else ()
    return next((way for n, meld in ours for way in additions(meld, n, (card,), view.rules)), ())


class _Position:
    """One oddity, and the position in which the computer chose it."""

    def __init__(self, level: Level, view: View, played: Moves, odd: Odd) -> None:
        self.level, self.view, self.played, self.odd = level, view, played, odd
        self.others = {i: s.held for i, s in enumerate(view.board.seats) if i != view.seat}

    def why(self) -> _Why | None:
        match self.odd.oddity:
            case "red_three" | "wild":
                return self._why_thrown()
            case "no_close":
                return self._why_no_close()
            case "addable":
                return self._why_not_added()
            case "held_meld":
                return self._why_held()

    def _why_thrown(self) -> _Why | None:
        left = self.view.after(*laying_of(self.played)).cards
        if len(left) == 1:
            return _Why("to_close")
        if all(is_wild(card) or is_red_three(card) for card in left):
            return _Why("nothing_else")
        many = {seat: max(held, _MANY) for seat, held in self.others.items()}
        if min(self.others.values()) <= _FEW and self._differs(self._holding(many)):
            return _Why("threat", min(self.others.values()))
        if self.odd.oddity == "red_three" and not any(
            map(_goes_with_a_three, without(left, self.odd.cards))
        ):
            cards = tuple(sorted((*self.view.cards, card_of(THREE, SPADES))))
            if self._differs(replace(self.view, cards=cards)):
                return _Why("no_meld")
        return None

    def _why_no_close(self) -> _Why | None:
        evaluator = Evaluator(self.view)
        closes = [c for c in evaluator.choices.endings(ROUNDS) if c.moment == "closing"]
        if not closes:
            return None
        if best(closes).gain > evaluator.weigh(self.played).gain:
            return _Why("race")  # by points alone it would have closed
        partner = (self.view.seat + 2) % 4
        if self.others[partner] > 1 and self._differs(self._holding({partner: 1})):
            return _Why("partner", self.others[partner])
        return _Why("more_points")

    def _why_not_added(self) -> _Why | None:
        """Adding the card means throwing another, which it thought worth more than the points."""
        evaluator, laid = Evaluator(self.view), laying_of(self.played)
        added = (*laid, *_addition(self.view.after(*laid), self.odd.cards[0]))
        endings = ((*added, Discard(card)) for card in self.view.after(*added).cards)
        instead = max(endings, key=lambda moves: evaluator.weigh(moves).gain)
        if evaluator.weigh(instead).gain < evaluator.weigh(self.played).gain:
            return _Why("kept_other", kept=instead[-1].spent)
        return None

    def _why_held(self) -> _Why | None:
        view, board = self.view, self.view.board
        if not view.after(*self.played).me.opened and not view.me.needs:
            # Once it has opened in an earlier turn, it cannot close in hand.
            seats = list(board.seats)
            seats[view.seat] = replace(view.me, opened_on=0)
            if self._differs(replace(view, board=replace(board, seats=tuple(seats)))):
                return _Why("in_hand")
        if len(board.pile) > 1 and self._differs(replace(view, board=replace(board, pile=()))):
            return _Why("pile")
        if min(self.others.values()) > _FEW and self._differs(
            self._holding({(view.seat + 1) % 4: 1})
        ):
            return _Why("no_hurry")
        return None

    def _holding(self, held: dict[int, int]) -> View:
        """The position with these seats holding other numbers of cards."""
        board = self.view.board
        seats = tuple(
            replace(seat, held=held[i], known=seat.known[: held[i]]) if i in held else seat
            for i, seat in enumerate(board.seats)
        )
        return replace(self.view, board=replace(board, seats=seats))

    def _differs(self, view: View) -> bool:
        """Whether in that other position it would not have done this."""
        played = plan(self.level, view)
        if self.odd.oddity == "held_meld":
            return all(
                odd.oddity not in ("held_meld", "no_close") for odd in oddities(view, played)
            )
        return all(odd.oddity != self.odd.oddity for odd in oddities(view, played))
