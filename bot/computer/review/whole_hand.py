"""One seat's review of one hand."""

from collections.abc import Collection
from operator import attrgetter

from bot.computer.review.chances import once_each
from bot.computer.review.deals import rate_deal
from bot.computer.review.decisions import decisions
from bot.computer.review.findings import Review
from bot.computer.review.praise import best_of, merit_of
from bot.computer.review.scales import Scales
from bot.computer.review.sequels import sequel_of
from bot.computer.review.verdicts import mistake_in
from bot.rhum.hand import Hand
from bot.structs import replace

MOMENTS = 3


def review(dealt: Hand, ended: Hand, seat: int, skip: Collection[int] = ()) -> Review:
    """Given a hand's first position and its last. The turns in `skip` are not judged."""
    turns, mistakes, merits = set(), [], []
    for decision in decisions(dealt, ended, seat):
        if (turn := decision.view.board.turn) in skip:
            continue
        turns.add(turn)
        scales = Scales(decision.view)
        if mistake := mistake_in(decision, scales):
            mistakes.append(mistake)
        else:
            merits.append(merit_of(decision, scales))
    counted = once_each(mistakes)
    costliest = sorted(counted, key=attrgetter("points"), reverse=True)[:MOMENTS]
    moments = (replace(m, sequel=sequel_of(m, ended)) for m in counted if m in costliest)
    return Review(
        seat=seat,
        turns=len(turns),
        lost=sum(mistake.points for mistake in counted),
        mistakes=len(counted),
        moments=tuple(moments),
        best=best_of(merits),
        deal=rate_deal(dealt.held[seat], dealt.board.rules),
        repeats=len(mistakes) - len(counted),
    )
