"""What the host's figures cost with 100,000 tables stored."""

from contextlib import AsyncExitStack
from functools import partial
from time import perf_counter

from tests.benchmarks.harness.loads import interleaved
from tests.benchmarks.harness.venues import opened, prepared
from tests.benchmarks.report import Row, percentile
from tests.support.process import environment, rhum

FEW, MANY, LIVE = 1000, 100_000, 1000
ASKED_A_ROUND = 30


async def _admin(owner):
    times = []
    for _ in range(ASKED_A_ROUND):
        began = perf_counter()
        await owner.chat.wait_for("Matches on", after=owner.command(owner.chat, "/admin"))
        times.append((perf_counter() - began) * 1000)
    return percentile(times, 50)


async def _status(path, stored):
    began = perf_counter()
    env = environment(database_url=f"sqlite:///{path}")
    async with rhum(path.parent, env, "status", "--json") as command:
        await command.ended()
    assert f'"matches_on":{stored},' in command.output, command.output
    return (perf_counter() - began) * 1000


async def hosting():
    async with AsyncExitStack() as stack:
        owners, paths = [], []
        # Both first: filling a database would keep a running bot waiting for the stand-in.
        both = [await stack.enter_async_context(prepared(LIVE, stored)) for stored in (FEW, MANY)]
        for tg, path, tables in both:
            owners.append(tg.user("Marta", started=True))
            paths.append(path)
            running = opened(tg, path, tables, owners=owners[-1].id, backups="on")
            await stack.enter_async_context(running)
        admin = await interleaved([partial(_admin, owner) for owner in owners])
        status = await interleaved([*map(partial, [_status] * 2, paths, (FEW, MANY))])

    def ratio(label, few, many):
        label = f"{label}, 100,000 tables stored against 1,000"
        return Row(label, many / few, "×", 2, detail=f"{many:.1f} ms against {few:.1f} ms")

    return [ratio("/admin", *admin), ratio("rhum status", *status)]
