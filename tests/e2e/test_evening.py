"""An evening, in a group and in a circle."""

import pytest

from bot.table.evening.state import BREAK, REMINDER, SIGN_UPS
from bot.table.feedback import Say
from bot.table.people import DAY, HOUR
from tests.support import restores
from tests.support.clock import at
from tests.support.evenings import AnEvening, standings_in
from tests.support.homes import GroupHome
from tests.support.shortcuts import forget
from tests.support.thumb import turn_message

long = pytest.mark.long


async def test_five_people_get_two_tables_and_the_home_one_message(home):
    evening = await AnEvening.begun(home)
    anna = evening.users[0]
    assert [len(table.people) for table in await evening.tables()] == [3, 2]
    assert all(user.chat.find("Round 1 of 3 · table") for user in evening.users)
    assert "▶️ 2. " in evening.message().text
    assert sum(bool(m.find("Leave")) for m in home.chat(anna).bot_messages) == 1
    if home.has_chat:
        assert not home.group.find("Hand 1")
        answer = await home.tap(anna, "My hand")
        assert answer.url.endswith(f"hand-{(await evening.table_of(anna)).id}")
    await home.say(anna, "/evening")
    assert home.find(anna, "An evening is on here")
    await home.say(anna, "/pause")
    assert home.find(anna, "keep time together")


@long
async def test_a_whole_evening_ends_with_a_podium_and_counts_in_the_season(home):
    evening = await AnEvening.begun(home, pictures=True)
    club, anna = home.club, evening.users[0]
    for number in (1, 2):
        await evening.play_round()
        assert anna.chat.find("Victory points: ")
        assert f"Round {number} of 3" in evening.message().text
        assert sum(points for points, _ in standings_in(evening.message()).values()) > 0
        await club.wait(BREAK)
    await evening.play_round()
    podium = home.find(anna, "the evening!")
    assert podium.photo
    assert len(standings_in(podium)) == 5
    assert not evening.message()
    assert not anna.chat.find(button="Rematch")

    seasons, profile = club.service.history.seasons, await club.service.profiles.find(home.id)
    season = await seasons.season(profile, seasons.this_month(profile))
    assert [tally.matches for tally in season.ranked] == [3] * 5
    assert await club.recount() == 6
    assert await seasons.season(profile, season.period) == season

    await club.wait(HOUR, step=HOUR / 2)
    await home.new_game(anna)
    assert (await home.table()).seats


async def test_whoever_opened_the_sign_ups_can_leave_them_in_private(home):
    evening = await AnEvening.signed_up(home, 2)
    anna, bruno = evening.users
    assert Say.LEFT_EVENING.value in (await home.club.send(anna, anna.chat, "/leave")).text
    assert (await home.table()).queue == (await evening.key(bruno),)


async def test_a_set_time_has_one_reminder_and_is_kept_through_an_outage(home):
    evening = await AnEvening.signed_up(home, when="21:00")
    club, anna, begins = home.club, evening.users[0], (await evening.state()).begins
    assert begins == at("2027-01-15 22:00")  # the home's zone is UTC
    assert not evening.message().find("Begin now")
    assert "no other game can open here" in evening.message().text
    await home.say(anna, "/evening")
    assert home.find(anna, Say.EVENING_SET.value)
    await club.restart(down_for=5 * HOUR)
    await club.wait(begins - club.clock.date() - REMINDER)
    await club.wait(REMINDER - 1, step=300)
    for chat in {home.chat(anna), anna.chat}:
        assert sum("The evening begins soon" in message.text for message in chat.bot_messages) == 1
    assert not await evening.tables()
    await club.wait(1)
    assert len(await evening.tables()) == 2


async def test_whoever_is_signed_up_can_move_the_start_until_it_begins(home):
    evening = await AnEvening.signed_up(home)
    club, (anna, bruno, *_) = home.club, evening.users
    assert "For another time, send /evening 21:00." in evening.message().text
    await home.say(bruno, "/evening 21:00")
    await club.wait(SIGN_UPS + 60)
    assert anna.chat.find(Say.EVENING_MOVED.value)
    assert "21:00" in evening.message().text.partition("Signed up")[0]
    assert not await evening.tables()
    await club.wait(at("2027-01-15 22:00") - club.clock.date(), step=600)
    assert anna.chat.find("The evening begins soon")
    assert len(await evening.tables()) == 2
    await home.say(anna, "/evening 23:00")
    assert home.find(anna, Say.EVENING_ON.value)


async def test_an_evening_that_the_bot_slept_through_seats_nobody(home):
    evening = await AnEvening.signed_up(home, when="21:00")
    await home.club.restart(down_for=DAY)
    await home.club.wait(60)
    assert home.find(evening.users[0], Say.EVENING_MISSED.value)
    assert (await home.table()).phase == "over"


async def test_a_time_in_the_past_gets_a_question_whose_answers_expire(home):
    anna, *_ = await home.gather(1)
    question = await home.say(anna, "/evening 7:00")
    assert "That time has passed" in question.text
    assert await home.table() is None
    stale = await home.say(anna, "/evening 6:00")
    await home.club.wait(22.5 * HOUR)
    assert (await home.club.tap(anna, stale, "Sat 16 Jan")).text == Say.OUT_OF_DATE.value
    await home.club.tap(anna, question, "Sat 16 Jan, 07:00")
    assert (await home.table()).evening.begins == at("2027-01-16 08:00")
    assert question.deleted


async def test_with_too_few_it_becomes_a_lobby_and_says_so(home):
    evening = await AnEvening.signed_up(home, 4)
    await home.club.wait(SIGN_UPS)
    anna = evening.users[0]
    assert home.find(anna, "the evening is now an ordinary lobby")
    await home.tap(anna, "Deal")
    table = await home.table()
    assert (table.playing, len(table.people), table.options.rules.hands) == (True, 4, None)


@long
async def test_a_slow_table_is_finished_on_time_and_a_latecomer_plays_next(home):
    evening = await AnEvening.begun(home)
    zeno = await home.newcomer("Zeno")
    await home.say(zeno, "/join")
    assert "From the next round: Zeno" in evening.message().text
    await evening.next_round()
    assert all(user.chat.find("time is up") for user in evening.users)
    assert all(table.match.winner is not None for table in (await evening.tables())[:2])
    assert (await evening.table_of(zeno)).playing


@long
@pytest.mark.parametrize("how", ["command", "home", "block", "forget", "kick"])
async def test_the_computer_minds_a_leavers_seat_and_the_next_round_does_without(home, how):
    evening = await AnEvening.begun(home, 6)
    club, bruno = home.club, evening.users[1]
    key, table = await evening.key(bruno), await evening.table_of(bruno)
    match how:
        case "command":
            await club.send(bruno, bruno.chat, "/leave")
        case "home":
            await home.leave(bruno)
        case "block":
            bruno.block()
        case "forget":
            await forget(club, bruno)
        case "kick":
            await home.say(home.olga, "/kick Bruno")
    await club.settle()
    table = await club.service.tables.get(table.id)
    assert table.seats[table.seat_of(key)].minded
    assert ("Bruno" in evening.message().text) == (how != "forget")
    await evening.next_round()
    assert (await evening.state()).table_of(key) is None
    assert key in [standing.person for standing in (await evening.state()).standings()]


async def test_a_leaver_can_come_back_to_their_own_seat_and_nobody_else_can_take_it(home):
    evening = await AnEvening.begun(home)
    club, bruno = home.club, evening.users[1]
    await home.say(bruno, "/leave")
    table, zeno = await evening.table_of(bruno), await home.newcomer("Zeno")
    zeno.open(f"https://t.me/{club.tg.username}?start=join-{table.id}-{table.invite}")
    await club.settle()
    await club.tap(bruno, bruno.chat.find(button="I'm back"), "I'm back")
    await club.wait(2)
    assert (await evening.table_of(bruno)).present == table.people
    assert {await evening.key(zeno), await evening.key(bruno)} <= {*(await home.table()).queue}


@long
async def test_those_who_stop_playing_are_not_seated_again(home):
    evening = await AnEvening.begun(home, one_hand=False)
    club, (*others, elena) = home.club, evening.users
    while (await evening.state()).open_tables:
        if not await club.tap_once(others):
            await club.wait(120 if turn_message(elena) else 10)
        await club.wait(0.1)
    assert elena.chat.find(Say.AWAY_FROM_EVENING.value)
    await club.wait(BREAK)
    assert not await evening.table_of(elena)
    assert await evening.table_of(others[0])


@long
async def test_ending_it_closes_its_tables_and_the_finished_rounds_decide(home):
    evening = await AnEvening.begun(home)
    await evening.next_round()
    anna, bruno, carla, *_ = evening.users
    before, tables = standings_in(evening.message()), await evening.tables()
    await home.say(anna, "/endgame")
    for user in (anna, bruno, carla):
        assert (await home.table()).under_way
        await home.tap(user, "Yes, end it")
    podium = home.find(anna, "The evening ended after round 1 of 3.")
    assert standings_in(podium) == before
    ended = await home.club.service.tables.readable([table.id for table in tables])
    assert [table.phase for table in ended] == ["over"] * 4


async def test_after_an_evening_that_was_called_off_the_home_is_free(home):
    await AnEvening.begun(home)
    await home.end()
    await home.club.wait(HOUR, step=HOUR / 2)
    assert (await home.table()).phase == "over"
    await home.new_game(home.olga)
    assert (await home.table()).phase == "lobby"


async def test_removing_the_bot_ends_the_evening_and_its_tables(club):
    evening = await AnEvening.begun(home := GroupHome(club))
    home.group.remove_bot()
    await club.settle()
    assert evening.users[0].chat.find("The evening is called off.")
    assert not await club.service.store.open_tables()


@long
async def test_closing_the_door_cuts_no_evening_short(home, owner):
    evening = await AnEvening.begun(home)
    await home.club.restart(access="invited")
    await evening.next_round()
    await home.club.tap_once(evening.users)
    assert all([(await evening.table_of(user)).playing for user in evening.users])
    assert await home.club.tap_once(evening.users)


async def test_behind_a_closed_door_no_evening_begins(home, owner):
    await AnEvening.signed_up(home)
    await home.club.restart(access="invited")
    await home.club.wait(SIGN_UPS)
    assert not (await home.table()).under_way
    assert not await home.club.service.store.matches_on(10, 0)


@long
async def test_after_a_restore_the_round_is_dealt_afresh_and_a_kick_holds(home):
    evening = await AnEvening.begun(home, 6)
    club, (anna, bruno, *_) = home.club, evening.users
    backup, packs = restores.copy_of(club), [table.pack for table in await evening.tables()]
    await home.say(home.olga, "/kick Bruno")
    await evening.next_round()
    await restores.go_back_to(club, backup)
    await club.wait(1)
    assert all(t.playing and t.pack not in packs for t in await evening.tables())
    assert len(await evening.tables()) == 2
    assert sum("restored from a backup" in m.text for m in anna.chat.bot_messages) == 1
    assert await evening.key(bruno) not in (await evening.table_of(bruno)).players
    for _ in range(3):
        await evening.next_round()
    assert home.find(anna, "the evening!")


@long
async def test_an_evening_of_24_keeps_within_the_groups_rate(paced_club):
    club, names = paced_club, [f"Player{number}" for number in range(25)]
    group, (*users, extra) = await club.gather(names)
    home = GroupHome(club)
    home.group, home.id = group, group.id
    await club.send(users[0], group, "/evening")
    await club.wait(5, step=1)
    for user in users[1:]:
        await club.tap(user, group.find(button="Leave"), "Join")
        await club.wait(0.25)
    join = f"join:{(await home.table()).id}:null"
    assert "is full" in (await club.forge(extra, group.find(button="Leave"), join)).text
    await club.wait(10, step=1)
    await club.tap(users[0], group.find(button="Begin now"), "Begin now")
    while (await home.table()).phase != "over":
        for user in users:
            if turn_message(user):
                await club.tap_once([user])
        await club.wait(2, step=1)
    await club.wait(30, step=1)
    assert len(standings_in(group.find("the evening!"))) == 24
    calls = [call for call in club.tg.calls if call.chat_id == group.id]
    sent = [call.time for call in calls if not call.method.startswith("get")]
    busiest = max(sum(start <= time < start + 60 for time in sent) for start in sent)
    print(f"{len(sent)} calls in {(sent[-1] - sent[0]) / 60:.0f} minutes, at most {busiest} in one")
    assert busiest <= 18
    assert not [call for call in club.tg.calls if call.status == 429]
