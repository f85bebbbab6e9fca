"""What makes a meld, and the ways in which given cards can form or extend one."""

from collections.abc import Iterator
from itertools import filterfalse

from msgspec import Struct

from bot.rhum.cards import ACE, Card, Cards, card_of, is_wild, rank_of, suit_of
from bot.rhum.faults import Fault, IllegalMove
from bot.rhum.moves import Add
from bot.rhum.rules import FEWEST_NATURALS, SMALLEST_MELD, Rules

# A run lies along these places: 0 is the low ace, 1 the three, 12 the high ace.
PLACES = 13


def rank_at(place: int) -> int:
    return place + 2 if place else ACE


def lowest_place(rules: Rules) -> int:
    return 0 if rules.ace_may_be_low else 1


class Meld(Struct, frozen=True, array_like=True):
    """A meld on the table."""

    side: int
    cards: Cards
    start: int | None  # the place of a run's first card; None for a set
    laid_on: tuple[int, ...]  # the turn in which each card was laid

    @property
    def natural(self) -> Card:
        """One natural of the meld: it gives a set's rank and a run's suit."""
        first = self.cards[0]
        return naturals_of(self.cards)[0] if is_wild(first) else first


def naturals_of(cards: Cards) -> Cards:
    return tuple(filterfalse(is_wild, cards))


def stands_for(cards: Cards, start: int) -> Cards:
    """The natural card at each place of a run."""
    suit = suit_of(naturals_of(cards)[0])
    return tuple(card_of(rank_at(start + i), suit) for i in range(len(cards)))


def judge_meld(cards: Cards, rules: Rules, *, adding: bool = False) -> int | Fault | None:
    """Where a legal run starts, None for a legal set, or the rule that the cards break.

    With `adding`, the cards are a meld on the table together with what is added to it.
    """
    naturals = naturals_of(cards)
    if len(cards) < SMALLEST_MELD:
        return Fault.TOO_SHORT
    if len(naturals) < FEWEST_NATURALS:
        return Fault.FEW_NATURALS
    one_rank = len({rank_of(card) for card in naturals}) == 1
    suits = len({suit_of(card) for card in naturals})
    if not one_rank and suits > 1:
        return Fault.NEITHER_SET_NOR_RUN
    if len(cards) - len(naturals) > (most := rules.most_wilds(len(naturals))):
        return Fault.SECOND_WILD if most == 1 else Fault.MORE_WILDS_THAN_NATURALS
    if not one_rank:
        return _judge_run(cards, rules)
    if suits < len(naturals) and not rules.set_may_repeat_suit(adding=adding):
        # Two aces of a suit with eleven wilds between them are no such set, but are a run.
        if suits == 1 and len(cards) == PLACES and _judge_run(cards, rules) == 0:
            return 0
        later = rules.set_may_repeat_suit(adding=True)
        return Fault.NEW_SET_REPEATS_SUIT if later else Fault.REPEATED_SUIT
    largest = rules.largest_set(adding=adding)
    if largest and len(cards) > largest:
        later = rules.largest_set(adding=True) != largest
        return Fault.NEW_SET_TOO_LONG if later else Fault.SET_TOO_LONG
    return None


def _judge_run(cards: Cards, rules: Rules) -> int | Fault:
    # Only a run's first card can be the low ace.
    starts = {
        0 if i == 0 and rank_of(card) == ACE else rank_of(card) - 2 - i
        for i, card in enumerate(cards)
        if not is_wild(card)
    }
    if len(starts) > 1:
        ace_inside = any(rank_of(card) == ACE for card in cards[1:-1])
        return Fault.PAST_THE_ACE if ace_inside else Fault.NOT_CONSECUTIVE
    start = starts.pop()
    if start < 0 or start + len(cards) > PLACES:
        return Fault.PAST_THE_ACE
    return Fault.ACE_IS_HIGH if start < lowest_place(rules) else start


def check_meld(cards: Cards, rules: Rules) -> int | None:
    verdict = judge_meld(cards, rules)
    if isinstance(verdict, Fault):
        raise IllegalMove(verdict)
    return verdict


def is_meld(cards: Cards, rules: Rules, *, adding: bool = False) -> bool:
    return not isinstance(judge_meld(cards, rules, adding=adding), Fault)


def arrangements(cards: Cards, rules: Rules) -> list[Cards]:
    """Every legal meld of exactly these cards, in whatever order they are given.

    Wilds are worth the same and never move, so which wild takes which place is no choice.
    """
    naturals, wilds = _split(cards)
    if is_meld(naturals + wilds, rules) and len({rank_of(card) for card in naturals}) == 1:
        return [naturals + wilds]
    if len(cards) < SMALLEST_MELD or len({suit_of(card) for card in naturals}) > 1:
        return []
    runs = (
        _fill(range(start, start + len(cards)), naturals, wilds)
        for start in range(PLACES - len(cards) + 1)
    )
    return [run for run in runs if run and is_meld(run, rules)]


def why_no_meld(cards: Cards, rules: Rules) -> Fault:
    """The most telling rule broken by cards that have no arrangement."""
    naturals, wilds = _split(cards)
    if len(naturals) > 1 and rank_of(naturals[-1]) == ACE and rank_of(naturals[-2]) < 8:
        naturals = naturals[-1:] + naturals[:-1]
    verdict = judge_meld(naturals + wilds, rules)
    return verdict if isinstance(verdict, Fault) else Fault.NOT_CONSECUTIVE


def additions(meld: Meld, number: int, cards: Cards, rules: Rules) -> Iterator[tuple[Add, ...]]:
    """Every way to add exactly these cards to a meld: one move, or one at each end of a run."""
    # Nearly every meld is ruled out here, by one card of another rank or suit.
    family = rank_of if meld.start is None else suit_of
    wanted = family(meld.natural)
    for card in cards:
        if family(card) != wanted and not is_wild(card):
            return
    naturals, wilds = _split(cards)
    if meld.start is None:
        if is_meld(meld.cards + cards, rules, adding=True):
            yield (Add(number, naturals + wilds),)
        return
    end = meld.start + len(meld.cards)
    for below in range(max(0, end + len(cards) - PLACES), min(len(cards), meld.start) + 1):
        places = (*range(meld.start - below, meld.start), *range(end, end + len(cards) - below))
        placed = _fill(places, naturals, wilds)
        if placed and is_meld(placed[:below] + meld.cards + placed[below:], rules, adding=True):
            yield at_both_ends(number, placed[:below], placed[below:])


def at_both_ends(number: int, low: Cards, high: Cards) -> tuple[Add, ...]:
    """The moves that extend a run, the end richer in naturals first so that each is legal."""
    moves = [Add(number, cards, is_low) for cards, is_low in ((low, True), (high, False)) if cards]
    return tuple(sorted(moves, key=lambda move: sum(1 if is_wild(c) else -1 for c in move.cards)))


def _split(cards: Cards) -> tuple[Cards, Cards]:
    ordered = tuple(sorted(cards))
    return naturals_of(ordered), tuple(filter(is_wild, ordered))


def _fill(places: range | tuple[int, ...], naturals: Cards, wilds: Cards) -> Cards | None:
    """Put each natural at its rank's place and the wilds in the rest. None if they fall short."""
    waiting, spare = list(naturals), list(wilds)
    filled = []
    for place in places:
        card = next((card for card in waiting if rank_of(card) == rank_at(place)), None)
        if card is not None:
            waiting.remove(card)
        elif spare:
            card = spare.pop()
        else:
            return None
        filled.append(card)
    return tuple(filled)
