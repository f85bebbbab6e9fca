"""Two moves from one view, each played out on the same deals of the cards that it cannot see."""

from random import Random

from bot.computer.training.self_play import lead
from bot.rhum.cards import without
from bot.rhum.hand import Hand
from tests.support.games import shuffled
from tests.support.odd_players import played_out


def dealt_afresh(view, rng):
    """A hand that gives this view, with the unseen cards anywhere."""
    board = view.board
    held = [view.cards if seat == view.seat else s.known for seat, s in enumerate(board.seats)]
    last = () if board.shown is None else (board.shown,)
    seen = sum((*held, *(meld.cards for meld in board.melds)), board.pile + last)
    unseen = shuffled(without(view.rules.pack, seen), rng)
    for seat, standing in enumerate(board.seats):
        hidden = standing.held - len(held[seat])
        held[seat], unseen = tuple(sorted(held[seat] + unseen[:hidden])), unseen[hidden:]
    return Hand(board, tuple(held), unseen + last)


def gains(view, played, better, player, seed):
    """What `better` gains on `played`, deal after deal without end."""
    rng, players = Random(seed), [player] * len(view.board.seats)
    while True:
        hand, later = dealt_afresh(view, rng), rng.random()
        one, other = (played_out(hand, players, later, moves) for moves in (better, played))
        yield lead(one.sheet().scores, view.seat) - lead(other.sheet().scores, view.seat)
