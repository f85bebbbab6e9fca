"""The whole game through the socket, and how it meets the chat's buttons."""

from random import Random

import pytest

from bot.rhum import read_cards, replay
from bot.rhum.cards import write_cards
from bot.rhum.rules import CHOICES
from bot.screens.wording.text import as_plain
from tests.support.sockets import next_choice
from tests.support.thumb import card_buttons, turn_message


def melds(socket):
    return [(write_cards(meld["cards"]), meld["state"]) for meld in socket.frame["melds"]]


async def play_out(club, group, sockets, rng):
    while (table := await club.table(group)).playing:
        await club.settle()
        socket = sockets[0 if table.interval else table.to_act]
        await socket.until(lambda s=socket, t=table: s.frame["turn"] == t.turn)
        if socket.frame["commands"]:
            reply = await socket.do(socket.frame["commands"][0]["name"])
        else:
            reply = await socket.request("move", **socket.move_of(next_choice(socket.frame, rng)))
        assert not reply.get("refused"), reply


@pytest.mark.parametrize("which", [1, 2])
async def test_a_match_under_every_house_rule_and_its_rematch(club, unhurried, which):
    group, users = await club.gather(2 + which)
    lobby = await club.lobby(group, users)
    for name, values in CHOICES.items():
        await club.forge(users[0], lobby, f"set:{name}:{values[which % len(values)]}:null")
    sockets = [await club.sockets.open(user) for user in users]
    await sockets[1].do("deal")
    await play_out(club, group, sockets, Random(which))
    table, (first, second, third) = await club.table(group), sockets[:3]
    for socket in sockets:
        await socket.until(lambda s=socket: s.frame["phase"] == "over")
        assert as_plain(socket.frame["prompt"]).startswith("🏆")
        assert tuple(side["total"] for side in socket.frame["sides"]) == table.match.totals
        assert socket.frame["result"]["winner"] == table.match.winner
        assert len(socket.frame["result"]["story"]) >= 2
        assert socket.frame["sheet"]["hand"] == len(table.match.hands)
    assert replay((await club.send(users[0], group, "/export")).document.data).match == table.match
    lines = (await first.request("read", topic="history", hand=1))["lines"]
    assert " cut " in as_plain(lines[0])

    await first.do("again")
    await second.do("again")
    assert first.frame["table"] == second.frame["table"] == (await club.table(group)).id != table.id
    assert third.frame["phase"] == "over"
    await second.do("deal")
    await third.until(lambda: third.frame["phase"] == "cut")


async def test_the_frame_lists_where_each_card_can_go_and_at_which_end(club):
    _, anna = await club.holding("4S 8S JK 9H KD", ours=["5S 6S 7S", "KH KS KC"])
    socket = await club.sockets.open(anna)
    places = {
        (write_cards(c["cards"]), c["target"], c["end"], bool(c["warning"]))
        for c in socket.frame["choices"]
        if c["cards"]
    }
    assert places == {
        *(("4S", 1, "low", False), ("8S", 1, "high", False), ("KD", 2, None, False)),
        *(("JK", 1, "low", False), ("JK", 1, "high", False), ("JK", 2, None, False)),
        *((card, "pile", None, card != "9H") for card in ("4S", "8S", "JK", "9H", "KD")),
    }


@pytest.mark.parametrize(
    ("how", "cards", "target", "why"),
    [
        ({}, "9H", 1, "That meld has no place for 9♥"),
        ({}, "8S", 2, "is an opponent's"),
        ({}, "9H KD", "pile", "Tap one card"),
        ({}, "9H KD 8S", "new", "No place yet for 9♥ K♦"),
        ({}, "9H 9C", "new", "No single card of yours completes 9♥ 9♧"),
        ({"opened": False}, "8S", 1, "Open with a meld of your own"),
        ({"drawn": False}, "8S", 1, "First draw"),
        ({"drawn": False, "pile": "9D"}, "KD", "pile", "First draw"),
        ({"drawn": False, "pile": "9D"}, "KD 8S", "pile", "cards of one rank, or consecutive"),
    ],
)
async def test_a_bad_drop_gets_its_reason_and_changes_nothing(club, how, cards, target, why):
    group, anna = await club.holding("8S 9H 9C KD", ours=["5S 6S 7S"], theirs=["8H 8D 8C"], **how)
    before, socket = await club.table(group), await club.sockets.open(anna)
    assert why in as_plain((await socket.ask(cards, target=target))["text"])
    assert await club.table(group) == before


@pytest.mark.parametrize(("needs", "why"), [(0, "its top card"), (150, "would not reach 150")])
async def test_the_frame_says_why_the_pile_cannot_be_taken(club, needs, why):
    _, anna = await club.holding("9H 8C KD", drawn=False, pile="9D", needs=needs)
    assert why in (await club.sockets.open(anna)).frame["no_take"]


async def test_two_cards_dropped_on_the_pile_take_it(club):
    group, anna = await club.holding("9H 9C KD", drawn=False, pile="4C 9D")
    socket = await club.sockets.open(anna)
    assert [c["target"] for c in (await socket.ask("9H 9C"))["choices"]] == ["pile"]
    await socket.play("take", "9H 9C")
    assert str((await club.table(group)).hand.board.log[0].move) == "take 9H 9D 9C"


async def test_an_opening_is_built_in_secret_and_goes_on_in_the_chat(club):
    group, anna = await club.holding("KH KD KC 3H 3D 3S 9H 4D", needs=150)
    bruno = next(user for user in group.members if user.name == "Bruno")
    socket, rival = await club.sockets.open(anna), await club.sockets.open(bruno)
    seen = len(rival.received)
    await socket.play("stage", "KH KD KC")
    assert melds(socket) == [("KH KD KC", "aside")]
    assert "30 of 150" in as_plain(socket.frame["prompt"])
    assert not any(choice["kind"] == "discard" for choice in socket.frame["choices"])
    await socket.play("meld", "3H 3D 3S")
    assert [state for _, state in melds(socket)] == ["draft"] * 2
    await club.settle()
    assert rival.received[seen:] == []
    await club.press(anna, "9♥", "Discard 9♥")
    await rival.until(lambda: rival.frame["role"] == "playing")
    assert [state for _, state in melds(rival)] == ["laid"] * 2


async def test_a_question_left_open_in_the_chat_does_not_block_the_page(club):
    group, anna = await club.holding("5S 6S 7S JK 9H")
    await club.press(anna, "🃏", "Discard")
    socket = await club.sockets.open(anna)
    idea = (await socket.request("ask", ideas=True))["choices"][0]
    await socket.request("move", **socket.move_of(idea))
    assert (await club.table(group)).match.hands


async def test_ideas_that_are_off_are_off_on_the_page_too(club):
    group, anna = await club.holding("5S 6S 7S KD 9H")
    table = await club.table(group)
    await club.rig(group, options=type(table.options)(ideas=False))
    socket = await club.sockets.open(anna)
    assert "are off" in as_plain((await socket.request("ask", ideas=True))["text"])
    for offer in ("lay_all", "ideamelds"):
        move = socket.move_of({"offer": offer, "cards": []})
        assert (await socket.request("move", **move))["refused"]


async def test_the_chat_follows_a_players_own_order_until_they_sort(club, database_url):
    await club.restart(database_url=database_url)
    group, anna = await club.holding("5S 6S 7S KD 9H")

    def in_chat():
        return " ".join(button.text for button in card_buttons(turn_message(anna)))

    before, socket = await club.table(group), await club.sockets.open(anna)
    await socket.request("arrange", cards=read_cards("KD 7S 9H AC 5S"))
    await club.restart()
    assert in_chat() == "K♦ 7♤ 9♥ 5♤ 6♤"
    assert await club.table(group) == before
    socket = await club.sockets.open(anna)
    assert socket.frame["order"] == list(read_cards("KD 7S 9H AC 5S"))
    await club.press(anna, "Sort")
    assert in_chat() == "5♤ 6♤ 7♤ 9♥ K♦"
    await socket.until(lambda: socket.frame["order"] == "suit")


async def test_picking_counts_as_being_at_the_table(club):
    group, users = await club.match(clock=0)
    user = club.on_turn(users)
    other = await club.sockets.open(next(other for other in users if other is not user))
    socket = await club.sockets.open(user)
    await socket.play("draw")
    await club.settle()
    await club.wait(121)
    assert as_plain((await other.do("skip"))["text"]) == "Your vote is counted."
    await socket.until(lambda: socket.frame["ballots"])
    assert socket.frame["ballots"][0]["answers"] == []
    await socket.request("ask", cards=socket.frame["cards"][:1])
    assert (await club.table(group)).ballots == ()
    assert "two minutes" in as_plain((await other.do("skip"))["text"])


async def test_votes_a_pause_and_coming_back(club):
    group, users = await club.match()
    anna, bruno, carla = [await club.sockets.open(user) for user in users]
    await anna.do("clock", 120)
    await bruno.until(lambda: bruno.frame["ballots"])
    assert "2 minutes" in bruno.frame["ballots"][0]["text"]
    await bruno.do("aye", bruno.frame["ballots"][0]["id"])
    assert bruno.frame["allowed"] == 120
    assert list(bruno.frame["verdicts"].values()) == ["Decided: yes."]
    await bruno.do("pause")
    assert bruno.frame["deadline"] is None
    await bruno.do("resume")
    users[2].block()
    await club.settle()
    users[2].start()
    await club.settle()
    await carla.until(lambda: carla.frame["role"] == "away")
    await carla.do("back")
    assert len((await club.table(group)).present) == 3


async def test_a_player_moves_between_tables_and_hears_where_they_are_awaited(club):
    first, anna = await club.holding("5S 6S 7S KD 9H")
    await club.send(anna, anna.chat, "/newgame")
    socket = await club.sockets.open(anna)
    listed = {table["place"]: table for table in socket.tables}
    assert socket.frame["place"] == first.title
    await socket.request("watch", table=listed["Practice"]["table"])
    assert socket.frame["phase"] == "lobby"
    assert {table["place"]: table["awaited"] for table in socket.tables} == {
        first.title: True,
        "Practice": False,
    }
    await club.send(anna, anna.chat, "discard KD")
    await socket.until(lambda: not any(table["awaited"] for table in socket.tables))


async def test_reactions_reach_the_table_at_a_pace_and_can_be_muted(club):
    _, users = await club.match()
    _, (outsider, *_) = await club.match(title="Others")
    anna, bruno, carla, other = [await club.sockets.open(user) for user in (*users, outsider)]
    await carla.request("prefer", name="muted", on=True)
    await anna.request("react", reaction=1)
    assert (await anna.request("react", reaction=2))["refused"]
    await club.wait(2)
    await anna.request("react", reaction=3)
    for socket in (bruno, carla, other):
        await socket.beat()
    assert [(got["seat"], got["reaction"]) for got in bruno.of_type("reaction")] == [(0, 1), (0, 3)]
    assert carla.of_type("reaction") == other.of_type("reaction") == []
    assert (await club.sockets.open(users[2])).of_type("table")[0]["preferences"]["muted"]


async def test_a_command_by_the_general_tap_shows_on_the_page(club):
    _, (anna, bruno, _) = await club.match()
    socket = await club.sockets.open(bruno)
    await club.forge(anna, anna.chat.last, f"cmd:{socket.frame['table']}:pause:0:0")
    await socket.until(lambda: socket.frame["commands"])
    assert [command["name"] for command in socket.frame["commands"]] == ["resume"]


async def test_preferences_hold_on_every_device_and_a_watcher_has_them_too(club):
    group, _ = await club.match(4)
    group.join(eva := await club.person("Eva"))
    await club.send(eva, group, "/join")
    phone, desktop = await club.sockets.open(eva), await club.sockets.open(eva)
    assert phone.frame["role"] == "watching"
    for name in ("silent", "large", "calm"):
        await phone.request("prefer", name=name, on=True)
    await phone.request("prefer", name="large", on=False)
    wanted = {"muted": False, "silent": True, "large": False, "calm": True}
    assert await desktop.until(lambda: desktop.of_type("table")[-1]["preferences"] == wanted)
    await club.restart()
    assert (await club.sockets.open(eva)).of_type("table")[0]["preferences"] == wanted
