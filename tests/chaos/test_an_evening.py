"""The demo's people play an evening against a real `rhum run`, which is killed.

`rhum demo` holds its Telegram and its bot in one process, so here the bot runs apart.
"""

import asyncio
from random import Random

import pytest

from bot.cli.demo import page_words
from bot.demo import Demo
from tests.chaos.evenings import latest_news
from tests.chaos.fleet import Fleet
from tests.chaos.players import TAP_AGAIN
from tests.chaos.run import Plan, open_run
from tests.support.evenings import count_from, standings_in
from tests.support.process import environment
from tests.support.thumb import next_tap, turn_message

PATIENCE = 240
pytestmark = pytest.mark.long


async def play(user, turns):
    rng = Random(user.name)
    while True:
        if message := turn_message(user):
            user.tap(message, next_tap(message, rng))
            turns.add((user.name, message.id))
            shown = message.version
            for _ in range(TAP_AGAIN * 20):
                await asyncio.sleep(0.05)
                if message.deleted or message.version != shown:
                    break
        await asyncio.sleep(0.05)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110 - it watches several chats
            await asyncio.sleep(0.02)
    return found


async def exports(user, chat):
    """Every record that /export offers in a chat."""
    first = await chat.wait_for(lambda m: m.document, after=user.command(chat, "/export"))
    await user.tap(first, "Other matches")
    listing, tables = await chat.wait_for(lambda m: m.buttons, after=first), []
    while True:
        tables += [b.data for b in listing.buttons if b.data.startswith("export:")]
        if not listing.find("Earlier"):
            break
        shown = listing.version
        await asyncio.sleep(0.6)
        await user.tap(listing, "Earlier")
        await until(lambda shown=shown: listing.version != shown)
    records = []
    for data in tables:
        last = chat.last
        await user.forge(listing, data)
        records.append((await chat.wait_for(lambda m: m.document, after=last)).document.data)
    return records


async def test_ten_people_finish_three_rounds_and_the_records_give_the_standings(tmp_path):
    async with Demo(page_words(), limits=False, people=10) as demo, asyncio.TaskGroup() as tasks:
        group, (*punctual, late), turns = demo.group, demo.people, set()
        anna, leaver = punctual[0], punctual[3]
        url = f"sqlite:///{tmp_path / 'rhum.db'}"
        fleet = Fleet(tmp_path, environment(demo.telegram, database_url=url), None)
        players = [tasks.create_task(play(user, turns)) for user in demo.people]

        async def shows(*texts):
            return await until(
                lambda: (m := latest_news(group)) and all(t in m.text for t in texts) and m
            )

        async def some_turns_later():
            enough = len(turns) + 6
            await until(lambda: len(turns) >= enough)

        try:
            await fleet.start()
            for user in demo.people:
                await user.chat.wait_for(after=user.command(user.chat, "/start"), within=60)
            anna.command(group, "/evening")
            for user in punctual[1:]:
                await user.tap(await shows("Signed up"), "Join")
            await anna.tap(await shows("Signed up: 9"), "Begin now")

            await some_turns_later()
            await late.tap(await shows("Round 1"), "Join")
            await fleet.kill()
            await shows("Round 1", "The next round begins")
            await fleet.kill()
            assert "Round 1" in latest_news(group).text

            await shows("Round 2")
            await some_turns_later()
            await leaver.tap(await shows("Round 2", "▶️"), "Leave")
            await fleet.kill()
            await shows("Round 2", "The next round begins")
            await fleet.kill()

            third = await shows("Round 3")
            assert leaver.name not in third.text.partition("Victory points")[0]
            await some_turns_later()
            await fleet.kill()
            podium = await shows("the evening!")
            records = await exports(anna, group)
        finally:
            for player in players:
                player.cancel()
            await fleet.close()

    assert podium.photo
    assert len(records) == 9
    assert len(standings := standings_in(podium)) == 10
    assert standings == count_from(records)
    assert list(standings.values()) == sorted(standings.values(), reverse=True)
    rounds = {user: sum(f'"{user.name}"'.encode() in r for r in records) for user in demo.people}
    assert rounds == dict.fromkeys(demo.people, 3) | {late: 2, leaver: 2}
    assert not [line for line in fleet.log if "Traceback" in line]


async def test_the_promises_hold_at_an_evenings_tables(tmp_path):
    plan = Plan(kills=3, tables=0, evenings=1, daily=0, gap=3, think=0.01, brief=True)
    async with open_run(plan, tmp_path, f"sqlite:///{tmp_path / 'rhum.db'}") as run:
        await run.play()
    assert {name: found for name, found in run.faults().items() if found} == {}
    assert len(run.evidence.stored) >= 6
