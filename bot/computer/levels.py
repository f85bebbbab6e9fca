"""The three levels of computer player."""

from typing import Literal, get_args

from bot.computer import easy
from bot.computer.card_counts import REDS, copies
from bot.computer.choices import Choice, Choices, best
from bot.computer.network import Networks, tuned
from bot.computer.race import chance_of_winning
from bot.rhum.moves import Moves
from bot.rhum.view import View

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
# Layings whose neighbours `hard` tries. By its own reckoning, more gain under a point a hand.
ROUNDS = 12


def plan(level: Level, view: View, seed: int = 0, networks: Networks | None = None) -> Moves:
    """The seat's next moves, up to the next card that it cannot foresee.

    Before the draw that is one Draw or Take. After it, the rest of the turn.
    No level leaves anything to chance, so the seed changes nothing.
    The networks are the bot's own unless others are given.
    """
    if level == "hard":
        return _hard(view, networks or tuned())
    return _normal(view, networks or tuned()) if level == "normal" else easy.plan(view)


def _normal(view: View, networks: Networks) -> Moves:
    """Weighs the pile and its discard, and holds nothing back."""
    choices = Choices(view, networks)
    if not view.board.drawn:
        return choices.moves(best(choices.draws()))
    return choices.moves(best(choices.discards(choices.layings.fullest()[-1])))


def _hard(view: View, networks: Networks) -> Moves:
    """Also chooses what to hold back, and when to close."""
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
    """The endings that keep fewest red threes back. The networks can overrate keeping one."""
    kept = [(copies(choice.laying.hand) & REDS).bit_count() for choice in endings]
    fewest = min(kept, default=0)
    return [choice for choice, count in zip(endings, kept, strict=True) if count == fewest]
