"""Each month's figures. They are added to as a match ends, so reading them replays nothing."""

from collections.abc import Sequence

from bot.service.clock import GameTime
from bot.table.events import MonthWon
from bot.table.people import Key, Profile
from bot.table.state import FinishedHand, Table
from bot.table.stats.careers import as_stored, count_match
from bot.table.stats.seasons import Season, Tally, is_year, month_before, month_of, months_of
from bot.table.step import Step
from storage.change import Change
from storage.store import Store


class Seasons:
    def __init__(self, store: Store, time: GameTime) -> None:
        self._store, self._time = store, time

    def count(
        self, change: Change, table: Table, hands: Sequence[FinishedHand], month: int
    ) -> None:
        """A match that is over counts in the month in which it ended, as in a career."""
        if not table.kind.ranked:
            return
        for person, career in count_match({}, table, hands, as_stored(table, hands)).items():
            if career.matches:
                change.add_to_month(table.home, month, person, career.wins, career.points)

    async def _ranked(self, home: Key, period: int) -> list[Tally]:
        rows = await self._store.months(home, *months_of(period))
        tallies = (Tally(Key(person), *map(int, sums)) for person, *sums in rows)
        return sorted(tallies, key=lambda tally: (tally.merit, tally.person), reverse=True)

    def this_month(self, home: Profile) -> int:
        return month_of(home.options, self._time.clock.date())

    async def season(self, home: Profile, period: int) -> Season:
        before, after = await self._store.months_around(home.key, *months_of(period))
        length = 100 if is_year(period) else 1
        today = self.this_month(home) // length
        later = after // length if after else today if today > period else None
        return Season(
            period, await self._ranked(home.key, period), before and before // length, later
        )

    async def name_winner(self, step: Step, last: Table | None) -> None:
        """Announce last month's winner at a month's first deal. `last` is the match before."""
        table = step.table
        month = month_of(table.options, self._time.clock.date())
        if not table.kind.ranked or (
            last and last.began and month_of(table.options, last.began) == month
        ):
            return
        ranked = await self._ranked(table.home, month_before(month))
        if ranked and (best := ranked[0]).wins:
            whom = tuple(tally.person for tally in ranked if tally.merit == best.merit)
            notice = MonthWon(table.id, month_before(month), whom, best.wins)
            if table.circle:
                step.announce(notice)
            else:
                step.tell(table.home, notice)
