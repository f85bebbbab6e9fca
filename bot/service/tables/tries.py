"""The results of the day's deal, with their streaks, and the messages that rank them."""

from bot.structs import replace
from bot.table.daily import day_of
from bot.table.events import DayRanked
from bot.table.people import Key, Options
from bot.table.stats.rankings import Placing
from bot.table.step import Step
from storage.change import Change
from storage.store import Store

RESTORED_AT = "restored_at"  # in `meta`: the latest restore, in Unix time


class Tries:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def restored_at(self) -> float:
        return float(await self._store.meta(RESTORED_AT) or 0)

    async def placings(self, home: Key, day: int) -> list[Placing]:
        return [Placing(*row) for row in await self._store.tries(home, day)]

    async def streaks_before(self, home: Key, day: int, options: Options) -> dict[Key, int]:
        """The streaks that a try on this day would add to. A restore's lost day breaks none."""
        lost = day_of(options, await self.restored_at()) == day - 1
        days = (day - 2, day - 1) if lost else (day - 1,)
        return {each.person: each.streak for d in days for each in await self.placings(home, d)}

    async def record(self, change: Change, step: Step) -> None:
        """Add a try that has just ended to its day's results, and to their messages."""
        table, daily = step.table, step.table.daily
        assert daily is not None
        assert daily.result is not None
        home, day, lead = daily.home, daily.day, daily.result.lead
        streak = (await self.streaks_before(home, day, table.options)).get(table.home, 0) + 1
        others = await self.placings(home, day)
        place = 1 + sum(other.lead > lead for other in others)
        step.set(daily=replace(daily, streak=streak, place=place, among=len(others) + 1))
        change.add_try(home, day, table.home, lead, streak)
        for chat in await self.shown_in(home, day):
            step.tell(chat, DayRanked(home, day, in_place=True), asker=chat)

    async def shown_in(self, home: Key, day: int) -> dict[Key, int]:
        """By chat, the message that ranks a day."""
        return {Key(chat): message for chat, message in await self._store.rankings(home, day)}

    async def show_in(self, home: Key, day: int, chat: Key, message: int) -> None:
        change = Change()
        change.save_ranking(home, day, chat, message)
        await self._store.commit(change)
