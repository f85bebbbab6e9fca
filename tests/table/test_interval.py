"""The sheet stays until those at the live table are ready, and never past its time."""

from random import Random

import pytest

from bot.screens.live_table.frame import frame
from bot.screens.wording.status import between_hands
from bot.screens.wording.text import as_plain
from bot.table import actions
from bot.table.apply import apply
from bot.table.feedback import Refused, Say
from bot.table.people import BOT
from bot.table.views import view_for
from tests.support.games import position
from tests.support.tables import audience, table_with

ADMIN, NEWCOMER = 50, 5


class Interval:
    """Four people, whose hand was scored at time 0."""

    def __init__(self, at_page, paced=True):
        self.table, self.at_page, self.paced = table_with(position("5S 6S 7S")), at_page, paced
        self.do(actions.Press(1, self.table.turn, 0, "lay_all"))

    def do(self, action, now=0):
        step = apply(self.table, action, now, Random(0), False, self.paced, 0, self.at_page)
        self.table = step.table
        return self.table

    def ready(self, person, now):
        return self.do(actions.NextHand(person, self.table.turn), now)

    def frame(self, reader):
        return frame(view_for(self.table, reader, True), None, "suit", audience())

    def chat(self):
        return as_plain(between_hands(view_for(self.table, None), audience()))


@pytest.mark.parametrize(
    ("at_page", "paced", "seconds"), [((), True, 10), ((2,), True, 45), ((2,), False, 45)]
)
def test_how_long_it_allows(at_page, paced, seconds):
    interval = Interval(at_page, paced)
    assert interval.table.due == interval.frame(2).allowed == seconds
    assert f"deals after {seconds} seconds" in interval.chat()
    assert ("or sooner" in interval.chat()) == bool(at_page)
    with pytest.raises(Refused):
        interval.do(actions.Tick(BOT), seconds - 1)
    table = interval.do(actions.Tick(BOT), seconds)
    assert (table.interval, table.unready) == (False, ())


def test_it_ends_when_the_last_is_ready():
    interval = Interval((1, 2, 3, 4))
    for person in (1, 2, 3):
        assert interval.ready(person, 2).deadline == 45
    assert not interval.ready(4, 3).interval


@pytest.mark.parametrize(("ready_at", "ends"), [(3, 10), (12, None)])
def test_those_in_the_chat_keep_their_ten_seconds(ready_at, ends):
    table = Interval((2,)).ready(2, ready_at)
    assert (table.due if table.interval else None) == ends


def test_each_frame_says_who_is_waited_for():
    interval = Interval((1, 2, 3))
    interval.ready(1, 1)
    done, reading = interval.frame(1), interval.frame(2)
    assert [seat.ready for seat in done.seats] == [True, False, False, True]
    assert (done.commands, [button.label for button in reading.commands]) == ((), ["Ready"])
    assert as_plain(done.prompt).startswith("Waiting for Bruno and Carla ")
    assert "Also waiting for Carla," in as_plain(reading.prompt)
    assert not view_for(interval.table, None).listed("next_hand")
    with pytest.raises(Refused) as refusal:
        interval.ready(1, 2)
    assert refusal.value.say is Say.DEAL_WHEN_READY


@pytest.mark.parametrize(
    "going",
    [
        *(actions.Leave(2, why) for why in ("left", "removed", "blocked", "forgotten")),
        actions.Kick(ADMIN, 2),
        actions.LookAway(BOT, 3, 2),
    ],
)
def test_nobody_who_has_gone_is_waited_for(going):
    interval = Interval((1, 2))
    interval.ready(1, 1)
    assert not interval.do(going, 20).interval


def test_neither_a_newcomer_nor_a_new_clock_makes_it_longer():
    interval = Interval((1, 2, 3, 4))
    interval.do(actions.Leave(interval.table.who[interval.table.to_act]), 30)
    interval.do(actions.Join(NEWCOMER), 31)
    first, *others = interval.table.present[:3]
    ballot = interval.do(actions.Propose(first, "clock", 120), 32).last_ballot
    for person in others:
        interval.do(actions.Vote(person, ballot, True), 33)
    assert (interval.table.options.clock, interval.table.due) == (120, 45)


def test_a_pause_holds_it_and_then_it_begins_again():
    interval = Interval((1, 2))
    interval.ready(1, 1)
    assert interval.do(actions.Pause(3, True), 5).due is None
    assert [button.name for button in interval.frame(2).commands] == ["resume"]
    table = interval.do(actions.Pause(3, False), 1000)
    assert (table.unready, table.due) == ((2,), 1045)


def test_someone_who_is_left_alone_has_no_limit():
    interval = Interval((1, 2))
    for person in (2, 3, 4):
        interval.do(actions.Leave(person), 1)
    assert [button.label for button in interval.frame(1).commands] == ["Next hand"]
    assert interval.do(actions.LookAway(BOT, interval.table.turn, 1), 2).awaits_next_hand
    assert not interval.ready(1, 1000).interval
