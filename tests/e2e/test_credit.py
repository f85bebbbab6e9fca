"""Who is credited or charged for a match, in /top, /top month and the ratings alike."""

import re

import pytest
from msgspec.structs import replace

from tests.support.circles import circle, deal, page, table_of
from tests.support.games import position
from tests.support.owners import open_page
from tests.support.recorded import play_record
from tests.support.shortcuts import end, win


async def figures(club, chat_key):
    """By name: matches, wins, and which way the rating has gone. The month must say the same."""
    service = club.service
    careers = await service.history.careers_in(chat_key)
    months = {row[0]: tuple(row[1:3]) for row in await service.store.months(chat_key, 0, 10**6)}
    assert months == {key: (c.matches, c.wins) for key, c in careers.items() if c.matches}
    names = await service.profiles.names(careers)
    return {
        names[key]: (c.matches, c.wins, "" if not c.rated else "up" if c.mu > 25 else "down")
        for key, c in careers.items()
        if c.matches
    }


async def figures_in(club, group):
    return await figures(club, (await club.table(group)).home)


async def end_as(club, admin, chat):
    await club.tap(admin, await club.send(admin, chat, "/endgame"), "Yes")


async def test_blocking_the_bot_at_the_deal_wins_nothing(club):
    group, (anna, bruno, carla) = await club.gather()
    await club.forge(anna, await club.lobby(group, [anna, bruno, carla]), "set:target:500:null")
    await club.tap(anna, group.find(button="Deal"), "Deal")
    carla.block()
    await club.settle()
    await club.rig(
        group, match=replace((await club.table(group)).match, totals=(-2000, -2000, 490))
    )
    await club.play_until([anna, bruno], lambda: group.find(button="Rematch"))
    assert (await club.table(group)).match.winner == 2, "the computer won it for her"
    assert (await figures_in(club, group))["Carla"] == (1, 0, "")
    month = (await club.send(anna, group, "/top month")).text
    assert re.search(r"Carla: won 0 of 1 · 0 points", month), month


@pytest.mark.parametrize("lead", [5000, -5000])
async def test_a_seat_taken_for_the_last_turn_is_neither_a_win_nor_a_loss(club, lead):
    group, (anna, bruno, carla) = await club.gather()
    await club.deal(group, [anna, bruno], computers=1)
    await club.play_until([anna, bruno], lambda: group.find("Hand 2"))
    await club.send(carla, group, "/join")
    match = replace((await club.table(group)).match, totals=(2000, 0, lead))
    await club.rig(group, phase="play", match=match, hand=position("3H 3H 3D", players=3))
    await club.press(anna, "Lay all")
    assert await figures_in(club, group) == {"Anna": (1, lead < 0, ""), "Bruno": (1, 0, "")}


@pytest.mark.parametrize("first", ["", "kicks all", "kicks herself"])
async def test_an_admin_who_plays_and_ends_the_match_alone_walks_out(club, first):
    group, users = await club.gather(4)
    anna = users[0]
    group.admins.append(anna)
    await play_record(club, group, users, "match-of-four", hands=2)
    for name in {"kicks all": ["Bruno", "Carla", "Dario"], "kicks herself": ["Anna"]}.get(
        first, []
    ):
        await club.tap(anna, await club.send(anna, group, "/kick"), name)
    await end_as(club, anna, group)
    assert await figures_in(club, group) == {"Anna": (1, 0, "down")}


async def test_so_does_a_circles_admin_and_the_one_she_removed_is_not_charged(club):
    users, _ = await circle(club, 4)
    await deal(club, users)
    await page(club, users[0], "Manage", "Remove Carla", "Yes, remove")
    await end_as(club, users[0], users[0].chat)
    assert await figures(club, (await table_of(club, users[0])).home) == {"Anna": (1, 0, "down")}


async def test_a_majority_ends_a_match_at_nobodys_cost(club):
    group, users = await club.gather(4)
    group.admins.append(users[2])
    await play_record(club, group, users, "match-of-four", hands=2)
    question = await club.send(users[0], group, "/endgame")
    for user in users[:3]:
        await club.tap(user, question, "Yes")
    assert ((await club.table(group)).phase, await figures_in(club, group)) == ("over", {})


@pytest.mark.parametrize(("asker", "charged"), [(1, {}), (2, {"Anna": (1, 0, "down")})])
async def test_an_admin_may_grant_a_rivals_request_to_end_but_not_her_partners(
    club, asker, charged
):
    group, users = await club.match(4)
    group.admins.append(users[0])
    await club.wait(11)  # until the admins are asked for again
    await club.tap(users[0], await club.send(users[asker], group, "/endgame"), "Yes")
    assert ((await club.table(group)).phase, await figures_in(club, group)) == ("over", charged)
    assert ("a loss for whoever" in group.find(button="Rematch").text) == bool(charged)


async def test_whoever_leaves_is_told_what_it_costs(club):
    group, (anna, bruno, _) = await club.match()
    await club.send(anna, group, "/leave")
    assert "counts as a loss" in anna.chat.find(button="I'm back").text
    assert not bruno.chat.find("counts as a loss")


@pytest.mark.parametrize("how", ["kicked", "banned", "blocked by the owner", "away"])
async def test_nobody_is_charged_for_what_another_did(club, how):
    owner = await club.person("Marta")
    await club.restart(owners=(owner.id,))
    group, (_, bruno, _) = await club.match()
    if how == "kicked":
        await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Bruno")
    elif how == "blocked by the owner":
        await open_page(club, owner, "People", "Bruno", "Block…", "Yes, block")
    else:
        bruno.block() if how == "away" else group.leave(bruno, by=group.olga)
    await club.settle()
    if how == "away":
        await open_page(club, owner, "Matches", "Friday", "End", "Yes")
    else:
        await end_as(club, group.olga, group)
    assert ((await club.table(group)).phase, await figures_in(club, group)) == ("over", {})


async def test_a_seat_that_was_never_accepted_does_not_count(club):
    group, users = await club.gather(("Anna", "Bruno", "Carla", "Dario", "Elena"))
    await club.deal(group, users[:4], clock=0)
    await club.send(users[4], group, "/join")
    await end_as(club, group.olga, group)
    await club.look()
    await club.tap(users[0], group.find(button="Rematch"), "Rematch")
    names = await club.service.profiles.names((await club.table(group)).people)
    playing = [user for user in users[:4] if user.name in names.values()]
    await club.forge(playing[0], group.find(button="Deal"), "set:target:500:null")
    await club.tap(playing[0], group.find(button="Deal"), "Deal")
    users[4].block()
    await club.settle()
    await club.play_until(playing, lambda: group.find("🏆"))
    counted = await figures_in(club, group)
    assert "Elena" in names.values()
    assert sorted(counted) == [user.name for user in playing]
    assert all(rating for *_, rating in counted.values())


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("by_blocking", [True, False])
async def test_walking_out_dodges_no_loss(club, finished, by_blocking):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=4)
    await club.wait(60)
    users[1].block() if by_blocking else group.leave(users[1])
    await club.settle()
    if finished:
        await club.rig(group, phase="play", hand=position("3H 3H 3D"))
        await club.press(users[0], "Lay all")
    else:
        question = await club.send(users[0], group, "/endgame")
        for user in (users[0], users[2]):
            await club.tap(user, question, "Yes")
    top = (await club.send(users[0], group, "/top")).text
    assert re.search(r"Bruno: 9[0-9]+ · won 0 of 1", top)
    assert ("Dario" in top) == finished
    careers = await club.service.history.careers_in((await club.table(group)).home)
    # The last hand is rigged to have no turn, so someone who has left took no part in it.
    hands = [4 + by_blocking, 5, 5, 5] if finished else [0] * 4
    assert sorted(career.hands for career in careers.values()) == hands


async def test_a_match_with_a_computer_is_counted_but_not_rated(club):
    group, users = await club.match(2, computers=2)
    table = await club.table(group)
    await club.rig(group, match=replace(table.match, totals=(1990, 0)), hand=position("3H 3H 3D"))
    await club.press(users[0], "Lay all")
    assert "• Anna: not rated · won 1 of 1" in (await club.send(users[0], group, "/top")).text


async def test_a_match_ended_early_is_in_nobodys_means(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=1)
    await end(club, group)
    assert "No figures" in (await club.send(users[0], group, "/stats")).text


async def test_a_walk_out_in_the_first_hand_is_a_loss(club):
    group, users = await club.match(3)
    await club.send(users[1], group, "/leave")
    await end(club, group)
    top = (await club.send(users[0], group, "/top")).text
    assert top.split("\n\n")[0].splitlines()[1:] == ["1. Bruno: 979 · won 0 of 1"]


@pytest.mark.parametrize("kicked", [False, True])
async def test_who_never_came_back_gains_nothing_from_their_seats_win(club, kicked):
    group, (anna, bruno, _) = await club.match(3)
    if kicked:
        await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Anna")
    else:
        await club.send(anna, group, "/leave")
    eva = await club.person("Eva")
    group.join(eva)
    await club.forge(eva, group.last, f"join:{(await club.table(group)).id}:0")
    await win(club, group, eva)
    top = (await club.send(bruno, group, "/top")).text
    assert "Anna" not in top if kicked else "• Anna: not rated · won 0 of 1" in top
    assert "• Eva: not rated · won 1 of 1" in top
    for user in (anna, eva):
        assert "partner" not in (await club.send(user, group, "/stats")).text
