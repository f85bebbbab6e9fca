"""The rule of credit, at its edge: half of a seat's turns."""

import pytest
from msgspec.structs import replace

from bot.rhum.record import HandRecord
from bot.table import actions
from bot.table.state import FinishedHand, Handover
from bot.table.stats.credit import Credit
from tests.support.tables import act, lobby

ANNA, ELENA = 1, 5


def parts(minded=(), sat_on=0):
    """After a hand of six turns each, of which Anna's seat had 1, 4, 7… and won the match."""
    table = act(lobby(3), actions.Start(ANNA))
    who, handovers = table.who, ()
    if sat_on:
        table = act(act(table, actions.Leave(ANNA)), actions.Join(ELENA))
        who, handovers = table.who, (Handover(0, ANNA, sat_on),)
    record = HandRecord("", 52, ("draw", "discard KD") * 18)
    hand = FinishedHand(record, None, who, who, (), minded, (sat_on, 0, 0), handovers)
    match = replace(table.match, totals=(2000, 0, 0), hands=((2000, 0, 0),), winner=0)
    table = replace(table, phase="over", match=match, first_dealer=2, pack=None)
    found = Credit(table, [hand]).parts
    return found.get(ANNA), found.get(ELENA)


@pytest.mark.parametrize(
    ("minded", "part"),
    [((), "played"), ((1, 4, 7), "played"), ((1, 4, 7, 10), "left"), ((2, 3, 5, 6), "played")],
)
def test_credit_needs_half_of_the_seats_turns_in_person(minded, part):
    assert parts(minded) == (part, None)


@pytest.mark.parametrize(("sat_on", "part"), [(10, "played"), (11, None)])
def test_a_latecomer_needs_half_too_and_with_fewer_is_not_charged(sat_on, part):
    assert parts(sat_on=sat_on) == ("left", part)
