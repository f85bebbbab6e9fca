"""Clocks, absences, pauses and votes."""

import time

import pytest

from bot.table.actions import Join, Leave, Tick
from bot.table.people import BOT, DAY, HOUR, MINUTE, WEEK
from tests.support.games import position
from tests.support.tables import act, table_with
from tests.support.thumb import turn_message


async def turn_number(club, group):
    return (await club.table(group)).turn


async def test_the_bot_cuts_after_a_minute(club):
    group, users = await club.gather(3)
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    assert group.find("The draw for dealer")
    await club.wait(59)
    assert "is cutting" in group.last.text
    await club.wait(1)
    assert "to play" in group.last.text


@pytest.mark.parametrize(
    ("clock", "warning", "words"),
    [
        (120, 30, "30 seconds"),
        (300, 60, "1 minute"),
        (HOUR, 600, "10 minutes"),
        (DAY, 3 * HOUR, "3 hours"),
    ],
)
async def test_one_reminder_and_then_the_computer_finishes_the_turn(club, clock, warning, words):
    group, users = await club.match(3, clock=clock)
    sleeper, turn = club.on_turn(users), await turn_number(club, group)
    await club.wait(clock - warning - 1)
    assert not sleeper.chat.find("left for your turn")
    await club.wait(1)
    await club.wait(warning - 1)
    until = time.strftime("%H:%M", time.gmtime(club.clock.date() + 1))
    assert [m.text for m in sleeper.chat.messages if "left for" in m.text] == [
        f"⏱ {words} left for your turn in Friday cards. It ends at {until} UTC."
    ]
    assert await turn_number(club, group) == turn
    await club.wait(1)
    assert await turn_number(club, group) == turn + 1


async def test_a_timeout_drops_the_draft_and_tells_its_owner(club):
    group, anna = await club.holding("5S 6S JK KD 9H")
    await club.press(anna, "5♤", "6♤", "🃏", "Meld")
    await club.look()
    await club.press(anna, "Meld 🃏=4♤")
    await club.wait(300)
    assert "went back to your hand" in anna.chat.find("You missed your turn").text
    assert "🃏=4♤" not in group.last.text


async def test_after_two_missed_turns_the_computer_minds_the_seat_until_they_are_back(club):
    group, users = await club.match(3)
    sleeper = club.on_turn(users)
    for _ in range(2):
        assert not group.find("missed two turns")
        while club.on_turn(users) is not sleeper:
            await club.play_turn(users)
        await club.wait(300)
    assert group.find(f"{sleeper.name} has missed two turns")
    for _ in range(3):
        assert await club.play_turn(users) is not sleeper
    await club.press(sleeper, "I'm back")
    assert sleeper in [await club.play_turn(users) for _ in range(5)]


async def test_leaving_and_coming_back_buys_no_time(club):
    group, users = await club.match(3)
    staller, turn = club.on_turn(users), await turn_number(club, group)
    await club.wait(290)
    for command in ("/leave", "/join"):
        staller.command(group, command)
    await club.settle()
    await club.wait(10)
    assert await turn_number(club, group) == turn + 1


async def test_computers_never_play_on_alone(club):
    group, (anna,) = await club.match(1, computers=3)
    await club.send(anna, group, "/leave")
    table = await club.table(group)
    await club.wait(WEEK)
    assert await club.table(group) == table
    assert group.find("Everyone is away")
    await club.press(anna, "I'm back")
    assert turn_message(anna)


async def test_taking_a_seat_but_never_a_second_one(club):
    group, (anna, bruno) = await club.match(2, computers=1, clock=0)
    eva = await club.person("Eva")
    group.join(eva)
    await club.send(anna, group, "/leave")
    choice = await club.send(eva, group, "/join")
    assert choice.labels == ["Take the seat of Anna", "Take the seat of 🤖 Ciro"]
    await club.tap(eva, choice, "Anna")
    assert group.find("Eva takes the seat of Anna")
    assert not anna.chat.find(button="I'm back")
    assert "another hand" in (await club.tap(anna, choice, "Ciro")).text
    assert "already" in (await club.tap(bruno, choice, "Ciro")).text


async def test_with_the_clock_off_the_others_vote_to_skip(club):
    group, users = await club.match(3, clock=0)
    absent, turn = club.on_turn(users), await turn_number(club, group)
    first, second = (user for user in users if user is not absent)
    table = group.last
    assert "two minutes" in (await club.tap(first, table, "Skip turn")).text
    await club.wait(2 * MINUTE)
    await club.tap(first, table, "Skip turn")
    ballot = group.last
    assert "1 of the 2 needed" in ballot.text
    assert "Only the players" in (await club.tap(group.olga, ballot, "Yes")).text
    assert "play it" in (await club.tap(absent, ballot, "No")).text
    await club.tap(first, ballot, "Yes")
    assert await turn_number(club, group) == turn
    await club.tap(second, ballot, "Yes")
    assert await turn_number(club, group) == turn + 1
    assert (
        ballot.text == f"Let the computer play this turn for {absent.name}?\nThe vote has passed."
    )


async def test_a_player_who_is_playing_cannot_be_skipped(club):
    group, users = await club.match(2, computers=1, clock=0)
    player = club.on_turn(users)
    await club.wait(HOUR)
    await club.press(player, "Draw two")
    other = next(user for user in users if user is not player)
    assert "two minutes" in (await club.tap(other, group.last, "Skip turn")).text


async def test_one_player_can_move_on_a_table_of_sleepers(club):
    group, users = await club.match(3, clock=0)
    awake, turn = users[users.index(club.on_turn(users)) - 1], await turn_number(club, group)
    await club.wait(HOUR)
    await club.tap(awake, group.last, "Skip turn")
    ballot = group.last
    assert "passes after 10 minutes" in ballot.text
    question = f"Let the computer play this turn for {club.on_turn(users).name}?"
    yes = ballot.button("Yes")
    await club.wait(10 * MINUTE)
    assert await turn_number(club, group) == turn + 1
    assert (ballot.text, ballot.labels) == (f"{question}\nThe vote has passed.", [])
    assert "out of date" in (await club.tap(awake, ballot, yes)).text


def test_coming_back_does_not_undo_a_missed_turn():
    table = table_with(position("KD 5S"))
    table = act(table, Tick(BOT), table.deadline)
    table = act(act(table, Leave(1), table.deadline), Join(1), table.deadline)
    assert (table.covered, table.seats[0].missed) == (True, 1)


async def test_a_newcomer_cannot_end_the_match_of_those_who_are_away(club):
    group, users = await club.match(2, computers=1)
    for user in users:
        user.block()
    group.join(eva := await club.person("Eva"))
    assert "no seat" in (await club.tap(eva, group.find(button="My hand"), "I'm back")).text
    await club.send(eva, group, "/join")
    await club.tap(eva, await club.send(eva, group, "/endgame"), "Yes")
    assert (await club.table(group)).playing


async def test_when_all_have_left_any_of_them_can_end_it(club):
    group, users = await club.match(3)
    for user in users:
        await club.send(user, group, "/leave")
    await club.tap(users[0], await club.send(users[0], group, "/endgame"), "Yes")
    assert (await club.table(group)).phase == "over"


async def test_a_majority_changes_the_clock_during_a_match(club):
    group, users = await club.match(4)
    turn = await turn_number(club, group)
    await club.tap(users[0], await club.send(users[0], group, "/settings"), "24 hours")
    ballot = group.last
    await club.tap(users[1], ballot, "Yes")
    assert "2 of the 3 needed" in ballot.text
    await club.tap(users[2], ballot, "Yes")
    await club.wait(20 * HOUR)
    assert group.find("From now on: 24 hours")
    assert await turn_number(club, group) == turn


async def test_a_pause_holds_for_days(club):
    group, users = await club.match(3)
    user, turn = club.on_turn(users), await turn_number(club, group)
    message = turn_message(user)
    draw = message.button("Draw two")
    await club.wait(200)
    group.join(eva := await club.person("Eva"))
    assert "no seat" in (await club.send(eva, group, "/pause")).text
    await club.send(users[0], group, "/pause")
    assert "paused" in (await club.tap(user, message, draw)).text
    await club.wait(3 * DAY)
    await club.send(users[1], group, "/resume")
    assert not turn_message(user).silent
    await club.wait(299)
    assert await turn_number(club, group) == turn
    await club.wait(1)
    assert await turn_number(club, group) == turn + 1


async def test_ending_asks_first_and_needs_a_majority_of_those_present(club):
    group, users = await club.match(4)
    await club.send(users[3], group, "/leave")
    question = await club.send(users[0], group, "/endgame")
    await club.tap(users[0], question, "No, play on")
    assert question.text == "End this match for everyone?\nThe vote has failed: nothing changes."
    assert question.labels == []
    question = await club.send(users[0], group, "/endgame")
    for user in (users[0], users[0], users[3]):
        await club.tap(user, question, "Yes, end it")
    assert (await club.table(group)).playing
    await club.tap(users[1], question, "Yes, end it")
    assert all(chat.find("ended early") for chat in (group, users[2].chat))
    assert not club.on_turn(users)


@pytest.mark.parametrize(("clock", "pause"), [(300, True), (HOUR, False)])
async def test_an_onlooker_waits_a_week_for_a_paused_or_slow_table(club, clock, pause):
    group, users = await club.match(1, computers=2, clock=clock)
    eva = await club.person("Eva")
    group.join(eva)
    await club.send(users[0], group, "/pause" if pause else "/leave")
    await club.wait(WEEK - MINUTE)
    assert (await club.table(group)).playing
    assert "after a week" in (await club.send(eva, group, "/endgame")).text
    await club.wait(MINUTE)
    await club.tap(eva, await club.send(eva, group, "/endgame"), "Yes")
    assert (await club.table(group)).phase == "over"


@pytest.mark.parametrize(("clock", "life"), [(300, HOUR), (0, HOUR), (DAY, WEEK)])
async def test_a_lobby_expires(club, clock, life):
    group, users = await club.gather(2)
    lobby = await club.lobby(group, users)
    await club.forge(users[0], lobby, f"set:clock:{clock}:null")
    await club.wait(life - 1)
    assert group.find(button="Deal") is lobby
    await club.wait(1)
    assert (group.find(button="Deal"), group.last.text) == (None, "The lobby has expired.")


async def test_an_admin_kicks_from_a_lobby_and_from_a_match(club):
    group, users = await club.gather(4)
    lobby = await club.lobby(group, users)
    assert "admin" in (await club.send(users[0], group, "/kick")).text
    await club.send(group.olga, group, "/kick", reply_to=users[3].say(group, "hello"))
    assert "Dario" not in lobby.text
    assert "removed you" in (await club.tap(users[3], lobby, "Join")).text

    await club.tap(users[0], lobby, "Deal")
    choice = await club.send(group.olga, group, "/kick")
    assert "admin" in (await club.tap(users[0], choice, "Bruno")).text
    await club.tap(group.olga, choice, "Bruno")
    assert "removed you" in (await club.send(users[1], group, "/join")).text
    assert not users[1].chat.find("Friday cards · hand")
    group.olga.start()
    await club.settle()
    await club.send(group.olga, group, "/join")
    assert group.find("Olga takes the seat of Bruno")


async def test_time_without_telegram_counts_against_nobody(club):
    group, _ = await club.match(3)
    turn = await turn_number(club, group)
    await club.tg.go_offline()
    await club.settle()
    await club.wait(HOUR, step=600)
    await club.tg.come_back()
    await club.wait(200, step=20)
    assert club.tg.polling
    assert await turn_number(club, group) == turn


async def test_a_table_that_waits_says_so(club):
    group, (anna,) = await club.match(1, computers=2)
    for _ in range(2):
        await club.wait(300)
    assert "The table waits" in anna.chat.find("You missed your turn").text
    for command in ("/pause", "/resume"):
        await club.send(anna, group, command)
    assert "everyone is away" in group.last.text
