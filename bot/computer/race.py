"""The race to the target: near the end of a match, points are not all alike."""

from math import erf, hypot, sqrt

from bot.computer.card_reading import Reading
from bot.computer.choices import Choice
from bot.rhum.cards import points

# Rough figures from self-play, in points.
_CARD = 9  # a hidden card, red threes apart
_A_HAND = 420  # what a side scores in a hand
_STILL_TO_COME = 130  # what it adds if this hand goes on
_HAND_SPREAD = 330  # the standard deviation of a side's lead over a whole hand,
_REST_SPREAD = 190  # over the rest of one that could have been closed,
_CLOSE_SPREAD = 25  # and over a close, red threes apart


def chance_of_winning(choice: Choice, reading: Reading) -> float:
    """Of the match, roughly. Good enough to compare a close with playing on."""
    view = reading.view
    board, closing = view.board, choice.moment == "closing"
    totals = [float(total) for total in board.totals]
    for seat, standing in enumerate(board.seats):
        totals[board.side_of(seat)] += standing.laid
    rivals = [total for side, total in enumerate(totals) if side != view.side]
    leads = [totals[view.side] + choice.gain - rival for rival in rivals]

    # The network knows the leads better than this does, but not how high the totals will be.
    doubt = 0.0
    totals[view.side] += choice.sure
    for other in reading.others:
        standing, reds = board.seats[other.seat], reading.expected_reds(other)
        hidden = standing.held - len(standing.known)
        totals[board.side_of(other.seat)] -= points(standing.known) + _CARD * hidden + 100 * reds
        doubt += reds
    spread = hypot(_CLOSE_SPREAD, 90 * sqrt(doubt)) if closing else _REST_SPREAD
    to_go = view.rules.target - max(totals) - (0 if closing else _STILL_TO_COME)
    ends = 1.0 if view.rules.one_hand else _normal(-to_go / (0.7 * spread))
    longer = hypot(spread, _HAND_SPREAD * sqrt(max(1, 0.5 + to_go / _A_HAND)))
    now = later = 1.0
    for lead in leads:
        now, later = now * _normal(lead / spread), later * _normal(lead / longer)
    return ends * now + (1 - ends) * later


def _normal(deviations: float) -> float:
    return (1 + erf(deviations / sqrt(2))) / 2
