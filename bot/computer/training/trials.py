"""Which other choice is worth a twin."""

from operator import attrgetter
from random import Random

from bot.computer.card_counts import REDS
from bot.computer.choices import Choice, best
from bot.rhum.cards import JOKER, is_red_three

BLUNDERS = 0.12  # of the twins: a review must put a price on moves that no computer makes
NEAR = 20  # points behind the best at which a choice is tried a quarter as often


def ranked(found: list[Choice]) -> list[Choice]:
    return sorted(found, key=attrgetter("gain"), reverse=True)


def second_thought(found: list[Choice], rng: Random) -> Choice:
    """Any choice but the best: mostly a near rival, sometimes a blunder."""
    top, *others = ranked(found)
    if rng.random() < BLUNDERS:
        wasteful = list(filter(_wasteful, others))
        return rng.choice(wasteful if wasteful and rng.random() < 0.6 else others)
    # Small variations are many, and would crowd out the one question of each kind: to take or
    # to draw, to close or to play on, and which card to throw.
    unlike = [choice for choice in others if _kind(choice) != _kind(top)]
    thrown = [choice for choice in others if choice.laying == top.laying]
    if unlike and rng.random() < 0.6:
        others = unlike
    elif thrown and rng.random() < 0.4:
        others = thrown
    nearness = [NEAR * NEAR / (NEAR * NEAR + (gap := top.gain - c.gain) * gap) for c in others]
    return rng.choices(others, [near * near for near in nearness])[0]


def other_reds(found: list[Choice]) -> Choice | None:
    """The best way to end the turn that lays more red threes than the very best, or fewer."""
    top = best(found)
    others = [choice for choice in found if (choice.laying.hand ^ top.laying.hand) & REDS]
    return best(others) if others and top.moment != "drawing" else None


def _wasteful(choice: Choice) -> bool:
    return choice.discard is not None and (choice.discard == JOKER or is_red_three(choice.discard))


def _kind(choice: Choice) -> tuple[str, bool]:
    return choice.moment, choice.moment == "drawing" and choice.sure > 0
