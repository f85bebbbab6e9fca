"""The strongest player: it also chooses what to hold back, and when to close."""

from bot.computer.card_counts import REDS, copies
from bot.computer.choices import Choice, Choices, best
from bot.computer.network import Networks
from bot.computer.race import chance_of_winning
from bot.rhum.moves import Moves
from bot.rhum.view import View

# Layings whose neighbours it tries. By its own reckoning, more gain under a point a hand.
ROUNDS = 12


def plan(view: View, networks: Networks) -> Moves:
    choices = Choices(view, networks)
    if not view.board.drawn:
        return choices.moves(best(choices.draws()))
    endings = choices.endings(ROUNDS)
    closes = [choice for choice in endings if choice.moment == "closing"]
    others = _laying_red_threes([choice for choice in endings if choice.moment != "closing"])
    finalists = [best(found) for found in (closes, others) if found]
    reading = choices.features.reading
    return choices.moves(max(finalists, key=lambda choice: chance_of_winning(choice, reading)))


def _laying_red_threes(endings: list[Choice]) -> list[Choice]:
    """Those that keep fewest back. The networks can overrate keeping one."""
    kept = [(copies(choice.laying.hand) & REDS).bit_count() for choice in endings]
    fewest = min(kept, default=0)
    return [choice for choice, count in zip(endings, kept, strict=True) if count == fewest]
