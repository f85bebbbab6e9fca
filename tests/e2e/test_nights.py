"""Quiet hours, as a group meets them."""

import pytest

from bot.table.people import DAY, HOUR, MINUTE
from tests.support.circles import circle, deal, table_of
from tests.support.clock import at
from tests.support.thumb import turn_message


async def slow_match(club, when, clock=HOUR, cut=True):
    await club.restart(down_for=at(when) - club.clock.date())
    group, users = await club.gather()
    lobby = await club.lobby(group, users)
    assert "do not know" in (await club.send(users[0], group, "/timezone Atlantis")).text
    page = await club.send(users[0], group, "/timezone rome")
    await club.tap(users[0], page, "Quiet hours: off")
    await club.forge(users[0], lobby, f"set:clock:{clock}:null")
    assert "Quiet from 23:00 to 8:00, Rome time" in lobby.text
    await club.tap(users[0], lobby, "Deal")
    if cut:
        await club.tap_once(users)
    return group, users


def deadline_of(message):
    return next(e.unix_time for e in message.entities if e.type == "date_time")


async def until(club, when):
    await club.wait(at(when) - club.clock.date(), step=10 * MINUTE)


async def test_nobody_is_woken_or_loses_a_turn_across_a_change_of_summer_time(club):
    group, users = await slow_match(club, "2027-03-27 22:30")
    first = club.on_turn(users)
    assert not turn_message(first).silent
    assert deadline_of(turn_message(first)) == deadline_of(group.last) == at("2027-03-28 08:30")
    await until(club, "2027-03-28 01:00")
    await club.play_turn(users)
    second = club.on_turn(users)
    assert turn_message(second).silent
    assert deadline_of(turn_message(second)) == at("2027-03-28 09:00")
    await until(club, "2027-03-28 08:40")
    assert second.chat.last is turn_message(second)
    await until(club, "2027-03-28 08:50")
    assert "10 minutes left" in second.chat.last.text
    assert not second.chat.last.silent
    await until(club, "2027-03-28 09:00")
    assert second.chat.find("You missed your turn")


async def test_an_outage_moves_the_deadline_round_the_night(club):
    _, users = await slow_match(club, "2027-02-01 21:00", clock=DAY)
    player = club.on_turn(users)
    assert deadline_of(turn_message(player)) == at("2027-02-03 15:00")
    await club.restart(down_for=8 * HOUR)  # two of them waking hours
    await club.wait(1)
    assert deadline_of(turn_message(player)) == at("2027-02-03 17:00")
    await club.wait(at("2027-02-03 16:55") - club.clock.date(), step=HOUR)
    assert not player.chat.find("You missed")
    await club.wait(6 * MINUTE)
    assert player.chat.find("You missed")


async def test_on_a_slow_clock_the_cut_waits_for_its_player(club):
    group, users = await slow_match(club, "2027-02-01 12:00", cut=False)
    cutter = club.on_turn(users)
    assert deadline_of(turn_message(cutter)) == at("2027-02-01 13:00")
    await until(club, "2027-02-01 12:50")
    assert "10 minutes left" in cutter.chat.last.text
    assert (await club.table(group)).phase == "cut"
    await until(club, "2027-02-01 13:00")
    assert (await club.table(group)).phase == "play"


async def test_a_fast_clock_runs_and_rings_at_night(club):
    _, users = await slow_match(club, "2027-02-01 23:30", clock=5 * MINUTE)
    turn = turn_message(club.on_turn(users))
    assert (turn.silent, deadline_of(turn)) == (False, at("2027-02-01 23:35"))


QUESTION = "Shall the clock stand still at night?"


async def test_a_slow_clock_asks_once_about_nights_and_then_nobody_is_away_by_morning(club):
    await club.restart(down_for=at("2027-02-01 22:30") - club.clock.date())
    group, users = await club.gather()
    lobby = await club.lobby(group, users)
    for clock in (HOUR, DAY, 5 * MINUTE, HOUR):
        await club.forge(users[0], lobby, f"set:clock:{clock}:null")
    [question] = [message for message in group.bot_messages if QUESTION in message.text]
    await club.tap(users[0], lobby, "Deal")
    await club.tap(users[1], question, "Rome")
    assert "Quiet from 23:00 to 8:00, Rome time" in question.text
    await until(club, "2027-02-02 08:00")
    assert len((await club.table(group)).present) == 3
    assert not any(user.chat.find("You missed") for user in users)


async def test_a_circle_is_asked_too_and_a_no_is_kept(club):
    users, _ = await circle(club)
    await deal(club, users, clock=HOUR)
    assert [bool(user.chat.find(QUESTION)) for user in users] == [True, False, False]
    await club.tap(users[0], users[0].chat.find(QUESTION), "No")
    await club.send(users[1], users[1].chat, "/timezone Napoli")
    options = (await table_of(club, users[0])).options
    assert (options.zone, options.quiet) == ("Europe/Rome", None)


@pytest.mark.parametrize("zone", ["GMT+2", "UTC+2", "+02:00", "Cape Town"])
async def test_nights_are_set_mid_match_by_a_player_in_a_zone_that_is_ahead(club, zone):
    await club.restart(down_for=at("2027-02-01 21:30") - club.clock.date())  # an hour behind them
    group, users = await club.match(clock=HOUR)
    group.join(onlooker := club.tg.user("Ugo"))
    assert "Only an admin or a seated" in (await club.send(onlooker, group, "/timezone Lima")).text
    assert "It is 22:30 there now" in (await club.send(users[0], group, f"/timezone {zone}")).text
    assert deadline_of(turn_message(club.on_turn(users))) == at("2027-02-02 07:30")
    await until(club, "2027-02-01 22:10")
    await club.play_turn(users)
    assert turn_message(club.on_turn(users)).silent
