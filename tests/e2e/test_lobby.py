"""The lobby, the settings, and being told of the next game."""

import pytest
from msgspec.structs import replace

from bot.table.people import HOUR
from tests.support.homes import HOMES, GroupHome
from tests.support.thumb import turn_message


async def test_dealing_needs_a_seat_and_asks_one_alone_about_computers(club, home):
    anna, bruno = await home.gather(2)
    lobby = await (home.say(anna, "/startgame") if home.has_chat else home.lobby([anna]))
    deal = lobby.button("Deal")
    assert "Join the table first" in (await club.tap(bruno, home.chat(bruno).last, deal)).text
    await club.tap(anna, lobby, "Deal")
    question = home.find(anna, "Nobody else has joined")
    assert question.labels == ["Play now with computers", "Against one computer", "Cancel"]
    await club.look()
    await home.tap(bruno, "Join")
    assert "There are two of you" in question.text
    await home.tap(bruno, "Add computer")
    await home.say(bruno, "/deal")
    assert (lobby.deleted, question.deleted, len((await home.table()).seats)) == (True, True, 3)


@pytest.mark.parametrize("where", ["group", "circle", "practice"])
async def test_a_lobby_has_six_buttons_at_most_with_the_live_tables(live_club, where):
    home = HOMES.get(where, GroupHome)(live_club)
    anna, *others = await home.gather(5 * ["Anna"])
    if where == "practice":
        lobby, others = await live_club.send(anna, anna.chat, "/newgame"), []
    else:
        lobby = await home.lobby([anna])
    for user in (*others, None):
        assert (len(lobby.buttons), "table" in lobby.labels[0]) == (6, True)
        if user:
            await home.say(user, "/join")


async def test_more_unfolds_the_lobby_in_one_chat_and_keeps_deal_in_its_place(club, home):
    anna, bruno = users = await home.gather(2)
    lobby = await home.lobby(users)
    folded = lobby.labels
    await club.look()
    await club.tap(anna, lobby, "More")
    await club.restart()
    assert {"Leave", "Add computer", "Tactical", "Settings"} <= set(lobby.labels)
    assert lobby.labels[-2:] == ["« Less", "Deal"]
    assert bool(home.find(bruno, button="Tactical")) == home.has_chat
    await club.tap(anna, lobby, "Less")
    assert lobby.labels == folded


async def test_a_second_newgame_says_why_not_and_shows_the_lobby(club):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    await club.send(users[1], group, "/play")
    assert "already open" in group.bot_messages[-2].text
    assert [m for m in group.messages if m.find("Deal")] == [group.last]


async def test_partners_go_round_all_three_pairings(club, home):
    users = await home.gather(4)
    await home.lobby(users)
    lobby, pairings = home.find(users[2], button="Deal"), []
    await club.tap(users[2], lobby, "More")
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


async def test_each_computer_has_a_level_and_gives_way_to_a_person(club, home):
    anna, bruno = await home.gather(2)
    lobby = await home.lobby([anna], computers=3)
    for label in ("Bice: normal", "Ciro: normal", "Ciro: hard"):
        await club.tap(anna, lobby, label)
    await home.tap(bruno, "Join")
    assert "1. Anna\n2. 🤖 Bice (hard)\n3. 🤖 Ciro (easy)\n4. Bruno" in lobby.text
    await club.tap(anna, lobby, "Remove")
    await home.tap(bruno, "Leave")
    assert "1. Anna\n2. 🤖 Ciro (easy)\n\n" in lobby.text


async def test_a_homes_settings_show_in_the_lobby_are_played_by_and_are_remembered(club, home):
    users = await home.gather(3)
    lobby = await home.lobby(users[:2])
    await club.tap(users[0], lobby, "Shorten")
    panel = await home.say(users[0], "/settings")
    refusal = await club.tap(users[2], await home.settings(users[2]), "Ideas")
    assert "Only an admin or a seated" in refusal.text
    for user, label in ((users[1], "Ideas"), (home.olga, "1 hour")):
        await club.tap(user, await home.settings(user), label)
    await club.tap(users[0], panel, "House rules")
    await club.tap(users[0], panel, "Wild twos")
    summary = (
        "First to 1000 · ⏱ 1 hour a turn\n• Wild twos: all four suits\n• Ideas and Lay all are off"
    )
    assert summary in home.find(users[1], button="Deal").text

    await home.say(users[2], "/join")
    await home.say(users[0], "/startgame")
    assert "between matches" in (await club.tap(users[0], panel, "Ace")).text
    await club.tap_once(users)
    player = club.on_turn(users)
    await club.press(player, "Draw two")
    assert not {"Ideas", "Lay all"} & {label.split(" · ")[0] for label in player.chat.last.labels}
    assert len((await home.table()).pack.deck) == 108

    rules = await club.send(player, player.chat, "/rules")
    assert "first side to 1000" in rules.text
    await club.tap(player, rules, "« Back")
    assert "• Wild twos: all four suits" in rules.text

    await home.end()
    await club.restart()
    assert summary in (await home.lobby(users)).text


async def test_language_and_pictures_change_for_a_group_and_for_a_player(club):
    group, users = await club.gather(3, pictures=True)
    panel = await club.send(group.olga, group, "/settings")
    await club.tap(group.olga, panel, "Pictures")
    await club.tap(group.olga, panel, "🌐")
    await club.tap_in_earnest(group.olga, panel, "Italiano")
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
    await club.tap(player, panel, "🌐")
    await club.tap_in_earnest(player, panel, "Italiano")
    assert player.chat.last.text.startswith("Tocca a te")


async def test_notify_sends_one_message_at_the_next_lobby(club, home):
    anna, bruno = await home.gather(2)
    assert "I will write" in (await home.say(bruno, "/notify")).text
    if home.has_chat:
        assert (await home.say(home.olga, "/notify")).labels == ["Open our chat"]
    else:
        await home.page(bruno, "Calls: on")  # or he would hear of every lobby
    told = []
    for _ in range(2):
        await home.new_game(anna)
        if (invitation := bruno.chat.last).find("Join"):
            told.append(invitation)
            if url := (await club.tap(bruno, invitation, "Join")).url:
                bruno.open(url)
                await club.settle()
            assert "2. Bruno" in home.find(anna, button="Deal").text
        await home.end()
    assert [(m.text, m.silent) for m in told] == [("A lobby has opened in Friday cards.", False)]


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


async def test_the_button_for_a_matchs_length_says_what_it_will_do(club, home):
    users = await home.gather(2)
    lobby = await home.lobby(users)
    await club.tap(users[0], lobby, "More")
    for target, label in ((2000, "Shorten to 1000"), (1000, "Lengthen to 2000")):
        assert f"First to {target}" in lobby.text
        assert [text for text in lobby.labels if "000" in text] == [label]
        await club.tap(users[0], lobby, label)


async def test_those_in_a_lobby_are_told_when_it_expires(club, home):
    users = await home.gather(2)
    await home.lobby(users)
    await club.wait(HOUR)
    assert {user.chat.last.text for user in users} == {"Friday cards\nThe lobby has expired."}


@pytest.mark.parametrize("lobby", [False, True])
async def test_a_player_of_the_last_match_may_change_the_settings(club, home, lobby):
    anna, *_ = await home.match(3)
    await home.end()
    if lobby:
        await home.new_game(await home.newcomer("Eva"))
    answer = await club.tap(anna, await home.settings(anna), "1 hour")
    assert answer.text == "Changed. ⏱ 1 hour"


async def test_a_rematch_keeps_a_player_who_was_away_opposite_their_partner(club, home):
    users = await home.match(4)
    table = await home.table()
    away = replace(table.seats[1], presence="away")
    await club.rig(home, seats=(table.seats[0], away, *table.seats[2:]))
    await home.end()
    await club.press(users[0], "Rematch")
    assert "Anna & Carla against Bruno & Dario" in home.chat(users[0]).last.text
    assert ("You have a seat" if home.has_chat else "2. Bruno") in users[1].chat.last.text
    assert "Tap Deal" in (await club.press(users[1], "Rematch")).text


async def test_deal_does_what_its_screen_showed_or_asks_again(club, home):
    users = await home.gather(4)
    lobby = await home.lobby(users)
    deal = lobby.button("Deal")
    await home.tap(users[1], "Partners")
    answer = await club.tap(users[0], lobby, deal)
    assert (await home.table()).phase == "lobby"
    assert "just changed" in answer.text
    await club.tap(users[0], lobby, "Deal")
    assert (await home.table()).playing


async def test_the_rematch_of_an_earlier_match_says_what_to_use_instead(club, home):
    users = await home.match(3)
    await home.end()
    first = home.find(users[0], button="Rematch")
    await home.deal(users)
    await home.end()
    assert "Use its Rematch, or /newgame" in (await club.tap(users[0], first, "Rematch")).text


async def test_someone_who_has_left_the_home_is_not_invited_to_its_lobby(club, home):
    anna, bruno = await home.gather(2)
    await home.say(bruno, "/notify")
    await home.leave(bruno)
    await home.new_game(anna)
    assert not bruno.chat.find("A lobby has opened")
