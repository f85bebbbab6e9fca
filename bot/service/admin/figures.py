"""The host's figures, for /admin and for `rhum status`."""

from bot.owners import Figures, Incident, RuntimeStats
from bot.service.incidents import stored_incidents
from bot.service.maintenance.backups import last_backup
from bot.service.people.entries import stored_entries
from bot.service.policy import Policy
from bot.service.tables.activity import day_of, stored_runtime_stats
from bot.table.people import WEEK
from storage.store import Store


async def stored_figures(store: Store, policy: Policy, running: bool, date: float) -> Figures:
    """The figures as read by a process other than the bot's."""
    runtime_stats = await stored_runtime_stats(store)
    runtime_stats = (
        runtime_stats if running else RuntimeStats(policy.access, runtime_stats.last_move)
    )
    return await figures(store, policy, runtime_stats, running, await stored_incidents(store), date)


async def figures(
    store: Store,
    policy: Policy,
    runtime_stats: RuntimeStats,
    running: bool,
    incidents: tuple[Incident, ...],
    date: float,
) -> Figures:
    matches_on, groups, players = await store.tallies(since=day_of(date) - 6)
    requests = sum(entry.verdict == "asked" for entry in await stored_entries(store))
    return Figures(
        running=running,
        matches_on=matches_on,
        last_move=runtime_stats.last_move,
        groups=groups,
        players_this_week=players,
        send_limit_used=runtime_stats.send_limit_used,
        send_limit_peak=runtime_stats.send_limit_peak,
        access=runtime_stats.access,
        requests=requests,
        backups="on" if policy.backups else "pg_dump" if policy.postgres else "off",
        last_backup=await last_backup(store, policy.backups),
        trouble=tuple(each for each in incidents if each.ended is None or date - each.ended < WEEK),
        live_table=runtime_stats.live_table,
    )
