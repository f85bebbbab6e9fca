"""The three levels of computer player."""

from typing import Literal, get_args

from bot.computer import easy, hard, normal
from bot.computer.network import Networks, tuned
from bot.rhum.moves import Moves
from bot.rhum.view import View

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


def plan(level: Level, view: View, seed: int = 0, networks: Networks | None = None) -> Moves:
    """The seat's next moves, up to the next card that it cannot foresee.

    Before the draw that is one Draw or Take. After it, the rest of the turn.
    No level leaves anything to chance, so the seed changes nothing.
    The networks are the bot's own unless others are given.
    """
    if level == "hard":
        return hard.plan(view, networks or tuned())
    return normal.plan(view, networks or tuned()) if level == "normal" else easy.plan(view)
