"""The calls to Telegram that a turn costs, over whole matches at a person's pace."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.outbound.rate_limits import Priority
from tests.benchmarks.harness.turns import AT_ONCE, EVERYONE, NOBODY, taps_of_turn
from tests.benchmarks.report import Row
from tests.support import circles
from tests.support.club import open_club
from tests.support.thumb import turn_message

MATCHES = 2
TAP_SECONDS = 3  # slow enough that each tap gets its own edit


async def _play_match(club, people, by_card):
    """From /newgame to the result, with the rate limits on and the clock moved by hand."""
    group, users = await club.gather(people, pictures=True)
    await club.wait(60)
    before, tally = club.tg.counts.copy(), Counter()
    await club.deal(group, users, computers=4 - people)
    while (table := await club.table(group)).playing:
        if table.computer_to_act or not (user := club.on_turn(users)):
            await club.wait(0.5)
            continue
        tally["people's turns"] += table.phase == "play"
        for data in taps_of_turn(table, by_card):
            await club.wait(TAP_SECONDS)
            await club.forge(user, turn_message(user), data)
            tally["taps"] += 1
    await club.wait(60, step=1)
    made = club.tg.counts - before
    tally["calls"] = sum(n for name, n in made.items() if name.startswith(("send", "edit", "del")))
    tally["turns"] = table.turn - len(table.match.hands)  # `turn` counts the cuts too
    return tally


async def _row(label, people, by_card):
    tally = Counter()
    for seed in range(MATCHES):
        with TemporaryDirectory() as folder:
            async with open_club(Path(folder), limits=True, seed=seed) as club:
                tally += await _play_match(club, people, by_card)
    calls, turns, own = tally["calls"], tally["turns"], tally["people's turns"]
    detail = (
        f"{calls / own:.1f} calls and {tally['taps'] / own:.1f} taps a person's turn; "
        f"{turns / MATCHES:.0f} turns a match"
    )
    return Row(label, calls / turns, "", detail=detail)


async def _pressing_calls(club, in_circle):
    """Those of classes 1 and 2, a turn. The same seed gives both the same cards."""
    if in_circle:
        users, _ = await circles.circle(club, 4)
        await circles.deal(club, users)
        table = await circles.table_of(club, users[0])
    else:
        group, users = await club.match(4)
        table = await club.table(group)
    spent = club.calls_by_priority()
    while (table := await club.service.tables.get(table.id)).playing:
        user = club.on_turn(users)
        for data in taps_of_turn(table, EVERYONE) if user else ():
            await club.wait(TAP_SECONDS)
            await club.forge(user, turn_message(user), data)
        await club.wait(0.5)
    turns = table.turn - len(table.match.hands)
    return (spent[Priority.ANSWER] + spent[Priority.LASTING]) / turns


async def _circle_row():
    figures = []
    for in_circle in (True, False):
        with TemporaryDirectory() as folder:
            async with open_club(Path(folder), limits=True) as club:
                figures.append(await _pressing_calls(club, in_circle))
    circle, group = figures
    label = "Calls of classes 1 and 2 a turn, a circle against a group"
    return Row(label, circle / group, "×", 1, detail=f"{circle:.1f} against {group:.1f}")


async def calls():
    return [
        await _row("Rate-limited calls a turn, four people, card by card", 4, EVERYONE),
        await _row("  four people, picking all at once", 4, AT_ONCE),
        await _row("  four people, with Lay all", 4, NOBODY),
        await _row("  two people and two computers, card by card", 2, EVERYONE),
        await _row("  one person and three computers, card by card", 1, EVERYONE),
        await _circle_row(),
    ]
