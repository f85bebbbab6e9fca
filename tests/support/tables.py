"""Tables without a bot around them."""

from functools import cache
from random import Random

from msgspec.structs import replace

from bot.i18n.translator import translator_for
from bot.screens.audience import Audience
from bot.table import actions, daily
from bot.table.apply import apply
from bot.table.lobby import new_table
from bot.table.people import DAY, Circle, Group, Options, Person
from bot.table.step import Step


def act(table, action, now=0):
    return apply(table, action, now, Random(table.version)).table


def lobby(people=4, circle=False, **options):
    home = (Circle if circle else Group)(
        key=99, chat_id=-1, name="Club", options=Options(**options)
    )
    table = new_table(home, "abcdefghij", "invite", 1, None, 0)
    for person in range(1, people + 1):
        table = act(table, actions.Join(person))
    return table


def deal(table):
    """Deal to those who are seated. Two people play against each other."""
    return act(table, actions.Start(1, two="head_to_head" if table.two_to_choose else None))


def table_with(hand, **options):
    """A match of people numbered from 1, in the middle of this hand."""
    table = deal(lobby(len(hand.held), rules=hand.board.rules, **options))
    table = act(table, actions.Cut(table.who[table.to_act], table.turn, 52))
    return replace(table, hand=hand)


@cache
def days_deal(seed=0):
    return daily.draw(Options(), 1_800_000_000, Random(seed))


def try_at(deal):
    """Person 1's try at a deal of home 99, which has a day to run."""
    person = Person(key=1, chat_id=1, name="Anna")
    step = Step(new_table(person, "abcdefghij", "invite", -1, None, 0), 0, Random(0))
    daily.begin_try(step, 99, deal, "UTC", DAY)
    return step.table


def press(table, offer):
    return act(
        table, actions.Press(table.who[table.to_act], table.turn, table.draft.revision, offer)
    )


def pick(table, cards):
    for card in cards:
        table = act(table, actions.Pick(table.who[table.to_act], table.turn, card))
    return table


def audience(language="en", names=("Anna", "Bruno", "Carla", "Dario"), **rest):
    return Audience(translator_for(language), "RhumBot", names=dict(enumerate(names, 1)), **rest)
