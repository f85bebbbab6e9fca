"""Real states of a table, from matches that the easy computer plays for four people."""

from functools import cache
from itertools import count, islice
from random import Random

from bot.computer.levels import plan
from bot.table import hands, lobby
from bot.table.actions import Start
from bot.table.people import Group
from bot.table.step import Step

PEOPLE = (1, 2, 3, 4)  # their keys, until a database gives them others
KEPT_ONE_IN = 8  # turns


def _steps(seed):
    """A whole match: one step for each cut, each draw, and the rest of each turn."""
    rng = Random(seed)
    table = lobby.new_table(Group(key=5, chat_id=0, name=""), "", "", 1, None, 0)
    for person in PEOPLE:
        table = lobby.seated(table, person)
    step = Step(table, 0, rng)
    lobby.start(step, Start(PEOPLE[0]))
    while step.table.playing:
        step = Step(step.table, 0, rng)
        if step.table.hand:
            hands.play(step, plan("easy", step.table.hand.view()))
        else:
            hands.cut(step, rng.choice(hands.CUT_DEPTHS))
        yield step


@cache
def unfinished(number):
    """Tables at the start of a turn, from every part of a hand and of a match."""
    rng = Random(0)
    tables = (step.table for seed in count() for step in _steps(seed))
    at_a_turn = (table for table in tables if table.hand and not table.hand.board.drawn)
    return list(islice((table for table in at_a_turn if not rng.randrange(KEPT_ONE_IN)), number))


def finished(seed):
    """A table whose match was won, and its hands."""
    steps = list(_steps(seed))
    return steps[-1].table, [step.finished for step in steps if step.finished]
