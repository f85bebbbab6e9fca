"""Two at a table: how they begin, what their votes can do, and their running tally."""

import pytest
from msgspec.structs import replace

from bot.rhum import replay
from bot.screens.chat.callback_data import RerunTap
from bot.table.people import MINUTE
from tests.support.club import RIVALS
from tests.support.games import position
from tests.support.shortcuts import careers, forget, win
from tests.support.thumb import turn_message


async def figures(club, home):
    """By name: matches, wins, and which way the rating has gone."""
    found = await careers(club, home)
    names = await club.service.profiles.names(found)
    return {
        names[key]: (c.matches, c.wins, "" if not c.rated else "up" if c.mu > 25 else "down")
        for key, c in found.items()
        if c.matches
    }


async def wins(club, home, user):
    """The match ends with a close by this person."""
    table = await home.table()
    seat = table.seat_of((await club.service.profiles.find(user.id)).key)
    hand, order = position("3H 3H 3D", players=2), -1 if seat else 1
    board = replace(hand.board, seats=hand.board.seats[::order], to_play=seat)
    match = replace(table.match, totals=(1990, 0)[::order])
    hand = replace(hand, board=board, held=hand.held[::order])
    await club.rig(home, phase="play", match=match, hand=hand)
    await club.look()
    await club.press(user, "Lay all")
    await club.look()
    return home.find(user, button="Rematch").text


async def rematch(club, home, first, *others):
    """The others tap Deal too, so that the match is theirs."""
    await home.tap(first, "Rematch")
    for user in (first, *others):
        await club.look()
        await home.tap(user, "Deal")
    await club.look()
    await home.tap(first, RIVALS)


async def test_deal_asks_two_people_how_they_play(club, home):
    anna, bruno = await home.gather(2)
    await club.tap(anna, await home.lobby([anna, bruno]), "Deal")
    question = home.find(anna, "There are two of you")
    assert question.labels == [RIVALS, "Together against computers", "Cancel"]
    assert (await home.table()).phase == "lobby"
    await club.look()
    await club.tap(anna, question, "Together")
    assert [seat.person is None for seat in (await home.table()).seats] == [False, True] * 2
    assert question.deleted


async def test_the_question_is_asked_once_follows_the_settings_and_goes_when_a_third_sits(
    club, home
):
    anna, bruno, carla = await home.gather(3)
    lobby = await home.lobby([anna, bruno])
    first, question = [await home.say(anna, "/startgame") for _ in range(2)]
    assert (first.deleted, question.deleted) == (True, False)
    before = question.button(RIVALS)
    await club.tap(anna, lobby, "Tactical")
    await club.restart()
    stale = question.button(RIVALS)
    assert stale.data != before.data
    await home.say(carla, "/join")
    assert question.deleted
    assert "just changed" in (await club.forge(anna, lobby, stale.data)).text
    assert (await home.table()).phase == "lobby"


async def test_startgame_in_private_says_where_the_question_is(club):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    assert "in the group" in (await club.send(users[0], users[0].chat, "/startgame")).text
    assert group.last.find(RIVALS)


async def test_practice_against_one_computer_keeps_its_level_for_the_rematch(club):
    anna = await club.person("Anna")
    await club.send(anna, anna.chat, "/newgame")
    await club.press(anna, "More", "Bice: normal")
    await club.look()
    await club.press(anna, "Against one computer")
    assert [seat.level for seat in (await club.table(anna.chat)).seats] == ["normal", "hard"]
    await win(club, anna.chat, anna)
    assert "Head to head" not in anna.chat.find("Anna wins").text
    for label in ("Rematch", "Deal"):
        await club.look()
        await club.press(anna, label)
    table = await club.table(anna.chat)
    assert (table.playing, [seat.level for seat in table.seats]) == (True, ["normal", "hard"])


@pytest.mark.long
@pytest.mark.parametrize("pictures", [False, True])
async def test_a_whole_match_by_buttons_is_rated_recorded_and_counted_again_alike(
    club, home, pictures
):
    users = await home.match(2, pictures=pictures, target=500)
    await club.play_until(users, lambda: home.find(users[0], button="Rematch"))
    table, before = await home.table(), await careers(club, home)
    winner, loser = users[table.match.winner].name, users[1 - table.match.winner].name
    assert f"Head to head: {winner} 1–0 {loser}" in home.find(users[0], button="Rematch").text
    assert await figures(club, home) == {winner: (1, 1, "up"), loser: (1, 0, "down")}
    record = await home.say(users[0], "/export")
    assert replay(record.document.data).match == table.match
    assert (await club.recount(), await careers(club, home)) == (1, before)


@pytest.mark.long
async def test_a_deal_of_two_is_played_again_against_one_computer(club):
    group, users = await club.match(2)
    await club.play_until(users, lambda: group.find("📋 Hand 1"))
    anna = users[0]
    await club.forge(anna, anna.chat.last, RerunTap((await club.table(group)).id, 1).data)
    await club.play_until([anna], lambda: anna.chat.find("the first time"), "The same deal")
    rows = anna.chat.find("the first time").text.split("\n\n")[1].splitlines()
    assert [row.split()[0] for row in rows] == ["Then", "You", "Rival", "Lead"]


async def test_the_tally_runs_on_and_stands_apart_from_larger_tables(club, home):
    anna, bruno = await home.match(2)
    assert "Head to head: Bruno 1–0 Anna" in await wins(club, home, bruno)
    stats = (await home.say(anna, "/stats")).text
    assert "Head to head with Bruno: 0 won, 1 lost" in stats
    assert "Against Bruno" not in stats
    await rematch(club, home, anna, bruno)
    assert "Head to head: Anna 1–1 Bruno" in await wins(club, home, anna)
    await home.deal([anna, bruno], computers=1)
    await win(club, home, anna)
    assert "Head to head" not in home.find(anna, button="Rematch").text
    stats = (await home.say(anna, "/stats")).text
    assert "Against Bruno: 2 won, 1 lost\nHead to head with Bruno: 1 won, 1 lost" in stats


@pytest.mark.long
async def test_a_rival_who_is_forgotten_is_a_former_player_before_a_recount_and_after(club, home):
    anna, bruno = await home.match(2, target=500)
    await club.play_until([anna, bruno], lambda: home.find(anna, button="Rematch"))
    first = home.find(anna, button="Rematch")
    await club.look()
    await rematch(club, home, anna, bruno)
    await forget(club, bruno)
    await club.play_until([anna], lambda: home.find(anna, button="Rematch") not in (first, None))
    assert "Head to head" not in home.find(anna, button="Rematch").text
    before, stats = await careers(club, home), (await home.say(anna, "/stats")).text
    assert "Head to head with Former player" in stats
    assert (await club.recount(), await careers(club, home)) == (2, before)


async def test_it_takes_both_to_end_the_match(club, home):
    anna, bruno = await home.match(2)
    await home.say(anna, "/endgame")
    await home.tap(anna, "Yes, end")
    assert home.find(bruno, "1 of the 2 needed")
    await home.tap(bruno, "Yes, end")
    assert ((await home.table()).phase, await figures(club, home)) == ("over", {})


async def test_a_rivals_vote_alone_charges_nothing_to_someone_who_is_away(club, home):
    anna, bruno = await home.match(2)
    bruno.block()
    await club.settle()
    await home.say(anna, "/endgame")
    await home.tap(anna, "Yes, end")
    assert ((await home.table()).phase, await figures(club, home)) == ("over", {})


@pytest.mark.parametrize("plays_on", [False, True])
async def test_leaving_is_a_loss_and_the_rival_wins_only_by_playing_on(club, home, plays_on):
    anna, bruno = await home.match(2)
    await home.say(bruno, "/leave")
    if plays_on:
        assert "Head to head: Anna 1–0 Bruno" in await wins(club, home, anna)
    else:
        await home.say(anna, "/endgame")
        await home.tap(anna, "Yes, end")
        assert "Head to head" not in home.find(anna, "ended early").text
    won = {"Anna": (1, 1, "up")} if plays_on else {}
    assert await figures(club, home) == {"Bruno": (1, 0, "down")} | won


async def test_a_pause_does_not_outlast_its_players_leaving(club, home):
    anna, bruno = await home.match(2)
    await home.say(bruno, "/pause")
    await home.say(bruno, "/leave")
    await home.say(anna, "/resume")
    assert turn_message(anna)
    await home.say(bruno, "/pause")
    assert not (await home.table()).paused


async def test_a_rival_cannot_skip_a_turn_at_once_but_an_absent_one_holds_nobody_up(club, home):
    users = await home.match(2, clock=0)
    slow = club.on_turn(users)
    (other,) = (user for user in users if user is not slow)
    for missed in (1, 2):
        await club.wait(2 * MINUTE)
        turn = (await home.table()).turn
        await home.tap(other, "Skip turn")
        assert home.find(other, "Any tap by the player on turn stops it").labels == ["No"]
        assert slow.chat.find("Your rival in Friday cards asks to skip your turn")
        await club.wait(9 * MINUTE)
        assert (await home.table()).turn == turn
        await club.wait(MINUTE)
        assert max(seat.missed for seat in (await home.table()).seats) == missed
        await club.play_turn([other])
    assert turn_message(other)
    assert slow.chat.find(button="I'm back")


@pytest.mark.parametrize("how", ["never came", "removed"])
async def test_beating_the_computer_in_a_rivals_seat_earns_no_rating(club, home, how):
    anna, _ = await home.match(2)
    if how == "removed":
        await home.say(home.olga, "/kick Bruno")
    else:
        await home.end()
        await rematch(club, home, anna)
    assert "Head to head" not in await wins(club, home, anna)
    assert await figures(club, home) == {"Anna": (1, 1, "")}


async def test_a_third_waits_and_the_rematch_seats_all_three(club, home):
    anna, bruno, carla = await home.gather(3)
    await home.deal([anna, bruno])
    await home.say(carla, "/join")
    assert carla.chat.find("number 1 in the queue")
    await wins(club, home, anna)
    await home.tap(anna, "Rematch")
    table = await home.table()
    assert (len(table.people), table.queue) == (3, ())


async def test_the_page_offers_both_ways_seats_one_rival_and_shows_the_tally(live_club):
    club = live_club
    group, (anna, bruno) = await club.gather(2)
    await club.lobby(group, [anna, bruno])
    page = await club.sockets.open(anna)
    await page.until(lambda: page.frame)
    assert [c["label"] for c in page.frame["commands"]] == [RIVALS, "Together against computers"]
    await page.do("head_to_head")
    await page.until(lambda: page.frame["phase"] == "cut")
    assert [(s["name"], s["side"]) for s in page.frame["seats"]] == [("Anna", 0), ("Bruno", 1)]
    assert [side["name"] for side in page.frame["sides"]] == ["Anna", "Bruno"]
    await page.close()
    await club.wait(30)
    await win(club, group, anna)
    page = await club.sockets.open(bruno, (await club.table(group)).id)
    await page.until(lambda: page.frame)
    assert page.frame["prompt"] == ["🏆 Anna wins!\nHead to head: Anna 1–0 Bruno"]
