"""A second tap on one spot, landing after the redraw, does no other button's job."""

import re
from contextlib import suppress

import pytest

from bot.screens.chat.live import live_screen
from bot.table.feedback import Refused
from bot.table.people import Options
from bot.table.turn.offers import Turn
from bot.table.views import view_for
from tests.support.marks import long_after_first
from tests.support.tables import audience, pick, press
from tests.support.thumb import turn_message

SECOND_TAP = 0.45  # seconds after the first
FINAL = re.compile("(🏁|Draw|Take with|Discard|Yes)")
# A label's state: a tick, a level, a page, on or off, and whatever a button goes round.
STATE = re.compile(r"✓ ?|[²³⁴]|(?<=:) .*|\(.*\)|^[^:]* ↻|^\w+en to \d+")


def spots_of(message, button):
    """Its row from the bottom, and a point near each of its ends."""
    height, row = next((i, row) for i, row in enumerate(message.keyboard[::-1]) if button in row)
    return [(height, (row.index(button) + at) / len(row)) for at in (0.1, 0.9)]


def under_the_thumb(message, height, across):
    rows = () if message.deleted else message.keyboard[::-1]
    return rows[height][int(across * len(rows[height]))] if height < len(rows) else None


async def tap_twice(club, user, message, button, home):
    """Whatever lies there after the redraw either does nothing, or is the same button."""
    chat, spots = message.chat, spots_of(message, button)

    async def everything():
        return await club.table(home), [(m.id, m.text, m.labels) for m in chat.messages]

    await club.wait(3)
    newest = chat.last
    await club.tap(user, message, button)
    # A new message takes the place of the last.
    there = chat.last if chat.last.id > newest.id or message.deleted else message
    for spot in spots:
        second, before = under_the_thumb(there, *spot), await everything()
        if second and second.data:
            await club.wait(SECOND_TAP)
            await club.tap(user, there, second)
            if await everything() != before:
                alike = STATE.sub("", second.text) == STATE.sub("", button.text)
                assert there is message
                assert alike or second.data == button.data, (button.text, second.text)
                assert not FINAL.match(second.text)
                assert second.text != "« Back" or second.data.startswith("rules")
                return


def screens_of_a_turn(start):
    """One table for each arrangement of buttons that picking and pressing can reach."""
    found, waiting, seen = {}, [start], set()
    while waiting:
        table = waiting.pop()
        keyboard = live_screen(view_for(table, table.person_to_play), "suit", audience()).keyboard
        words = (re.sub(r"[^A-Za-z🏁]|\b[JQKA]\b", "", b.text) for row in keyboard for b in row)
        found.setdefault(tuple(filter(None, words)), table)
        turn = Turn(table)
        steps = [(press, offer.name) for offer in turn.offers()]
        steps += [(pick, [card]) for card in set(turn.cards) if len(turn.draft.picked) < 4]
        for step, what in steps:
            with suppress(Refused):
                after = step(table, what)
                draft = after.draft
                if after.turn == start.turn and len(after.hand.board.log) < 2:
                    key = (Turn(after).cards, draft.picked, draft.menu, draft.taking)
                    # What the stock brings is another position's business.
                    if key not in seen and not (after.hand.fresh and draft.picked):
                        seen.add(key)
                        waiting.append(after)
    return found.values()


POSITIONS = {
    "before the draw": ("9H 9C 10D JK", {"pile": "9D", "drawn": False}),
    "a hand that can close": ("5S 6S 7S 8H", {"ours": ["5H 6H 7H"]}),
    "wilds to place": ("5S 6S JK 3H", {"ours": ["5H 6H 7H"]}),
    "an opening of 150": ("KH KD KS 3H 3D 3S", {"needs": 150}),
}


@pytest.mark.parametrize("moment", long_after_first(POSITIONS))
async def test_every_button_of_every_screen_of_a_turn(club, moment):
    cards, kind = POSITIONS[moment]
    group, anna = await club.holding(cards, **kind)
    screens = screens_of_a_turn(await club.table(group))
    assert len(screens) >= 5
    for table in screens:
        state = {name: getattr(table, name) for name in ("phase", "match", "pack", "hand", "draft")}
        await club.rig(group, **state)
        for index in range(len(turn_message(anna).buttons)):
            await club.service.store.driver.transact([("DELETE FROM hands", (), False)])
            await club.rig(group, **state, deadline=None)
            message = turn_message(anna)
            await tap_twice(club, anna, message, message.buttons[index], group)


async def tap_all_twice(club, user, home, begin, depth):
    """Every button of the message that `begin` gives, and of those that its buttons lead to."""
    paths, seen = [()], set()

    async def reach(path):
        message = await begin()
        for index in path:
            await club.wait(1)
            newest = message.chat.last
            await club.tap(user, message, message.buttons[index % len(message.buttons)])
            message = message.chat.last if message.chat.last.id > newest.id else message
        return message

    while paths:
        message = await reach(path := paths.pop(0))
        look = tuple(STATE.sub("", label) for label in message.labels)
        if look in seen or message.deleted:
            continue
        seen.add(look)
        for index in range(len(message.buttons)):
            # A deal may lead to a cut one time, and to a turn the next.
            for button in (message := await reach(path)).buttons[index : index + 1]:
                await tap_twice(club, user, message, button, home)
            paths += [(*path, index)] * (len(path) < depth)
    return len(seen)


async def start_afresh(club, chat):
    """Take back what the last taps did to a chat's table and settings."""
    profile = await club.service.profiles.find(chat.id)
    await club.service.profiles.set(profile, language="en", options=Options(), pictures=False)
    if (table := await club.table(chat)) and table.phase != "over":
        await club.rig(chat, phase="over", match=None, hand=None, pack=None, ballots=())


@pytest.mark.parametrize("private", [False, True], ids=["group", "practice"])
@pytest.mark.long
async def test_every_button_of_a_lobby(club, private):
    group, (anna,) = await club.gather(1)
    chat = anna.chat if private else group

    async def new_lobby():
        await start_afresh(club, chat)
        return await club.send(anna, chat, "/newgame")

    assert await tap_all_twice(club, anna, chat, new_lobby, depth=1 if private else 2) >= 4


@pytest.mark.parametrize(
    "command", long_after_first(["/start", "/rules", "/settings", "/score", "/export"])
)
async def test_every_button_of_the_pages(club, command):
    group, users = await club.gather(3)
    anna = users[0]
    for _ in range(2 if command in ("/score", "/export") else 0):
        await club.deal(group, users)
        await club.play_until(users, lambda: group.last.text.startswith("Hand 2"))
        await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")

    async def page():
        await start_afresh(club, anna.chat)
        return await club.send(anna, anna.chat, command)

    assert await tap_all_twice(club, anna, group, page, depth=2 if "/score" in command else 1) >= 1


@pytest.mark.parametrize(
    "command", long_after_first(["/endgame", "/kick", "/settings", "/pause", "/table"])
)
async def test_every_button_of_the_questions_in_a_match(club, command):
    group, (anna,) = await club.gather(1)

    async def question():
        await start_afresh(club, group)
        await club.deal(group, [anna], computers=2)
        return await club.send(user, group, command)

    user = group.olga if command == "/kick" else anna
    assert await tap_all_twice(club, user, group, question, depth=1) >= 1


async def test_the_third_tap_on_add_computer_changes_no_level(club):
    group, (anna,) = await club.gather(1)
    lobby = await club.lobby(group, [anna])
    await club.tap(anna, lobby, "More")
    spot = spots_of(lobby, lobby.button("Add computer"))[0]
    for _ in range(5):
        await club.tap(anna, lobby, under_the_thumb(lobby, *spot))
        await club.wait(0.3)
    seats = [(seat.robot, seat.level) for seat in (await club.table(group)).seats]
    assert seats == [(robot, "normal") for robot in range(4)]


async def test_a_second_tap_on_remove_does_not_leave_when_the_rows_move_up(club):
    group, (anna,) = await club.gather(1)
    lobby = await club.lobby(group, [anna], computers=1)
    await club.look()
    await club.tap(anna, lobby, "Remove")
    assert "double tap" in (await club.tap(anna, lobby, "Leave")).text
    assert len((await club.table(group)).seats) == 1


async def test_a_refused_tap_does_not_count_when_it_comes_again_after_a_restart(club):
    group, anna = await club.holding("5S 6S 7S KD")
    await club.press(anna, "K♦", "Ideas")
    message = turn_message(anna)
    await club.tap(anna, message, "Back")
    second = anna.tap(message, "Discard")
    await club.settle()
    assert "double tap" in (await second).text
    await club.restart()
    club.tg.repeat(second.update)
    await club.settle()
    assert (await club.table(group)).hand.board.to_play == 0


async def test_a_stale_tap_between_two_others_keeps_the_burst_going(club):
    group, anna = await club.holding("5S 6S 7S KD")
    await club.press(anna, "K♦", "Ideas")
    message = turn_message(anna)
    back = message.button("Back")
    for button in (back, back, "Discard"):
        await club.wait(0.4)
        answer = await club.tap(anna, message, button)
    assert "double tap" in answer.text
    await club.wait(0.6)
    await club.press(anna, "Discard")
    assert (await club.table(group)).hand.board.to_play == 1


async def test_a_quick_player_loses_no_tap_while_edits_wait_for_the_rate(paced_club):
    club = paced_club
    melds = ["4S 4H 4D", "6S 6H 6D", "8S 8H 8D", "10S 10H 10D", "QS QH QD"]
    group, anna = await club.holding(" ".join(melds) + " KC AC")
    await club.wait(60, step=1)
    message = turn_message(anna)
    cards = [b for b in message.buttons if b.data.startswith("c:")]

    async def tap(button):
        await club.wait(0.4)
        answer = await club.tap(anna, message, button)
        assert "out of date" not in answer.text
        assert "double tap" not in answer.text

    waits = []

    async def tap_when_shown(label):
        began = club.clock.now()
        while not message.find(label):
            await club.wait(0.2)
        waits.append(club.clock.now() - began)
        await tap(label)

    for rank in ("4", "6", "8", "10", "Q"):
        for button in (b for b in cards if b.text.startswith(rank)):
            await tap(button)
        await tap_when_shown(f"Meld {rank}")
    await tap(next(b for b in cards if b.text.startswith("K")))
    await tap_when_shown("Discard K")
    assert 0 < max(waits) <= 2, "the screen should be behind, but not for long"
    moves = [str(played.move) for played in (await club.table(group)).hand.board.log]
    assert moves == [*(f"meld {meld}" for meld in melds), "discard KC"]
