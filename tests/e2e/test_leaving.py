"""Leaving a seat, losing it, and coming back to it."""

from bot.table.people import MINUTE
from tests.support.shortcuts import end, forget, onlooker
from tests.support.thumb import turn_message


async def test_whoever_loses_a_seat_or_may_lose_a_turn_is_told_in_private(club):
    group, users = await club.match(4, clock=0)
    sleeper = club.on_turn(users)
    kicked, leaver, voter = (user for user in users if user is not sleeper)
    await club.wait(2 * MINUTE)
    await club.tap(voter, group.last, "Skip turn")
    warning = sleeper.chat.last
    assert ("voting to skip your turn" in warning.text, warning.silent) == (True, False)
    await club.press(sleeper, "Draw two")
    assert warning.deleted
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), kicked.name)
    assert "removed you from the table in Friday cards" in kicked.chat.last.text
    await club.send(leaver, group, "/leave")
    eva = await onlooker(club, group)
    await club.tap(eva, await club.send(eva, group, "/join"), leaver.name)
    assert "Eva has taken the seat that you left" in leaver.chat.last.text


async def test_someone_removed_from_the_group_is_seated_again_only_once_back_in_it(club):
    group, (anna, *_) = await club.match(3)
    group.leave(anna, by=group.olga)
    await club.settle()
    assert "You have been removed" in anna.chat.last.text
    back = f"back:{(await club.table(group)).id}"
    assert "no longer in that group" in (await club.forge(anna, anna.chat.last, back)).text
    group.join(anna)
    await club.look()
    await club.tap(anna, group.find(button="I'm back"), "I'm back")
    assert group.find("Anna is back.")


async def test_the_group_is_told_when_a_player_comes_back(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, group, "/leave")
    await club.press(anna, "I'm back")
    assert group.find("Anna is back.")


async def test_advice_to_someone_who_is_away_leads_somewhere(club):
    group, (anna, *_) = await club.match(3)
    anna.block()
    anna.unblock()
    await club.settle()
    assert "I'm back" in (await club.send(anna, group, "/endgame")).text
    await club.tap(anna, group.find(button="I'm back"), "I'm back")
    assert (await club.send(anna, group, "/endgame")).find("Yes, end it")


async def test_someone_who_left_a_match_is_told_when_it_ends(club):
    group, (anna, bruno, _) = await club.match(3)
    await club.send(anna, group, "/leave")
    await club.send(group.olga, group, "/kick Bruno")
    await end(club, group)
    told = anna.chat.last
    assert (told.text, told.labels) == (
        "The match that you left in Friday cards is over.",
        ["Score"],
    )
    assert "removed you" in bruno.chat.last.text
    await club.tap(anna, told, "Score")
    assert "Carla" in anna.chat.last.text


async def test_the_group_shows_im_back_only_while_someone_could_use_it(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, group, "/leave")
    shown = [bool(group.find(button="I'm back"))]
    for move in (group.leave, group.join):
        move(anna)
        await club.settle()
        shown.append(bool(group.find(button="I'm back")))
    await forget(club, anna)
    assert [*shown, bool(group.find(button="I'm back"))] == [True, False, True, False]


async def test_a_computers_moves_do_not_bear_a_persons_name(club):
    group, (anna, bruno) = await club.match(2, computers=1, clock=120)
    while not turn_message(anna):
        await club.play_turn([bruno])
    await club.wait(120)
    assert "\n🤖 for Anna " in group.last.text
    await club.play_turn([bruno])
    await club.send(await onlooker(club, group), group, "/join")
    table = group.find(button="My hand").text
    assert ("\n🤖 for Eva " in table, "for Bruno" in table) == (True, False)
