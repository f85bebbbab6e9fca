"""Whole matches, played with nothing but what the players see."""

import json
import re

import pytest

from bot.rhum import Match, Rules, read_cards, read_move, replay
from bot.rhum.cards import is_wild
from bot.rhum.melds import stands_for
from bot.rhum.seals import salted_shuffle
from bot.screens.wording.text import FACES
from tests.chaos.leaks import SOLID
from tests.support.circles import circle
from tests.support.thumb import seals_in, turn_message

FACE = re.compile(r"(?:10|[2-9JQKA])[♤♥♦♧♡♢]|🃏")


async def newcomers_sit_down(club, home, names):
    """By links and buttons alone, as those who have never met the bot do."""
    if not home.has_chat:
        users, _ = await circle(club, len(names), pictures=True)
        await home.tap(users[-1], "Deal")
        return users
    users = [club.tg.user(name) for name in names]
    group = home.group = club.tg.group("Friday cards", users, users[:1])
    await club.settle()
    users[0].open((await club.tap(users[0], group.last, "New game")).url)
    await club.settle()
    for user in users[1:]:
        user.open((await club.tap(user, group.last, "Join")).url)
        await club.settle()
    await club.tap(users[-1], group.last, "Deal")
    return users


def positions(record):
    """By hand and turn: what has been in the open, and what each seat has held, by its end."""
    match, seen = Match.new(Rules(), len(record["players"]), record["dealer"]), {}
    for number, listed in enumerate(record["hands"], 1):
        hand = match.deal(read_cards(listed["deck"]), listed["cut"])
        public = {hand.board.shown, *hand.board.pile, *hand.board.seats[match.cutter].known}
        own = [set(cards) for cards in hand.held]
        seen[number, 0] = (set(public), [set(cards) for cards in own])
        for text in listed["moves"]:
            turn, move = hand.board.turn, read_move(text)
            hand = hand.play(move, salted_shuffle(listed["salt"]))
            public |= set(move.spent)
            for meld in hand.board.melds:
                if meld.start is not None and any(map(is_wild, meld.cards)):
                    public |= set(stands_for(meld.cards, meld.start))
            own = [had | set(cards) for had, cards in zip(own, hand.held, strict=True)]
            seen[number, turn] = (set(public), own)
        match = match.scored(hand.sheet())
    return seen


@pytest.mark.parametrize(
    "names", [["Anna", "Bruno", "Carla"], ["Anna", "Bruno", "Carla", "Dario"]], ids=len
)
@pytest.mark.long
async def test_a_match_to_2000(club, home, names):
    users = await newcomers_sit_down(club, home, names)
    shared = home.chat(users[0])
    turns, hand, turn = [], 0, 0
    while not shared.find("🏆"):
        user, first_call = club.on_turn(users), len(club.tg.calls)
        cutting = turn_message(user).text.startswith("Your cut")
        hand, turn = (hand + 1, 0) if cutting else (hand, turn + 1)
        if len(turns) == 9:
            await club.tap_once(users)
            before = (user.chat.last.text, user.chat.last.labels)
            await club.restart()
            assert (user.chat.last.text, user.chat.last.labels) == before
        if not cutting:
            reader = users[len(turns) % len(users)]
            await club.look()
            await club.tap(reader, reader.chat.find(button="History"), "History")
            if home.has_chat:
                await club.tap(reader, shared.find(button="My hand"), "History")
            await club.wait(1)
            assert all("History of hand" in c.last.text for c in (reader.chat, home.chat(reader)))
            await club.tap(reader, reader.chat.last, "Hide")
            await club.look()
        await club.play_turn(users)
        turns.append((hand, turn, club.tg.calls[first_call:]))

    document = (await home.say(users[0], "/export")).document
    result, score = replay(document.data), (await home.say(users[1], "/score")).text
    assert max(result.match.totals) >= 2000
    totals = re.findall(r"^(.+): (−?\d+)$", score, re.MULTILINE)
    leaders_first = sorted(result.match.totals, reverse=True)
    assert [int(total.replace("−", "-")) for _, total in totals] == leaders_first
    assert f"🏆 {totals[0][0]} win" in score
    assert users[result.match.winner].name in totals[0][0]
    assert set(result.seals) <= set(seals_in(*shared.bot_messages))
    assert not club.tg.refused

    seen, seats = positions(json.loads(document.data)), {u.id: i for i, u in enumerate(users)}
    for hand, turn, calls in turns:
        public, own = seen[hand, turn]
        for call in calls:
            if call.text and call.text.startswith("📋"):
                break  # the hand is over, and its cards are shown
            reader = seats.get(call.chat_id or call.user_id)
            allowed = {FACES[card] for card in public | (set() if reader is None else own[reader])}
            # A player's own draft says what its wilds stand for.
            words = re.sub(
                r"=\S+" if reader is not None else "$^",
                "",
                " ".join([call.text or "", *call.labels]),
            )
            assert set(FACE.findall(words.replace("★ and 🃏", "").translate(SOLID))) <= allowed, (
                call
            )


@pytest.mark.parametrize(("people", "computers"), [(4, 0), (2, 2)])
@pytest.mark.long
async def test_what_a_turn_costs(club, home, people, computers):
    users = await home.match(people, computers, pictures=True)
    counted = 0
    while not home.find(users[0], "🏆"):
        before, first_call = await home.table(), len(club.tg.calls)
        await club.play_turn(users)
        after, calls = await home.table(), club.tg.calls[first_call:]
        if before.phase != "play" or after.match.hands != before.match.hands:
            continue
        # The computers' turns that followed are in these calls too.
        turns = after.turn - before.turn
        taps = sum(call.method == "answerCallbackQuery" for call in calls)
        limited = [call for call in calls if call.chat_id]
        following = [c for c in limited if (c.text or "").startswith("Waiting")]
        # The one who has just played is told so by the edit that follows their last tap.
        assert len(limited) - max(0, len(following) - 1) <= taps + 3 * turns
        assert len(following) <= people * turns
        assert sum(call.chat_id == home.id for call in limited) <= turns
        # A picture for each chat; and one for each tap that is no pick and does not end the turn.
        picks = sum(call.method == "editMessageCaption" for call in calls)
        uploads = (people + home.has_chat) * turns + taps - picks - 1
        assert sum(call.uploaded for call in calls) <= uploads
        counted += turns
    assert counted > 30


async def test_a_rematch_seats_the_same_players(club, home):
    users = await home.gather(2)
    lobby, shared = await home.lobby(users, computers=1, target=500), home.chat(users[0])
    await club.tap(users[0], lobby, "normal ↻")
    await club.tap(users[0], lobby, "Deal")
    await club.play_until(users, lambda: shared.find("🏆"))
    assert not shared.find(button="My hand" if home.has_chat else "Sort")

    result = users[1].chat.find("🏆")
    await club.tap(users[1], result, "Rematch")
    assert "1. Anna\n2. Bruno\n3. 🤖 Ciro (hard)" in shared.last.text
    assert "Tap Deal" in (await club.tap(users[1], result, "Rematch")).text
    await club.wait(3600)
    await club.tap(users[1], result, "Rematch")
    assert "1. Anna\n2. Bruno\n" in shared.last.text
    await club.tap(users[0], shared.last, "Deal")
    await home.end()
    assert "another match since" in (await club.tap(users[1], result, "Rematch")).text


async def test_a_rematch_leaves_out_whoever_has_left_the_home(club, home):
    anna, _, carla = await home.match(3)
    await home.end()
    await home.leave(carla)
    assert "no seat" in (await club.press(carla, "Rematch")).text
    await club.press(anna, "Rematch")
    assert "1. Anna\n2. Bruno\n\n" in home.chat(anna).last.text
