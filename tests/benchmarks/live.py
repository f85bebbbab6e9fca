"""The live table's server: what it spares Telegram, and what it costs under load."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.chat.outbound.rate_limits import Priority
from tests.benchmarks.harness.live_load import floor_under, under_load
from tests.benchmarks.harness.pages import MOVES_A_TURN, TURN_SECONDS
from tests.benchmarks.harness.release import RELEASE
from tests.benchmarks.report import Row, percentile
from tests.support.sockets import club_with_live_table, next_choice

MATCHES, CALLS_A_SECOND = 3, 30


async def _calls_of_a_match(club, rng):
    """From /newgame to the result. Everyone opens the table when their first message comes."""
    group, users = await club.gather(4, pictures=True)
    await club.wait(60)
    spent = club.calls_by_priority()
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    await club.wait(5, step=1)
    sockets = [await club.sockets.open(user) for user in users]

    async def wait(seconds):
        for _ in range(0, seconds, 2):
            await club.settle()
            for socket in sockets:
                await socket.beat()
                await socket.beat()  # the first has brought any frame that was on its way
                socket.received.clear()
            await club.wait(2)

    while (table := await club.table(group)).playing:
        socket = sockets[table.to_act]
        await wait(TURN_SECONDS // MOVES_A_TURN)
        if socket.frame["role"] == "cutting":
            await socket.do("cut")
        elif socket.frame["role"] == "playing":
            await socket.request("move", **socket.move_of(next_choice(socket.frame, rng)))
    await wait(60)
    pressing = spent[Priority.ANSWER] + spent[Priority.LASTING]
    turns = table.turn - len(table.match.hands)
    return Counter(pressing=pressing, calls=spent.total(), turns=turns)


async def _tables_a_token():
    tally = Counter()
    for seed in range(MATCHES):
        # The clock is moved by hand, so the beats come far quicker than the socket's real rate.
        with TemporaryDirectory() as folder, patch("bot.web.live_table.channel.RATE", 10**6):
            async with club_with_live_table(Path(folder), limits=True, seed=seed) as club:
                tally += await _calls_of_a_match(club, Random(seed))
    each, in_all = (tally[kind] / tally["turns"] for kind in ("pressing", "calls"))
    detail = f"{each:.2f} of {in_all:.2f} calls a turn cannot give way; {tally['turns']} turns"
    tables = CALLS_A_SECOND * TURN_SECONDS / each
    return Row("Tables a token, everyone on the page", tables, "", 1200, 2000, detail, True)


def _reach(label, load, must=None, aim=None):
    detail = f"median {percentile(load.waits, 50):.1f} ms, {len(load.waits)} moves"
    return Row(label, percentile(load.waits, 99), "ms", must, aim, detail)


def _cost(load):
    return f"{load.cpu_a_move:.2f} ms, {load.busy:.2f} of a core, {load.calls:.0f} calls/s"


async def live():
    token = await _tables_a_token()
    old = await under_load(500, 45, release=True)
    new = await under_load(500, 90)
    floor = await floor_under(new, 20)
    large = await under_load(1000, 60)
    ratio = new.cpu_a_move / old.cpu_a_move
    return [
        token,
        Row(f"CPU a live move, against {RELEASE}", ratio, "×", 0.5, 0.25, _cost(new)),
        Row(f"  {RELEASE} itself", old.cpu_a_move, "ms", detail=_cost(old)),
        Row("  against a bare relay", new.cpu_a_move / floor, "×", detail=f"{floor:.2f} ms"),
        _reach("From a move to all four views, 99th percentile, 500 tables", new, must=100),
        _reach("  1,000 tables", large, aim=30),
        _reach(f"  500 tables, {RELEASE}", old),
        Row("Peak memory, 1,000 live tables", large.megabytes, "MB", 300, 200, _cost(large)),
    ]
