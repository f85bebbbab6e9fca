"""The three levels of computer player."""

from typing import Literal, get_args

from bot.computer import easy, hard, normal
from bot.computer.network import tuned
from bot.rhum.moves import Moves
from bot.rhum.view import View

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


def plan(level: Level, view: View, seed: int = 0) -> Moves:
    """The seat's next moves, up to the next card that it cannot foresee.

    Before the draw that is one Draw or Take. After it, the rest of the turn.
    No level leaves anything to chance, so the seed changes nothing.
    """
    if level == "hard":
        return hard.plan(view, tuned())
    return normal.plan(view, tuned()) if level == "normal" else easy.plan(view)
