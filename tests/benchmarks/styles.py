"""How long a hand lasts in each style of play, with four computers of one level."""

from functools import partial
from statistics import mean

from bot.computer.contest import play_hand
from bot.computer.levels import plan
from bot.rhum import Match, Rules
from tests.benchmarks.report import Row, percentile

STYLES = {"Classic": Rules(), "Tactical": Rules(sets="distinct_to_lay")}
HANDS = {"easy": 1000, "hard": 400}
PLAYERS = 4


def _turns(rules, level, seed):
    """Each seat's turns in a match's first hand. Both styles get the same deals."""
    match = Match.new(rules, PLAYERS, seed % PLAYERS)
    log = play_hand(match, [partial(plan, level)] * PLAYERS, f"styles/{seed}").board.log
    return [len({played.turn for played in log if played.seat == seat}) for seat in range(PLAYERS)]


def _rows(style, level):
    hands = [_turns(STYLES[style], level, seed) for seed in range(HANDS[level])]
    turns, short = list(map(sum, hands)), mean(min(seats) <= 1 for seats in hands)
    label = f"Turns a hand, {style}, four {level}: median"
    return [
        Row(label, percentile(turns, 50), "", detail=f"{len(hands)} hands"),
        Row("  mean", mean(turns), ""),
        Row("  hands in which someone gets one turn or none", 100 * short, "%"),
    ]


async def styles():
    return [row for level in HANDS for style in STYLES for row in _rows(style, level)]
