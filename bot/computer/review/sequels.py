"""What came of a mistake. This alone looks ahead, once the verdict has been given."""

from bot.computer.review import facts
from bot.computer.review.findings import Mistake
from bot.rhum.cards import points
from bot.rhum.hand import Hand
from bot.rhum.moves import Take

_ABOUT_THE_PILE = (facts.PilePassed, facts.Thrown, facts.Fed, facts.Risked, facts.Bait)
_ABOUT_THE_HAND = (facts.Unlaid, facts.CouldClose, facts.Threat)


def sequel_of(mistake: Mistake, ended: Hand) -> facts.Sequel | None:
    """Only what bears on its reasons, and only up to the seat's next turn."""
    board, view = ended.board, mistake.view
    again = mistake.turn + len(board.seats)
    if any(isinstance(reason, _ABOUT_THE_PILE) for reason in mistake.reasons):
        # A discard is on top for the next player alone. A pile that was passed lies there for all.
        until = again if mistake.kind == "pile" else mistake.turn + 2
        takes = (p for p in board.log[mistake.index + 1 :] if isinstance(p.move, Take))
        take = next(takes, None)
        if take and take.turn < until and board.side_of(take.seat) != view.side:
            return facts.TakenBy(take.seat, len(take.pile))
    left = ended.held[view.seat]
    if left and board.turn < again and any(isinstance(r, _ABOUT_THE_HAND) for r in mistake.reasons):
        return facts.Caught(ended.sheet().closer, points(left))
    return None
