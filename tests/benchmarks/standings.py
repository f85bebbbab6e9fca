"""/score and /top with 100,000 finished matches stored, against 100."""

from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, time

from msgspec.structs import replace

from bot.service.formats import as_json
from bot.table.stats.careers import as_stored, count_match
from bot.table.stats.seasons import month_of
from storage.change import Change
from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.loads import interleaved
from tests.benchmarks.harness.positions import finished
from tests.benchmarks.harness.processes import running_bot
from tests.benchmarks.harness.venues import club_in, stand_in
from tests.benchmarks.report import Row, percentile

FEW, MANY = 100, 100_000
MEMBERS, DISTINCT_MATCHES, ASKED_A_ROUND = 8, 20, 30
COUNTED = 5000  # rating the rest takes long, and would only add a digit to each figure


def _add_matches(filler, home, members, matches):
    rng, careers, change = Random(0), {}, Change()
    for number, (state, hands) in enumerate(matches, 1):
        people = tuple(rng.sample(members, 4))
        hands = [replace(hand, who=people, credited=people) for hand in hands]
        table = filler.table(state, home, people, number, hands)
        for person in people:  # a month's rows do not grow with its matches
            change.add_to_month(home, month_of(table.options, time()), person, number % 2, 100)
        if number <= COUNTED:
            careers |= count_match(careers, table, hands, as_stored(table, hands))
    for person, career in careers.items():
        change.save_career(home, person, as_json(career))
    filler.write(change)


@asynccontextmanager
async def _groups_with(*sizes):
    """One bot, and for each size a group that has played that many matches."""
    played, groups = [finished(seed) for seed in range(DISTINCT_MATCHES)], []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "rhum.db"
        async with stand_in() as tg:
            async with filling(path) as filler:
                for size in sizes:
                    groups.append(club_in(tg, MEMBERS, Random(0)))
                    _add_matches(filler, *filler.club(*groups[-1]), islice(cycle(played), size))
            async with running_bot(tg, path):
                yield groups


async def _time_to_reply(command, private, group, users):
    chat, times = users[0].chat if private else group, []
    for _ in range(ASKED_A_ROUND):
        began = perf_counter()
        reply = await chat.wait_for(after=users[0].command(chat, command))
        times.append((perf_counter() - began) * 1000)
        assert reply.keyboard or users[0].name in reply.text, reply
    return percentile(times, 50)


async def _deal(group, users):
    lobby = await group.wait_for(button="Deal", after=users[0].command(group, "/startgame"))
    for user in users[1:4]:
        await user.tap(lobby, "Join")
    await group.wait_for(f"4. {users[3].name}", button="Deal")
    await users[0].tap(lobby, "Deal")
    await group.wait_for(button="My hand", after=lobby)


async def standings():
    async def rows(label, command, private=False):
        measures = [partial(_time_to_reply, command, private, *club) for club in clubs]
        few, *many = await interleaved(measures)
        labels = (f"{label}, 100,000 matches in this group against 100", "  in another group")
        return [
            Row(label, ms / few, "×", 2, detail=f"{ms:.2f} ms against {few:.2f} ms")
            for label, ms in zip(labels, many, strict=True)
        ]

    async with _groups_with(FEW) as small, _groups_with(MANY, FEW) as large:
        clubs = [*small, *large]
        found = [
            *await rows("/top", "/top"),
            *await rows("/top month", "/top month"),
            *await rows("/score", "/score"),
            *await rows("Private /score", "/score", private=True),
        ]
        for club in clubs:
            await _deal(*club)
        return found + await rows("/score in play", "/score")
