"""A straightforward player: it weighs the pile and its discard, and holds nothing back."""

from bot.computer.choices import Choices, best
from bot.computer.network import Networks
from bot.rhum.moves import Moves
from bot.rhum.view import View


def plan(view: View, networks: Networks) -> Moves:
    choices = Choices(view, networks)
    if not view.board.drawn:
        return choices.moves(best(choices.draws()))
    return choices.moves(best(choices.discards(choices.layings.fullest()[-1])))
