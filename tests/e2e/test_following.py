"""A player sees the game from their private chat: every turn, and how each hand ended."""

import re

import pytest
from msgspec.structs import replace

from bot.rhum import read_cards
from bot.screens.chat.callback_data import read_tap
from bot.screens.wording.text import FACES
from bot.service.tables.computers import TURN_PAUSE
from bot.table.people import DAY, HOUR, MINUTE
from tests.support.games import position
from tests.support.shortcuts import picture_for
from tests.support.thumb import card_buttons, seals_in, turn_message


def turns_in(message):
    return re.findall(
        r"^(?:🤖 )?(\w+) (?:drew|took the pile|laid|discarded).*", message.text, re.MULTILINE
    )


def deadlines_in(message):
    return [e.unix_time for e in message.entities if e.type == "date_time"]


async def in_playing_order(club, group, users):
    first = users.index(club.on_turn(users))
    await club.rig(group, hand=(await club.table(group)).hand)
    return users[first:] + users[:first]


@pytest.mark.parametrize("pictures", [False, True])
async def test_the_waiting_message_has_each_turn_since_ones_own(club, pictures):
    group, users = await club.match(4, pictures=pictures)
    me, *others = await in_playing_order(club, group, users)
    await club.play_turn(users)
    waiting = me.chat.last
    for count, other in enumerate(others):
        assert f"▶️ {other.name} to play" in waiting.text
        assert turns_in(waiting) == [earlier.name for earlier in others[:count]]
        assert waiting.photo == await picture_for(club, group, me)
        await club.play_turn(users)
    assert turns_in(turn_message(me)) == [other.name for other in others]

    await club.press(me, "History")
    assert turns_in(me.chat.last) == [user.name for user in (me, *others)]
    assert re.search("✂️ \\w+ cut 13", me.chat.last.text)
    await club.look()
    await club.press(me, "Hide")
    assert me.chat.last is turn_message(me)


async def test_computers_turns_come_one_at_a_time(paced_club):
    club = paced_club
    anna = await club.person("Anna")
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    while not (message := turn_message(anna)) or message.find("✂️"):
        await (club.tap_once([anna]) if message else club.wait(1))
    while turn_message(anna):
        await club.wait(1)
        await club.tap_once([anna])
    counts = []
    for _ in range(3):
        await club.wait(TURN_PAUSE - 0.5)
        counts.append(len(turns_in(anna.chat.last)))
        await club.wait(0.5)
    assert (counts, len(turns_in(turn_message(anna)))) == ([0, 1, 2], 3)


@pytest.mark.parametrize("pictures", [False, True])
async def test_a_hand_ends_on_its_table_in_one_lasting_message(club, pictures):
    group, users = await club.match(4, pictures=pictures)
    before = {message.id for message in group.bot_messages}
    await club.play_until(users, lambda: group.find("📋 Hand 2"))
    lasting = [m for m in group.bot_messages if m.id not in before and not m.find("My hand")]
    assert [message.text.splitlines()[0] for message in lasting] == ["📋 Hand 1", "📋 Hand 2"]

    table = await club.table(group)
    hand, ending = await club.service.history.hand(table.id, 2), lasting[1]
    closer = users[hand.sheet.closer]
    assert turns_in(ending) == [closer.name]
    for message in (ending, *(user.chat.find("📋 Hand 2") for user in users)):
        assert (bool(message.photo), message.photo) == (pictures, ending.photo)
        if not pictures:
            melds = sum(move.count("/") + 1 for move in hand.record.moves if move[0] in "mt")
            assert len(re.findall(r"^\d+\) ", message.text, re.MULTILINE)) == melds
            shown = re.findall("was left with (.*)", message.text)
            caught = [sorted(FACES[card] for card in left) for left in hand.sheet.left if left]
            assert [sorted(cards.split()) for cards in shown] == caught
    await club.look()
    await club.tap(closer, closer.chat.find("📋 Hand 2"), "History")
    assert len(turns_in(closer.chat.last)) == sum(m[0] in "dt" for m in hand.record.moves) - sum(
        move.startswith("discard") for move in hand.record.moves
    )


async def test_a_long_history_has_pages_that_hold_every_turn(club):
    _, users = await club.match(3)
    for _ in range(40):
        user = club.on_turn(users)
        await club.send(user, user.chat, "draw")
        plain = next(b.text for b in card_buttons(user.chat.last) if b.text[-1] in "♤♥♦♧♡♢")
        await club.send(user, user.chat, f"discard {plain}")
    page = await club.send(user, user.chat, "history")
    later, text = turns_in(page), page.text
    await club.tap(user, page, "Earlier")
    assert len(turns_in(page) + later) == 40
    assert "🔀" in text


async def test_the_last_table_says_why_a_hand_ended_and_who_now_needs_150(club):
    group, users = await club.match(3)
    table, hand = await club.table(group), position("KD 9H", pile=(), players=3)
    hand = replace(hand, stock=(), board=replace(hand.board, stock=0))
    await club.rig(group, hand=hand, match=replace(table.match, totals=(0, 1500, 0)))
    await club.press(users[0], "K♦", "Discard")
    ending = group.find("📋").text
    assert "nobody closed" in ending
    assert re.findall(r"(\w+): .* · opens with 150", ending) == ["Bruno"]


async def test_a_player_who_cannot_reach_150_is_told_so_and_shown_the_way_out(club):
    _, anna = await club.holding("7S 8S 9S KD 4C", needs=150)
    turn = turn_message(anna)
    assert "Opening: 0 of 150" in turn.text
    assert not turn.find("Lay all")
    assert "not reach 150" in (await club.send(anna, anna.chat, "ideas")).text
    await club.press(anna, "7♤", "8♤", "9♤", "Meld", "K♦")
    turn = turn_message(anna)
    assert "Meld more, or Undo" in turn.text
    assert (bool(turn.find("Undo")), turn.find("Discard")) == (True, None)


async def closed_by_anna(club, people):
    group, users = await club.gather(people)
    await club.deal(group, users, computers=4 - people)
    await club.wait(60, step=1)
    await club.rig(group, phase="play", hand=position("5S 6S 7S"), interval=False, deadline=None)
    await club.press(users[0], "Lay all")
    return group, users


async def test_the_next_deal_waits_ten_seconds(paced_club):
    club = paced_club
    group, users = await closed_by_anna(club, 4)
    ended = club.clock.date()
    await club.wait(9.5, step=0.5)
    assert (club.on_turn(users), deadlines_in(users[1].chat.last)) == (None, [ended + 10])
    assert "few seconds" in (await club.send(users[0], users[0].chat, "cut 52")).text
    await club.restart(down_for=HOUR)
    assert (await club.table(group)).interval
    await club.wait(2, step=0.5)
    assert turn_message(club.on_turn(users)).text.startswith("Your cut")


@pytest.mark.parametrize("how", ["tap", "type", "in the group"])
async def test_a_lone_player_deals_when_they_are_ready(club, how):
    group, (anna,) = await closed_by_anna(club, 1)
    await club.wait(DAY / 2)
    assert "no seat" in (await club.tap(group.olga, group.last, "Next hand")).text
    assert (await club.table(group)).interval
    if how == "type":
        await club.send(anna, anna.chat, "Next hand")
    else:
        await club.tap(anna, (anna.chat if how == "tap" else group).last, "Next hand")
    assert not (await club.table(group)).interval


async def test_a_newcomer_is_not_kept_waiting_for_next_hand(club):
    group, _ = await closed_by_anna(club, 1)
    eva = await club.person("Eva")
    group.join(eva)
    await club.tap(eva, await club.send(eva, group, "/join"), "Take the seat")
    await club.wait(11, step=1)
    assert not (await club.table(group)).interval


async def test_running_points_with_no_picture(club):
    group, users = await club.match(4)
    anna, bruno, *_ = users
    await club.rig(group, hand=position("5S 6S 7S 3H KD 9C"))
    await club.press(anna, "Lay all")
    assert "You hold −120" in anna.chat.last.text
    assert "laid 20 · 2000 to go" in anna.chat.last.text
    assert "Dario: 1 card" in anna.chat.last.text
    assert "Anna & Carla · total 0 · laid 0 · 2000 to go" in group.last.text  # a draft is secret
    await club.press(anna, "K♦", "Discard")
    assert "Your hand (2) · −110" in anna.chat.last.text
    for message in (anna.chat.last, bruno.chat.last, group.last):
        assert "Anna & Carla · total 0 · laid 20 · 2000 to go" in message.text


async def test_no_card_moves_within_a_turn_and_a_laid_cards_place_takes_it_back(club):
    group, anna = await club.holding("5S 6S 7S 8H KS KH KD 4C", ours=["5H 6H 7H"], drawn=False)

    def places():
        """Each card's row from the bottom, its column, and the row's length."""
        return {
            read_tap(button.data).card: (height, column, len(row))
            for height, row in enumerate(anna.chat.last.keyboard[::-1])
            for column, button in enumerate(row)
            if hasattr(read_tap(button.data), "card")
        }

    await club.press(anna, "Draw two")
    drawn = places()
    for tap in ("5♤", "6♤", "7♤", "8♥", "Lay these", "Undo", "8♥", "Add", "Lay all", "4♧"):
        await club.press(anna, tap)
        assert places() == drawn
    for card, steps_left in (("5S", 1), ("8H", 0)):
        height, column, _ = drawn[read_cards(card)[0]]
        place = anna.chat.last.keyboard[-1 - height][column]
        await club.tap(anna, anna.chat.last, place)
        assert (place.text, len((await club.table(group)).draft.steps)) == ("↶", steps_left)
        assert "out of date" in (await club.forge(anna, anna.chat.last, place.data)).text
        assert places() == drawn


async def test_no_suit_is_drawn_where_a_phone_would_lose_it(club):
    group, users = await club.match(4)
    coloured = ""
    while not group.find("📋 Hand 2"):
        await club.tap_once(users)
        coloured += "".join(b.text for user in users for b in user.chat.last.buttons if b.style)
    for page in range(5):
        await club.forge(users[0], users[0].chat.last, f"rules:{page}:False")
    shown = "".join((call.text or "") + "".join(call.labels) for call in club.tg.calls)
    assert set("♤♥♦♧♡♢") <= set(shown)
    assert not set("♠♣") & set(shown)
    assert set("♡♢") <= set(coloured)
    assert not set("♥♦") & set(coloured)


async def test_deadlines_are_moments_and_follow_an_outage(club):
    group, users = await club.match(3)
    player, began = club.on_turn(users), club.clock.date()
    chats = (group, *(user.chat for user in users))
    assert [deadlines_in(chat.last) for chat in chats] == [[began + 5 * MINUTE]] * 4
    await club.wait(MINUTE)
    await club.restart(down_for=HOUR)
    later = began + 5 * MINUTE + HOUR
    assert [deadlines_in(chat.last) for chat in chats] == [[later]] * 4
    await club.wait(3 * MINUTE)
    assert (player.chat.last.text[0], deadlines_in(player.chat.last)) == ("⏱", [later])


async def test_every_seal_is_out_of_sight_until_its_link_is_tapped(club):
    group, users = await club.match(3)
    await club.play_until(users, lambda: group.find("📋"))
    sealed = [
        m for chat in (group, *(u.chat for u in users)) for m in chat.bot_messages if "🔏" in m.text
    ]
    assert len(sealed) == 3  # the first hand's, the second's, and the second's for its cutter
    for message in sealed:
        [seal] = seals_in(message)
        assert seal[:8] not in message.text
        users[0].open(next(entity.url for entity in message.entities if entity.url))
        await club.settle()
        assert users[0].chat.last.text.endswith(f"\n{seal}")


async def test_practice_has_no_seal_on_show_and_no_countdown(club):
    anna = await club.person("Anna")
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Against one computer")
    await club.play_until([anna], lambda: anna.chat.find("📋") and anna.chat.last.find("✂️"))
    cut = anna.chat.last
    await club.wait(DAY)
    assert anna.chat.last is cut
    for message in anna.chat.bot_messages:
        assert (seals_in(message), deadlines_in(message), "⏱" in message.text) == ([], [], False)


async def test_the_lobby_offers_two_styles_and_practice_remembers_its_own(club):
    anna = await club.person("Anna")
    lobby = await club.send(anna, anna.chat, "/newgame")
    assert "Classic" not in lobby.text
    await club.tap(anna, lobby, "More")
    assert re.search("✓ Classic: .*\nTactical: ", lobby.text)
    await club.tap(anna, lobby, "Tactical")
    await club.tap(anna, lobby, "Ciro: normal")
    await club.tap(anna, lobby, "Deal")
    assert (await club.table(anna.chat)).match.rules.sets == "distinct_to_lay"
    await club.tap(anna, await club.send(anna, anna.chat, "/endgame"), "Yes")
    await club.restart()
    lobby = await club.send(anna, anna.chat, "/newgame")
    assert re.findall(r"\((\w+)\)", lobby.text) == ["normal", "hard", "normal"]
    assert "✓ Tactical: " in lobby.text


async def test_a_reshuffle_is_announced(club):
    group, anna = await club.holding("KD 9H")
    hand = position("KD 9H", pile="4C 5C")
    await club.rig(group, hand=replace(hand, stock=(), board=replace(hand.board, stock=0)))
    await club.press(anna, "K♦", "Discard")
    assert all("the pile was shuffled" in chat.last.text for chat in (group, anna.chat))
