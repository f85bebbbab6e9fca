"""The calls to Telegram that a turn costs, over whole matches at a person's pace."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.harness.turns import AT_ONCE, EVERYONE, NOBODY, taps_of_turn
from tests.benchmarks.report import Row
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


async def calls():
    return [
        await _row("Rate-limited calls a turn, four people, card by card", 4, EVERYONE),
        await _row("  four people, picking all at once", 4, AT_ONCE),
        await _row("  four people, with Lay all", 4, NOBODY),
        await _row("  two people and two computers, card by card", 2, EVERYONE),
        await _row("  one person and three computers, card by card", 1, EVERYONE),
    ]
