"""Keeps an evening and its round's tables in step.

An evening is due for as long as a round is on, so `attend` is called each second. Each call does
whatever the stored tables show to be undone, and so a restart needs no other recovery.
"""

from contextlib import suppress
from functools import partial

from bot.service.clock import GameTime
from bot.service.people.permissions import Permissions
from bot.service.people.profiles import Profiles
from bot.service.tables.tables import Tables
from bot.table import actions
from bot.table.evening import course
from bot.table.evening.state import Seating
from bot.table.feedback import Refused, Say
from bot.table.people import BOT
from bot.table.state import Table


class Evenings:
    def __init__(
        self, tables: Tables, profiles: Profiles, permissions: Permissions, time: GameTime
    ) -> None:
        self._tables, self._profiles, self._permissions = tables, profiles, permissions
        self._time = time

    async def attend(self, table: Table) -> None:
        now, evening = self._time.now(), table.the_evening()
        begins = not evening.open_tables and table.deadline is not None and table.deadline <= now
        if begins:
            await self._drop_the_barred(table)
        if begins or any(table.lapses(ballot) <= now for ballot in table.ballots):
            table = (await self._tables.act(table.id, actions.Tick(BOT))).table
        if table.evening is None or not table.evening.open_tables:
            return
        if table.evening.stopped:
            await self._close_tables(table)
            return
        for seating in table.evening.open_tables:
            await self._follow(table, seating)

    async def _drop_the_barred(self, table: Table) -> None:
        """As before any deal: the door may have closed since they signed up."""
        for person in table.queue:
            if await self._permissions.bar_to_seat(person, table.home, proven=True, table=table):
                with suppress(Refused):
                    await self._tables.act(table.id, actions.Leave(person, "removed"))

    async def _close_tables(self, parent: Table) -> None:
        for seating in parent.the_evening().open_tables:
            with suppress(Refused):  # it is over, or was never opened
                await self._tables.act(seating.table, actions.Close(BOT, with_evening=True))
        await self._tables.act(parent.id, actions.TablesClosed(BOT))

    async def _follow(self, parent: Table, seating: Seating) -> None:
        try:
            table = await self._tables.get(seating.table)
        except Refused as refusal:
            if refusal.say is Say.UNREADABLE:  # it counts as a draw, and holds up nobody
                await self._tables.act(parent.id, actions.Report(BOT, seating.table, (0, 0)))
            elif home := await self._profiles.get(parent.home):
                deal = partial(course.deal, parent=parent, seats=seating)
                await self._tables.open_under(home, parent, deal)
            return
        if table.phase == "over":
            away = tuple(s.person for s in table.seats if s.person and s.presence == "away")
            report = actions.Report(BOT, table.id, table.the_match().totals, away)
            await self._tables.act(parent.id, report)
            return
        # Read after the table: whoever comes back joins the evening first, and then their table.
        parent = await self._tables.get(parent.id)
        for person in table.people:
            with suppress(Refused):  # the table has heard of it meanwhile, or is over
                if person in parent.banned and person not in table.banned:
                    await self._tables.act(table.id, actions.Ban(BOT, person))
                elif person in table.present and person not in parent.queue:
                    await self._tables.act(table.id, actions.Leave(person))
        if self._time.now() >= (parent.deadline or 0) and not table.overtime:
            await self._tables.act(table.id, actions.CallTime(BOT))
