"""The tables at which the networks practise: who plays, and by what rules."""

from random import Random

import msgspec

from bot.computer.levels import Level
from bot.computer.network import Networks
from bot.computer.training.twins import Practice, Story
from bot.rhum.match import Match
from bot.rhum.rules import CHOICES, STYLES, Rules
from bot.rhum.view import count_sides, side_of

TWINS = 3  # of each hand
# Shares of the hands.
THREE_PLAYERS = 0.18
TACTICAL = 0.25
HOUSE_RULES = 0.06
BIG_OPENING = 0.25  # for each side
CARELESS = 0.08  # begin with turns played at random
# Not everyone that it meets will play as it does.
RIVALS: dict[Level, float] = {"easy": 0.5, "normal": 0.08, "hard": 0.42}


def _rules(rng: Random) -> Rules:
    chosen: dict[str, int | str] = {}
    if rng.random() < HOUSE_RULES:
        # One rule at a time: every set of rules has its own tables of melds to build.
        name = rng.choice([name for name in CHOICES if name != "target"])
        chosen[name] = rng.choice(CHOICES[name][1:])
    elif rng.random() < TACTICAL:
        chosen["sets"] = STYLES["tactical"]
    return msgspec.convert(chosen, Rules)


def practise(networks: Networks, seed: str, drill: bool) -> list[Story]:
    """One deal, at a table that follows from the seed."""
    rng = Random(seed)
    rules, players = _rules(rng), 3 if rng.random() < THREE_PLAYERS else 4
    rival = rng.choices(list(RIVALS), list(RIVALS.values()))[0]
    levels: list[Level] = [rival if side_of(seat, players) else "hard" for seat in range(players)]
    sides = range(count_sides(players))
    totals = tuple(rules.big_opening_from * (rng.random() < BIG_OPENING) for _ in sides)
    deck = tuple(rng.sample(rules.pack, len(rules.pack)))
    match = Match(rules, players, rng.randrange(players), totals)
    hand = match.deal(deck, rng.randrange(1, len(deck)))
    practice = Practice(levels, networks, rng)
    if rng.random() < CARELESS:
        hand = practice.carelessly(hand, rng.randint(1, 12))
    practice.play(hand, TWINS, drill)
    return practice.stories
