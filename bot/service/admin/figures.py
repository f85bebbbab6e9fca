"""The host's figures, for /admin and for `rhum status`."""

from bot.owners import Figures, Incident, Vitals
from bot.service.incidents import stored_incidents
from bot.service.maintenance.backups import last_backup
from bot.service.people.entries import stored_entries
from bot.service.people.policy import Policy
from bot.service.tables.activity import day_of, stored_vitals
from bot.table.people import WEEK
from storage.store import Store


async def stored_figures(store: Store, policy: Policy, running: bool, date: float) -> Figures:
    """The figures as read by a process other than the bot's."""
    vitals = await stored_vitals(store)
    vitals = vitals if running else Vitals(policy.access, vitals.last_move)
    return await figures(store, policy, vitals, running, await stored_incidents(store), date)


async def figures(
    store: Store,
    policy: Policy,
    vitals: Vitals,
    running: bool,
    incidents: tuple[Incident, ...],
    date: float,
) -> Figures:
    matches_on, groups, players = await store.tallies(since=day_of(date) - 6)
    requests = sum(entry.verdict == "asked" for entry in await stored_entries(store))
    return Figures(
        running=running,
        matches_on=matches_on,
        last_move=vitals.last_move,
        groups=groups,
        players_this_week=players,
        send_limit_used=vitals.send_limit_used,
        send_limit_peak=vitals.send_limit_peak,
        access=vitals.access,
        requests=requests,
        backups="on" if policy.backups else "pg_dump" if policy.postgres else "off",
        last_backup=await last_backup(store, policy.backups),
        trouble=tuple(t for t in incidents if t.ended is None or date - t.ended < WEEK),
    )
