"""Clocks, absences, pauses and votes."""

import time

import pytest

from bot.table.actions import Join, Leave, Tick
from bot.table.people import BOT, DAY, HOUR, MINUTE, WEEK
from tests.support.games import position
from tests.support.tables import act, table_with
from tests.support.thumb import turn_message


async def turn_number(home):
    return (await home.table()).turn


async def test_the_bot_cuts_after_a_minute(club, home):
    users = await home.gather(3)
    await club.tap(users[0], await home.lobby(users), "Deal")
    cutter = club.on_turn(users)
    other = next(user for user in users if user is not cutter)
    assert home.find(other, "The draw for dealer")
    await club.wait(59)
    assert "is cutting" in home.chat(other).last.text
    await club.wait(1)
    assert not home.find(other, "is cutting")
    assert turn_message(club.on_turn(users)).text.startswith("Your turn")


@pytest.mark.parametrize(
    ("clock", "warning", "words"),
    [
        (120, 30, "30 seconds"),
        (300, 60, "1 minute"),
        (HOUR, 600, "10 minutes"),
        (DAY, 3 * HOUR, "3 hours"),
    ],
)
async def test_one_reminder_and_then_the_computer_finishes_the_turn(
    club, home, clock, warning, words
):
    users = await home.match(3, clock=clock)
    sleeper, turn = club.on_turn(users), await turn_number(home)
    await club.wait(clock - warning - 1)
    assert not sleeper.chat.find("left for your turn")
    await club.wait(1)
    await club.wait(warning - 1)
    until = time.strftime("%H:%M", time.gmtime(club.clock.date() + 1))
    assert [m.text for m in sleeper.chat.messages if "left for" in m.text] == [
        f"⏱ {words} left for your turn in Friday cards. It ends at {until} UTC."
    ]
    assert await turn_number(home) == turn
    await club.wait(1)
    assert await turn_number(home) == turn + 1


async def test_a_timeout_drops_the_draft_and_tells_its_owner(club, home):
    anna, bruno, *_ = await home.holding("5S 6S JK KD 9H")
    await club.press(anna, "5♤", "6♤", "🃏", "Meld")
    await club.look()
    await club.press(anna, "Meld 🃏=4♤")
    await club.wait(300)
    assert "went back to your hand" in anna.chat.find("You missed your turn").text
    assert "🃏=4♤" not in home.chat(bruno).last.text


async def test_after_two_missed_turns_the_computer_minds_the_seat_until_they_are_back(club, home):
    users = await home.match(3)
    sleeper = club.on_turn(users)
    other = next(user for user in users if user is not sleeper)
    for _ in range(2):
        assert not home.find(other, "missed two turns")
        while club.on_turn(users) is not sleeper:
            await club.play_turn(users)
        await club.wait(300)
    assert home.find(other, f"{sleeper.name} has missed two turns")
    for _ in range(3):
        assert await club.play_turn(users) is not sleeper
    await club.press(sleeper, "I'm back")
    assert sleeper in [await club.play_turn(users) for _ in range(5)]


async def test_leaving_and_coming_back_buys_no_time(club, home):
    users = await home.match(3)
    staller, turn = club.on_turn(users), await turn_number(home)
    await club.wait(290)
    for command in ("/leave", "/join"):
        staller.command(home.chat(staller), command)
    await club.settle()
    await club.wait(10)
    assert await turn_number(home) == turn + 1


async def test_computers_never_play_on_alone(club, home):
    (anna,) = await home.match(1, computers=3)
    await home.say(anna, "/leave")
    table = await home.table()
    await club.wait(WEEK)
    assert await home.table() == table
    assert home.find(anna, "Everyone is away")
    await club.press(anna, "I'm back")
    assert turn_message(anna)


async def test_taking_a_seat_but_never_a_second_one(club, home):
    anna, bruno = await home.match(2, computers=1, clock=0)
    eva = await home.newcomer("Eva")
    await home.say(anna, "/leave")
    choice = await home.say(eva, "/join")
    assert choice.labels == ["Take the seat of Anna", "Take the seat of 🤖 Ciro"]
    ciro = choice.button("Ciro")
    await club.tap(eva, choice, "Anna")
    assert home.find(bruno, "Eva takes the seat of Anna")
    assert not anna.chat.find(button="I'm back")
    assert choice.deleted != home.has_chat  # in a group, others may use it
    assert "another hand" in (await club.tap(anna, home.chat(anna).last, ciro)).text
    assert "already" in (await club.tap(bruno, home.chat(bruno).last, ciro)).text


async def test_with_the_clock_off_the_others_vote_to_skip(club, home):
    users = await home.match(3, clock=0)
    absent, turn = club.on_turn(users), await turn_number(home)
    first, second = (user for user in users if user is not absent)
    table = home.chat(first).last
    await club.look()
    assert "two minutes" in (await club.tap(first, table, "Skip turn")).text
    await club.wait(2 * MINUTE)
    await club.tap(first, table, "Skip turn")
    ballot = home.chat(first).last
    assert "1 of the 2 needed" in ballot.text
    if home.has_chat:  # in a circle only the voters are shown it
        assert "Only the players" in (await club.tap(home.olga, ballot, "Yes")).text
        assert "play it" in (await club.tap(absent, ballot, "No")).text
    await club.tap(first, ballot, "Yes")
    assert await turn_number(home) == turn
    await home.tap(second, "Yes")
    assert await turn_number(home) == turn + 1
    assert ballot.text == f"Let the computer play this turn for {absent.name}?\nDecided: yes."


async def test_a_player_who_is_playing_cannot_be_skipped(club, home):
    users = await home.match(2, computers=1, clock=0)
    player = club.on_turn(users)
    await club.wait(HOUR)
    await club.press(player, "Draw two")
    other = next(user for user in users if user is not player)
    assert "two minutes" in (await home.tap(other, "Skip turn")).text


async def test_one_player_can_move_on_a_table_of_sleepers(club, home):
    users = await home.match(3, clock=0)
    awake, turn = users[users.index(club.on_turn(users)) - 1], await turn_number(home)
    await club.wait(HOUR)
    await home.tap(awake, "Skip turn")
    ballot = home.chat(awake).last
    assert "passes after 10 minutes" in ballot.text
    question = f"Let the computer play this turn for {club.on_turn(users).name}?"
    yes = ballot.button("Yes")
    await club.wait(10 * MINUTE)
    assert await turn_number(home) == turn + 1
    assert (ballot.text, ballot.labels) == (f"{question}\nDecided: yes.", [])
    assert "out of date" in (await club.tap(awake, ballot, yes)).text


def test_coming_back_does_not_undo_a_missed_turn():
    table = table_with(position("KD 5S"))
    table = act(table, Tick(BOT), table.deadline)
    table = act(act(table, Leave(1), table.deadline), Join(1), table.deadline)
    assert (table.covered, table.seats[0].missed) == (True, 1)


async def test_a_newcomer_cannot_end_the_match_of_those_who_are_away(club, home):
    users = await home.match(2, computers=1)
    for user in users:
        user.block()
    eva = await home.newcomer("Eva")
    if home.has_chat:
        assert "no seat" in (await home.tap(eva, "I'm back")).text
    await home.say(eva, "/join")
    await club.tap(eva, await home.say(eva, "/endgame"), "Yes")
    assert (await home.table()).playing


async def test_when_all_have_left_any_of_them_can_end_it(club, home):
    users = await home.match(3)
    for user in users:
        await home.say(user, "/leave")
    await club.tap(users[0], await home.say(users[0], "/endgame"), "Yes")
    assert (await home.table()).phase == "over"


async def test_a_majority_changes_the_clock_during_a_match(club, home):
    users = await home.match(4)
    turn = await turn_number(home)
    await club.tap(users[0], await home.say(users[0], "/settings"), "24 hours")
    ballot = home.chat(users[1]).last
    await club.tap(users[1], ballot, "Yes")
    assert "2 of the 3 needed" in ballot.text
    await home.tap(users[2], "Yes")
    await club.wait(20 * HOUR)
    assert home.find(users[3], "From now on: 24 hours")
    assert await turn_number(home) == turn


async def test_a_pause_holds_for_days(club, home):
    users = await home.match(3)
    user, turn = club.on_turn(users), await turn_number(home)
    message = turn_message(user)
    draw = message.button("Draw two")
    await club.wait(200)
    eva = await home.newcomer("Eva")
    assert "no seat" in (await home.say(eva, "/pause")).text
    await home.say(users[0], "/pause")
    assert "paused" in (await club.tap(user, message, draw)).text
    await club.wait(3 * DAY)
    await home.say(users[1], "/resume")
    assert not turn_message(user).silent
    await club.wait(299)
    assert await turn_number(home) == turn
    await club.wait(1)
    assert await turn_number(home) == turn + 1


async def test_ending_asks_first_and_needs_a_majority_of_those_present(club, home):
    users = await home.match(4)
    await home.say(users[3], "/leave")
    question = await home.say(users[0], "/endgame")
    await club.tap(users[0], question, "No, play on")
    assert question.text == "End this match for everyone?\nDecided: no. Nothing changes."
    assert question.labels == []
    question = await home.say(users[0], "/endgame")
    yes = question.button("Yes, end it")
    for user in (users[0], users[0], users[3]):
        await club.tap(user, home.chat(user).last, yes)
    assert (await home.table()).playing
    await home.tap(users[1], "Yes, end it")
    assert all(chat.find("ended early") for chat in (home.chat(users[0]), users[2].chat))
    assert not club.on_turn(users)


@pytest.mark.parametrize(("clock", "pause"), [(300, True), (HOUR, False)])
async def test_an_onlooker_waits_a_week_for_a_paused_or_slow_table(club, home, clock, pause):
    users = await home.match(1, computers=2, clock=clock)
    eva = await home.newcomer("Eva")
    await home.say(users[0], "/pause" if pause else "/leave")
    await club.wait(WEEK - MINUTE)
    assert (await home.table()).playing
    assert "after a week" in (await home.say(eva, "/endgame")).text
    await club.wait(MINUTE)
    await club.tap(eva, await home.say(eva, "/endgame"), "Yes")
    assert (await home.table()).phase == "over"


@pytest.mark.parametrize(("clock", "life"), [(300, HOUR), (0, HOUR), (DAY, WEEK)])
async def test_a_lobby_expires(club, home, clock, life):
    users = await home.gather(2)
    lobby, chat = await home.lobby(users, clock=clock), home.chat(users[0])
    await club.wait(life - 1)
    assert chat.find(button="Deal") is lobby
    await club.wait(1)
    assert not chat.find(button="Deal")
    assert chat.last.text.splitlines()[-1] == "The lobby has expired."


async def test_an_admin_kicks_from_a_lobby_and_from_a_match(club, home):
    users = await home.gather(4)
    lobby = await home.lobby(users)
    assert "admin" in (await home.say(users[0], "/kick")).text
    if home.has_chat:
        await club.send(home.olga, home.group, "/kick", reply_to=users[3].say(home.group, "hello"))
    else:
        await home.say(home.olga, "/kick Dario")
    assert "Dario" not in lobby.text
    assert "removed you" in (await home.say(users[3], "/join")).text

    await club.tap(users[0], lobby, "Deal")
    choice = await home.say(home.olga, "/kick")
    if home.has_chat:
        assert "admin" in (await club.tap(users[0], choice, "Bruno")).text
    await club.tap(home.olga, choice, "Bruno")
    assert "removed you" in (await home.say(users[1], "/join")).text
    assert not users[1].chat.find("Friday cards · hand")
    home.olga.start()
    await club.settle()
    await home.say(home.olga, "/join")
    assert home.find(users[0], "Olga takes the seat of Bruno")


async def test_time_without_telegram_counts_against_nobody(club, home):
    await home.match(3)
    turn = await turn_number(home)
    await club.tg.go_offline()
    await club.settle()
    await club.wait(HOUR, step=600)
    await club.tg.come_back()
    await club.wait(200, step=20)
    assert club.tg.polling
    assert await turn_number(home) == turn


async def test_a_table_that_waits_says_so(club, home):
    (anna,) = await home.match(1, computers=2)
    for _ in range(2):
        await club.wait(300)
    assert "The table waits" in anna.chat.find("You missed your turn").text
    for command in ("/pause", "/resume"):
        await home.say(anna, command)
    assert "everyone is away" in home.chat(anna).last.text
