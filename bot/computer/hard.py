"""The strongest player: it looks ahead at the stock, and chooses what to hold back."""

from operator import attrgetter
from random import Random

from msgspec.structs import replace

from bot.computer.choices import Choice, Choices, best
from bot.computer.network import Networks
from bot.computer.race import chance_of_winning
from bot.rhum.cards import Card
from bot.rhum.moves import Moves
from bot.rhum.view import View

# Layings whose neighbours it tries. Twice as many gain about half a point a hand.
ROUNDS = 12
# Up to so many ways to begin the turn, if they are this close to the best, are each played out
# on so many guesses at the stock. A hand too large for that to be quick goes without.
FINALISTS = 3
CLOSE_CALL = 25
GUESSES = 6
LARGE_HAND = 26


def plan(view: View, networks: Networks, seed: int) -> Moves:
    choices = Choices(view, networks)
    return choices.moves(_ending(choices) if view.board.drawn else _beginning(choices, seed))


def _beginning(choices: Choices, seed: int) -> Choice:
    ranked = sorted(choices.draws(), key=attrgetter("gain"), reverse=True)
    finalists = [c for c in ranked[:FINALISTS] if c.gain > ranked[0].gain - CLOSE_CALL]
    if len(finalists) == 1 or max(choice.laying.size for choice in finalists) > LARGE_HAND:
        return ranked[0]
    unseen, rng = choices.features.reading.unseen_cards(), Random(seed)
    if len(unseen) < 2:
        return ranked[0]
    guesses = [rng.sample(unseen, 2) for _ in range(GUESSES)]
    # A few guesses are about as much to be trusted as the network's first opinion.
    return max(finalists, key=lambda choice: choice.gain + _played_out(choices, choice, guesses))


def _played_out(choices: Choices, choice: Choice, guesses: list[list[Card]]) -> float:
    """The average gain of the whole turn, if it begins so and the stock holds these cards."""
    view = choices.view.after(*choices.moves(choice))
    total = 0.0
    for guess in guesses:
        cards = tuple(sorted([*view.cards, *guess[: view.me.held - len(view.cards)]]))
        total += best(Choices(replace(view, cards=cards), choices.networks).endings(2)).gain
    return choice.sure + total / len(guesses)


def _ending(choices: Choices) -> Choice:
    endings = choices.endings(ROUNDS)
    closes = [choice for choice in endings if choice.moment == "closing"]
    others = [choice for choice in endings if choice.moment != "closing"]
    finalists = [best(found) for found in (closes, others) if found]
    return max(finalists, key=lambda choice: chance_of_winning(choice, choices.features.reading))
