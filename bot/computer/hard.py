"""The strongest player: it also chooses what to hold back, and when to close."""

from bot.computer.choices import Choices, best
from bot.computer.network import tuned
from bot.rhum.moves import Moves
from bot.rhum.view import View


def plan(view: View) -> Moves:
    choices = Choices(view, tuned())
    return choices.moves(best(choices.endings() if view.board.drawn else choices.draws()))
