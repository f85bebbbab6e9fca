"""Tables without a bot around them."""

from random import Random

from msgspec.structs import replace

from bot.i18n.translator import translator_for
from bot.screens.audience import Audience
from bot.table import actions
from bot.table.apply import apply
from bot.table.lobby import new_table
from bot.table.people import Circle, Group, Options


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
