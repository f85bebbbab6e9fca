"""The strongest player: it also chooses what to hold back, and when to close."""

from bot.computer.choices import Choices, best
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
    others = [choice for choice in endings if choice.moment != "closing"]
    finalists = [best(found) for found in (closes, others) if found]
    reading = choices.features.reading
    return choices.moves(max(finalists, key=lambda choice: chance_of_winning(choice, reading)))
