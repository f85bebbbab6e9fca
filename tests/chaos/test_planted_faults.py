"""One short run passes. Faults are planted in its chats and its evidence, and must be found."""

import asyncio
import time
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from random import Random

import pytest
from msgspec.structs import replace as edit

from bot.demo import Tap
from bot.demo.content.keyboards import Button, WebApp
from bot.screens.chat.callback_data import CardTap, read_tap
from tests.chaos.checks import acknowledged, every_move_counts_once, faults_of_turn
from tests.chaos.evidence import Outage, Tapped, looking_at, turns_of
from tests.chaos.leaks import no_picture_of_a_hand_leaks
from tests.chaos.players import is_live, live_message
from tests.chaos.run import Plan, open_run
from tests.chaos.screens import renderer_for, stale_screens, text_of
from tests.support.tables import pick
from tests.support.thumb import card_buttons, next_tap, turn_message

pytestmark = pytest.mark.long

# The first party has pictures and plays in the chat. Half of the second is at the live table.
PLAN = Plan(kills=1, tables=2, daily=1, targets=(500,), think=0.01, brief=True)
ASTRAY = "do not lead to it"


async def test_each_planted_fault_is_found(tmp_path):
    url = f"sqlite:///{tmp_path / 'rhum.db'}"
    async with open_run(PLAN, tmp_path, url) as run, run.under_way():
        party, _, daily = run.parties
        await asyncio.gather(*(sleep_once_begun(run, each) for each in run.parties))
        await run.kill_and_look()
        await run.tg.wait_for(lambda: turn_message(daily.user), within=60)  # computers have played
        player, earlier = await play_to_the_second_draw(run, party)
        await plant_in_the_chats(run, party, player, earlier)
        await plant_a_pick(run, party, player)
        run.wake()
    assert {name: found for name, found in run.faults().items() if found} == {}
    plant_in_the_records(run.evidence)
    plant_in_the_taps(run.evidence)
    plant_in_the_pictures(run.evidence)


async def sleep_once_begun(run, party):
    await run.tg.wait_for(lambda: party.taps, within=60)
    party.awake.clear()


async def play_to_the_second_draw(run, party):
    """Who has then drawn, and by chat, the live message that it had before its present one."""
    drawn, earlier, rng = set(), {}, Random(0)
    chats = [party.group, *(user.chat for user in party.users)]
    while True:
        player = next(user for user in party.users if turn_message(user))
        message, before = turn_message(player), [copy(chat.find(is_live)) for chat in chats]
        if card_buttons(message) and not message.find("Back"):
            drawn.add(player)
            if len(drawn) == 2:
                return player, earlier
        party.tap_and_note(player, message, message.find("Draw two") or next_tap(message, rng))
        await party.taps[-1].tap.answered(60)
        await run.look_at_screens()
        assert run.stale == []
        earlier |= {old.chat: old for old in before if old.text != old.chat.find(is_live).text}


@contextmanager
def altered(message, **fields):
    kept = {name: getattr(message, name) for name in fields}
    for name, value in fields.items():
        setattr(message, name, value)
    yield
    for name, value in kept.items():
        setattr(message, name, value)


async def only_fault(run):
    [fault], _ = await stale_screens(run)
    return fault


async def plant_in_the_chats(run, party, player, earlier):
    # The last to play, whose own turn has given way to a waiting view.
    waiting = next(t.tap.user for t in reversed(party.taps) if t.tap.user is not player)
    for chat in (party.group, player.chat, waiting.chat):
        message, old = chat.find(is_live), earlier[chat]
        top, *rows = message.keyboard
        for fault, fields in (
            ("a stale text", {"text": old.text}),
            ("a stale picture", {"file": old.file}),
            ("no picture", {"file": None}),
            ("a stale keyboard", {"keyboard": (*rows, top)}),
            ("has no live message", {"keyboard": ()}),
        ):
            with altered(message, **fields):
                assert fault in await only_fault(run), (chat, fault)

    message = live_message(player)
    [opener], *rows = message.keyboard
    for keyboard in (
        earlier[player.chat].keyboard,
        [[opener], *([_a_revision_behind(button) for button in row] for row in rows)],
        [[edit(opener, web_app=WebApp(f"{opener.web_app.url}x"))], *rows],  # another table's page
        [[opener], [button for row in rows for button in row]],
    ):
        with altered(message, keyboard=keyboard):
            assert "a stale keyboard" in await only_fault(run)

    # The last turn's message, as if it had never been deleted.
    welcome, old = waiting.chat.bot_messages[0], earlier[waiting.chat]
    with altered(welcome, text=old.text, keyboard=old.keyboard, date=time.time()):
        assert "still has the buttons" in await only_fault(run)
        with altered(welcome, date=run.fleet.outages[-1].began):
            assert (await stale_screens(run))[0] == []

    with altered(live_message(run.parties[-1].user), text="Yesterday's deal"):
        assert "a stale text" in await only_fault(run)


def _a_revision_behind(button):
    data = read_tap(button.data)
    if not hasattr(data, "revision"):
        return button
    return edit(button, data=edit(data, revision=data.revision - 1).data)


async def plant_a_pick(run, party, player):
    """A screen may show a pick that is not stored, unless a process that has died drew it."""
    message = live_message(player)
    data = read_tap(card_buttons(message)[0].data)
    async with looking_at(run.url) as service:
        picked = pick(await service.tables.get(data.table), [data.card])
        profile = await service.profiles.find(player.id)
        screen = await renderer_for(run, service).live(picked, profile)
    keyboard = [
        [Button(b.text, b.data, b.url, b.style, b.web_app and WebApp(b.web_app)) for b in row]
        for row in screen.keyboard
    ]
    with altered(message, text=text_of(screen), keyboard=keyboard):
        assert "stale" in await only_fault(run)  # nobody has tapped that card
        with altered(party, taps=[*party.taps, Tapped("", data, None)]):
            assert (await stale_screens(run))[0] == []
            with altered(run.fleet, outages=[Outage(time.time(), time.time())]):
                assert "stale" in await only_fault(run)


def peoples_turns(evidence):
    """Each with its player's chat and its taps."""
    taps = [tapped for party in evidence.parties for tapped in party.taps]
    for stored in evidence.stored.values():
        for turn in turns_of(stored):
            if turn.before and (chat_id := stored.chat_ids[turn.seat]):
                place = (stored.table.id, turn.number)
                yield turn, chat_id, [t for t in taps if (t.data.table, t.data.turn) == place]


def plant_in_the_records(evidence):
    """Every move that a person made is lost in its turn, and then counted twice."""
    on_page = set()
    for turn, chat_id, taps in peoples_turns(evidence):
        for n, move in enumerate(turn.moves):
            for times in (0, 2):
                moves = [*turn.moves[:n], *[move] * times, *turn.moves[n + 1 :]]
                found = faults_of_turn(turn._replace(moves=moves), chat_id, taps, evidence.outages)
                assert ASTRAY in "\n".join(found), (turn.moves, moves)
        on_page.add(taps[0].cards is not None)
    assert on_page == {False, True}


def plant_in_the_taps(evidence):
    def faults(taps, outages=()):
        return "\n".join(faults_of_turn(turn, chat_id, taps, outages))

    turn, chat_id, taps = next(
        (turn, chat_id, taps)
        for turn, chat_id, taps in peoples_turns(evidence)
        if taps[-1].label.startswith("Discard") and isinstance(taps[-2].data, CardTap)
        if all(map(acknowledged, taps))
        if not list(faults_of_turn(turn, chat_id, taps, ()))
    )
    *before, chosen, discard = taps
    other = next(card for card in turn.before.held[turn.seat] if card != chosen.data.card)
    mistaken = chosen._replace(data=edit(chosen.data, card=other))
    assert ASTRAY in faults([*before, mistaken, discard])  # another card was discarded
    later = discard._replace(data=edit(discard.data, revision=discard.data.revision + 1))
    assert ASTRAY in faults([*before, chosen, later])  # some tap counted twice

    # The player had to tap again. An outage excuses that for a pick, but never for a move.
    began, ended = taps[0].tap.time, discard.tap.time
    repicked = [*before, chosen, chosen, discard]
    assert ASTRAY in faults(repicked)
    assert ASTRAY in faults(repicked, [Outage(began - 2, began - 1), Outage(ended + 1, ended + 2)])
    assert faults(repicked, [Outage(began, ended)]) == ""
    assert ASTRAY in faults([taps[0], *taps], [Outage(began, ended)])

    party = evidence.parties[0]
    tapped = next(filter(acknowledged, party.taps))
    rival = next(user for user in party.users if user is not tapped.tap.user)
    theirs = tapped._replace(tap=Tap("", rival, None, 0, tapped.tap.answer))
    with altered(party, taps=[theirs if t is tapped else t for t in party.taps]):
        assert "out of turn" in "\n".join(every_move_counts_once(evidence))


def plant_in_the_pictures(evidence):
    party = evidence.parties[0]
    owner, rival, _ = party.users
    hands = [each for each in evidence.pictures if each.has_hand and each.chat_id == owner.id]
    assert hands
    for hand in hands:
        for chat_id, has_hand in ((party.group.id, False), (rival.id, False), (rival.id, True)):
            astray = hand._replace(chat_id=chat_id, has_hand=has_hand)
            spoiled = replace(evidence, pictures=evidence.pictures | {astray})
            assert list(no_picture_of_a_hand_leaks(spoiled))
