"""Corners of coming, going and missing a turn."""

import pytest
from msgspec.structs import replace

from bot.rhum import read_cards
from bot.rhum.moves import Draw
from bot.table import actions
from bot.table.feedback import Refused, Say
from bot.table.people import BOT, HOUR
from tests.support.games import position
from tests.support.tables import act, lobby, pick, press, table_with

KING = read_cards("KD")


def refusal(table, action, now=0):
    with pytest.raises(Refused) as refused:
        act(table, action, now)
    return refused.value.say


def test_nobody_new_sits_down_in_the_hand_in_which_someone_was_forgotten():
    table = act(table_with(position("KD 5S")), actions.Leave(2, "forgotten"))
    assert refusal(table, actions.Join(5, seat=1)) is Say.SEAT_LATER
    waiting = act(table, actions.Join(5))
    assert (waiting.seats, waiting.queue) == (table.seats, (5,))


def test_a_seat_is_free_at_once_if_its_player_was_forgotten_before_the_deal():
    table = act(act(lobby(), actions.Start(1)), actions.Leave(2, "forgotten"))
    assert act(table, actions.Join(5)).holds_seat(5)


def test_someone_who_has_left_is_shown_the_way_back():
    table = act(table_with(position("KD 5S")), actions.Leave(2))
    assert refusal(table, actions.Pause(2, True)) is Say.AWAY


def test_someone_who_comes_back_has_not_walked_out():
    table = act(table_with(position("KD 5S")), actions.Leave(2))
    assert (table.walked, act(table, actions.Join(2)).walked) == ((2,), ())


def test_leaving_on_ones_turn_takes_back_the_draft():
    table = press(table_with(position("5S 6S 7S KD 9H")), "lay_all")
    assert table.draft.steps
    assert not act(table, actions.Leave(1)).draft.steps


def test_a_vote_from_another_evening_does_not_count():
    table = act(table_with(position("KD 5S")), actions.Propose(1, "clock", 0))
    vote = actions.Vote(2, table.ballots[0].id, True)
    assert len(act(table, vote, HOUR - 1).ballots[0].ayes) == 2
    assert refusal(table, vote, HOUR) is Say.OUT_OF_DATE


def test_a_vote_fails_as_soon_as_it_cannot_pass():
    table = act(table_with(position("KD 5S")), actions.Propose(1, "clock", 0))
    table = act(table, actions.Vote(2, table.ballots[0].id, False))
    assert act(table, actions.Vote(3, table.ballots[0].id, False)).ballots == ()


@pytest.mark.parametrize(("turns_late", "moves_late"), [(1, 0), (0, 1)])
def test_a_computers_move_for_another_position_is_refused(turns_late, moves_late):
    table = act(table_with(position("KD 5S", drawn=False)), actions.Leave(1))
    move = actions.ComputerActs(BOT, table.turn - turns_late, moves_late, (Draw(),))
    assert refusal(table, move) is Say.OUT_OF_DATE
    assert act(table, actions.ComputerActs(BOT, table.turn, 0, (Draw(),))).hand.board.drawn


def test_finishing_a_turn_wipes_out_a_missed_one():
    table = table_with(position("KD 5S"))
    table = replace(table, seats=(replace(table.seats[0], missed=1), *table.seats[1:]))
    assert press(pick(table, KING), "discardKD").seats[0].missed == 0


def test_a_player_whose_time_is_up_cannot_play_beside_the_computer():
    table = table_with(position("KD 5S"))
    table = act(table, actions.Tick(BOT), table.deadline)
    assert refusal(table, actions.Pick(1, table.turn, KING[0])) is Say.TIME_UP
