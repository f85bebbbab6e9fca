"""The lobby, the settings, and being told of the next game."""

import pytest
from msgspec.structs import replace

from bot.table.people import HOUR
from tests.support.shortcuts import end, onlooker
from tests.support.thumb import turn_message


async def test_dealing_needs_three_and_a_seat(club):
    group, (anna, bruno) = await club.gather(2)
    lobby = await club.send(anna, group, "/startgame")
    assert "Join the table first" in (await club.tap(bruno, lobby, "Deal")).text
    assert "three or four" in (await club.tap(anna, lobby, "Deal")).text
    await club.tap(bruno, lobby, "Join")
    await club.tap(bruno, lobby, "Add computer")
    await club.send(bruno, group, "/deal")
    assert (lobby.deleted, len((await club.table(group)).seats)) == (True, 3)


async def test_a_second_newgame_says_why_not_and_shows_the_lobby(club):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    await club.send(users[1], group, "/play")
    assert "already open" in group.bot_messages[-2].text
    assert [m for m in group.messages if m.find("Deal")] == [group.last]


async def test_partners_go_round_all_three_pairings(club):
    group, users = await club.gather(4)
    lobby, pairings = await club.lobby(group, users), []
    for _ in range(3):
        button = lobby.button("Partners")
        for _ in range(2):
            await club.tap(users[2], lobby, button)
        pairings.append(next(line for line in lobby.text.splitlines() if "against" in line))
    assert pairings == [
        "Anna & Bruno against Dario & Carla",
        "Anna & Dario against Carla & Bruno",
        "Anna & Carla against Bruno & Dario",
    ]


async def test_each_computer_has_a_level_and_gives_way_to_a_person(club):
    group, (anna, bruno) = await club.gather(2)
    lobby = await club.lobby(group, [anna], computers=3)
    for label in ("Bice: normal", "Ciro: normal", "Ciro: hard"):
        await club.tap(anna, lobby, label)
    await club.tap(bruno, lobby, "Join")
    assert "1. Anna\n2. 🤖 Bice (hard)\n3. 🤖 Ciro (easy)\n4. Bruno" in lobby.text
    await club.tap(anna, lobby, "Remove")
    await club.tap(bruno, lobby, "Leave")
    assert "1. Anna\n2. 🤖 Ciro (easy)\n\n" in lobby.text


async def test_a_groups_settings_show_in_the_lobby_are_played_by_and_are_remembered(club):
    group, users = await club.gather(3)
    lobby = await club.lobby(group, users[:2])
    await club.tap(users[0], lobby, "Shorten")
    panel = await club.send(users[0], group, "/settings")
    assert "Only an admin or a seated" in (await club.tap(users[2], panel, "Ideas")).text
    for user, label in ((users[0], "Ideas"), (group.olga, "1 hour"), (users[1], "House rules")):
        await club.tap(user, panel, label)
    await club.tap(users[0], panel, "Wild twos")
    summary = "First to 1000 · ⏱ 1 hour\n• Wild twos: all four suits\n• Ideas and Lay all are off"
    assert summary in group.find(button="Deal").text

    await club.send(users[2], group, "/join")
    await club.send(users[0], group, "/startgame")
    assert "between matches" in (await club.tap(users[0], panel, "Ace")).text
    await club.tap_once(users)
    player = club.on_turn(users)
    await club.press(player, "Draw two")
    assert not {"Ideas", "Lay all"} & {label.split(" · ")[0] for label in player.chat.last.labels}
    assert len((await club.table(group)).pack.deck) == 108

    rules = await club.send(player, player.chat, "/rules")
    assert "first side to 1000" in rules.text
    await club.tap(player, rules, "« Back")
    assert "• Wild twos: all four suits" in rules.text

    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    await club.restart()
    assert summary in (await club.lobby(group, users)).text


async def test_language_and_pictures_change_for_a_group_and_for_a_player(club):
    group, users = await club.gather(3, pictures=True)
    panel = await club.send(group.olga, group, "/settings")
    await club.tap(group.olga, panel, "Pictures")
    await club.tap(group.olga, panel, "Italiano")
    assert "Impostazioni del gruppo" in panel.text
    for user, command in zip(
        [*users, users[0]], ["/nuova", "/entra", "/entra", "/deal"], strict=True
    ):
        await club.send(user, group, command)
    await club.tap_once(users)
    assert (group.last.photo, "Pozzo:" in group.last.text) == (None, True)

    player = club.on_turn(users)
    assert turn_message(player).photo
    panel = await club.send(player, player.chat, "/settings")
    await club.tap(player, panel, "Pictures")
    assert turn_message(player).photo is None
    await club.tap(player, panel, "Italiano")
    assert player.chat.last.text.startswith("Tocca a te")


async def test_notify_sends_one_message_at_the_next_lobby(club):
    group, (anna, bruno) = await club.gather(2)
    assert "I will write" in (await club.send(bruno, group, "/notify")).text
    assert (await club.send(group.olga, group, "/notify")).labels == ["Open our chat"]
    for _ in range(2):
        await club.send(anna, group, "/newgame")
        if (invitation := bruno.chat.last).find("Join"):
            bruno.open(invitation.button("Join").url)
            await club.settle()
            assert "2. Bruno" in group.find(button="Deal").text
        await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    told = [m for m in bruno.chat.messages if "A lobby has opened in Friday cards" in m.text]
    assert [m.silent for m in told] == [False]


async def test_hand_always_answers_in_private(club):
    group, users = await club.match(3)
    table, old = group.last, users[0].chat.last
    await club.send(users[0], group, "/mano")
    assert (old.deleted, group.last) == (True, table)
    old = users[0].chat.last
    users[0].open((await club.tap(users[0], table, "My hand")).url)
    await club.settle()
    assert old.deleted
    assert "Friday cards · hand 1" in users[0].chat.last.text
    assert "no seat" in (await club.tap(group.olga, table, "My hand")).text


async def test_the_button_for_a_matchs_length_says_what_it_will_do(club):
    group, users = await club.gather(2)
    lobby = await club.lobby(group, users)
    for target, label in ((2000, "Shorten to 1000"), (1000, "Lengthen to 2000")):
        assert f"First to {target}" in lobby.text
        assert [text for text in lobby.labels if "000" in text] == [label]
        await club.tap(users[0], lobby, label)


async def test_those_in_a_lobby_are_told_when_it_expires(club):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    await club.wait(HOUR)
    assert {user.chat.last.text for user in users} == {"Friday cards\nThe lobby has expired."}


@pytest.mark.parametrize("lobby", [False, True])
async def test_a_player_of_the_last_match_may_change_the_settings(club, lobby):
    group, (anna, *_) = await club.match(3)
    await end(club, group)
    if lobby:
        await club.send(await onlooker(club, group), group, "/newgame")
    answer = await club.tap(anna, await club.send(anna, group, "/settings"), "1 hour")
    assert answer.text == "Changed. ⏱ 1 hour"


async def test_a_rematch_keeps_a_player_who_was_away_opposite_their_partner(club):
    group, users = await club.match(4)
    table = await club.table(group)
    away = replace(table.seats[1], presence="away")
    await club.rig(group, seats=(table.seats[0], away, *table.seats[2:]))
    await end(club, group)
    await club.press(users[0], "Rematch")
    assert "Anna & Carla against Bruno & Dario" in group.last.text
    assert "You have a seat" in users[1].chat.last.text
    assert "Tap Deal" in (await club.press(users[1], "Rematch")).text


async def test_deal_does_what_its_screen_showed_or_asks_again(club):
    group, users = await club.gather(4)
    lobby = await club.lobby(group, users)
    deal = lobby.button("Deal")
    await club.tap(users[1], lobby, "Partners")
    answer = await club.tap(users[0], lobby, deal)
    assert (await club.table(group)).phase == "lobby"
    assert "just changed" in answer.text
    await club.tap(users[0], lobby, "Deal")
    assert (await club.table(group)).playing


async def test_the_rematch_of_an_earlier_match_says_what_to_use_instead(club):
    group, users = await club.match(3)
    await end(club, group)
    first = group.find(button="Rematch")
    await club.deal(group, users)
    await end(club, group)
    assert "Use its Rematch, or /newgame" in (await club.tap(users[0], first, "Rematch")).text


async def test_someone_who_has_left_the_group_is_not_invited_to_its_lobby(club):
    group, (anna, bruno) = await club.gather(2)
    await club.send(bruno, group, "/notify")
    group.leave(bruno)
    await club.send(anna, group, "/newgame")
    assert not bruno.chat.find("A lobby has opened")
