"""One seat's review of one hand: which mistakes count, what came of them, and the deal."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache
from itertools import islice
from operator import attrgetter
from random import Random
from typing import NamedTuple

from bot.computer.choices import Choices
from bot.computer.growth import plain
from bot.computer.network import tuned
from bot.computer.review import facts
from bot.computer.review.decisions import Evaluator, decisions, discard_of, laid_in
from bot.computer.review.findings import Deal, Mistake, Review
from bot.computer.review.lessons import lesson_of
from bot.computer.review.verdicts import best_of, mistake_in, rate_sound_move
from bot.rhum.cards import SUITS, Card, Cards, card_of, is_red_three, points, without
from bot.rhum.hand import Hand
from bot.rhum.moves import Discard, Draw, Take
from bot.rhum.rules import HAND_SIZE, Rules
from bot.rhum.view import Board, Standing, View
from bot.structs import replace

MOMENTS = 3
_TRIED = 3  # of the mistakes that missed one chance, in search of a lesson

_POINTS = attrgetter("points")
_ABOUT_THE_PILE = (facts.Prizes, facts.PilePassed, facts.Thrown, facts.Fed, facts.Risked)
_ABOUT_THE_HAND = (facts.Unlaid, facts.CouldClose, facts.Threat)

# Deals enough for a percentile to within about five. They are weighed when first needed, so no
# table of them can fall behind the weights.
_SAMPLE = 200
# There has to be a pile, so it is one of these sixteen, which matter little.
_PLAIN_CARDS = [card_of(rank, suit) for rank in (6, 7, 8, 9) for suit in SUITS]


def review(
    dealt: Hand, ended: Hand, seat: int, skip: Collection[int] = (), late: bool = False
) -> Review:
    """Given a hand's first position and its last.

    The turns in `skip` are not judged, and nor is the deal of someone who sat down `late`.
    """
    turns, mistakes, sound = set(), [], []
    for decision in decisions(dealt, ended, seat):
        if (turn := decision.view.board.turn) in skip:
            continue
        turns.add(turn)
        evaluator = Evaluator(decision.view)
        if mistake := mistake_in(decision, evaluator):
            mistakes.append(mistake)
        else:
            sound.append(rate_sound_move(decision, evaluator))
    missed = chances(mistakes)
    taught = sorted(filter(None, map(_taught, missed)), key=_POINTS, reverse=True)[:MOMENTS]
    moments = (replace(moment, outcome=_outcome_of(moment, ended)) for moment in taught)
    return Review(
        seat=seat,
        turns=len(turns),
        lost=sum(chance[0].points for chance in missed),
        mistakes=len(missed),
        moments=tuple(sorted(moments, key=attrgetter("index"))),
        best=best_of(sound),
        deal=None if late else rate_deal(dealt.held[seat], dealt.board.rules),
    )


def _taught(chance: list[Mistake]) -> Mistake | None:
    # A thrown wild or red three is plain to all, however many costlier mistakes are not.
    thrown = (m for m in chance[_TRIED:] if any(isinstance(r, facts.Thrown) for r in m.reasons))
    for mistake in (*chance[:_TRIED], *islice(thrown, 1)):
        if lesson := lesson_of(mistake):
            return replace(mistake, lesson=lesson)
    return None


class _Chance(NamedTuple):
    stakes: set[Hashable]
    mistakes: list[Mistake]


def chances(mistakes: Iterable[Mistake]) -> list[list[Mistake]]:
    """The mistakes that missed each chance, the costliest first.

    Two mistakes miss one chance if they have a stake in common, or each has with a third.
    """
    found: list[_Chance] = []
    for mistake in mistakes:
        stakes = set(_stakes(mistake))
        same = [chance for chance in found if chance.stakes & stakes]
        found = [chance for chance in found if not chance.stakes & stakes]
        every = [*(other for chance in same for other in chance.mistakes), mistake]
        found.append(_Chance(stakes.union(*(chance.stakes for chance in same)), every))
    return [sorted(chance.mistakes, key=_POINTS, reverse=True) for chance in found]


def _stakes(mistake: Mistake) -> Iterator[Hashable]:
    """What the mistake let go that could be had only once."""
    view, played, better = mistake.view, mistake.played, mistake.better
    # A pile is the same one, however it grows, until someone takes it.
    pile = sum(isinstance(past.move, Take) for past in view.board.log)
    if isinstance(played[0], Draw):
        yield "pile passed", pile
        from_hand = without(laid_in(better), view.board.pile)
        yield from _copies(view, (), from_hand)
        # The take would have won back what the seat had discarded, and a card is lost only once.
        discards = [past for past in view.board.log if isinstance(past.move, Discard)]
        yield from (("discard", past.turn) for past in discards[-len(view.board.pile) :])
    elif view.board.drawn:
        yield from _copies(view, laid_in(played), laid_in(better))
        if view.after(*better).board.over:
            yield "close"
        if (card := discard_of(better)) is not None and is_red_three(card):
            yield "kept", card
        if any(isinstance(reason, facts.Fed | facts.Risked) for reason in mistake.reasons):
            yield "pile offered", pile
        if mistake.kind == "discard" or any(isinstance(r, facts.Thrown) for r in mistake.reasons):
            yield "discard", mistake.turn


def _copies(view: View, laid: Cards, wanted: Cards) -> Iterator[tuple[Card, int]]:
    """Each wanted card that was not laid, with the number of its like that the seat had laid.

    The number tells a card from a copy that comes later. All wilds are alike.
    """
    own = tuple(past.move for past in view.board.log if past.seat == view.seat)
    before, now = Counter(plain(laid_in(own))), Counter(plain(laid))
    for card, count in Counter(plain(wanted)).items():
        yield from ((card, before[card] + n) for n in range(now[card], count))


def _outcome_of(mistake: Mistake, ended: Hand) -> facts.Outcome | None:
    """What came of a mistake by the seat's next turn, if it bears on its lesson.

    This alone looks ahead, once the verdict has been given.
    """
    board, view = ended.board, mistake.view
    again = mistake.turn + len(board.seats)
    if isinstance(mistake.lesson, _ABOUT_THE_PILE):
        # A discard is on top for the next player alone. A pile that was passed lies there for all.
        until = again if mistake.kind == "pile" else mistake.turn + 2
        takes = (p for p in board.log[mistake.index + 1 :] if isinstance(p.move, Take))
        take = next(takes, None)
        if take and take.turn < until and board.side_of(take.seat) != view.side:
            return facts.TakenBy(take.seat, len(take.pile))
    left = ended.held[view.seat]
    if left and board.turn < again and isinstance(mistake.lesson, _ABOUT_THE_HAND):
        return facts.Caught(ended.sheet().closer, points(left))
    return None


def rate_deal(cards: Cards, rules: Rules) -> Deal:
    """How good a deal was, from its fifteen cards alone."""
    # The pack and the style alone, at a table of four: each other kind would need its own sample.
    rules = rules.pack_and_sets
    beaten = bisect_left(_sample(rules), _expected_gain(cards, rules))
    return Deal(cards, min(95, max(5, 5 * round(20 * beaten / _SAMPLE))))


@cache
def _sample(rules: Rules) -> list[float]:
    rng, pack = Random(0), rules.pack
    deals = (tuple(sorted(rng.sample(pack, HAND_SIZE))) for _ in range(_SAMPLE))
    return sorted(_expected_gain(cards, rules) for cards in deals)


def _expected_gain(cards: Cards, rules: Rules) -> float:
    """What `hard` expects of these cards, playing first and drawing from the stock."""
    upcard = next(card for card in _PLAIN_CARDS if card not in cards)
    seats, stock = (Standing(HAND_SIZE, 0),) * 4, len(rules.pack) - 4 * HAND_SIZE - 1
    board = Board(rules, (0, 0), seats, 0, (upcard,), stock, None)
    return Choices(View(0, cards, board), tuned()).draws()[0].gain
