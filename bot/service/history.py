"""Matches and finished hands, and the figures that are counted from them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from bot.rhum import BadRecord
from bot.service.clock import GameTime
from bot.service.formats import Unreadable, as_json, read_table
from bot.service.seasons import Seasons
from bot.table.careers import Career, as_replayed, as_stored, by_seniority, count_match
from bot.table.people import MINUTE, Key, Person, Profile
from bot.table.remarks import Refused, Say
from bot.table.state import FinishedHand, Table
from bot.table.step import Step
from storage.change import Change
from storage.errors import StorageError
from storage.store import Store

CACHED, BATCH = 2000, 50


class FormerPlayers(Struct, frozen=True):
    """A group's own row among its careers. The forgotten keep their places, so nobody moves up."""

    former: dict[Key, Career] | None = None  # None in a person's row of practice matches


class MatchList(NamedTuple):
    tables: list[Table]
    earlier: int | None  # where the rest begins, if there is more


# Given how many and from where, stored tables, each with where the list goes on after it.
_Fetch = Callable[[int, int | None], Awaitable[list[tuple[int, str]]]]

_hand = msgspec.json.Decoder(FinishedHand).decode
_career = msgspec.json.Decoder(Career).decode
_former = msgspec.json.Decoder(FormerPlayers).decode


class History:
    def __init__(self, store: Store, time: GameTime) -> None:
        self._store, self._clock, self.seasons = store, time.clock, Seasons(store, time)
        self._regulars: LRUCache[str, list[Key]] = LRUCache(CACHED)
        self._forgetting = asyncio.Lock()

    async def hands(self, table_id: str) -> list[FinishedHand]:
        return [_hand(text) for text in await self._store.hands(table_id)]

    async def hand(self, table_id: str, number: int) -> FinishedHand:
        if (text := await self._store.hand(table_id, number)) is None:
            raise Refused(Say.OUT_OF_DATE)
        return _hand(text)

    async def matches(
        self, chat: Profile, limit: int, start: int | None = None, *, recorded: bool = False
    ) -> MatchList:
        """A group's matches or a person's, the latest first. `recorded`: those with a record."""
        fetch = partial(self._sat_at if isinstance(chat, Person) else self._held_in, chat.key)
        found: list[Table] = []
        async for after, table in _matches(fetch, limit + 1, start):
            if table.has_record or not recorded:
                if len(found) == limit:
                    return MatchList(found, start)
                found, start = [*found, table], after
        return MatchList(found, None)

    async def _held_in(self, home: Key, limit: int, below: int | None) -> list[tuple[int, str]]:
        rows = await self._store.seated_tables(home, limit, below or 2**31 - 1)
        return [(number, state) for number, state in rows]

    async def _sat_at(self, person: Key, limit: int, skip: int | None) -> list[tuple[int, str]]:
        skip = skip or 0
        return list(enumerate(await self._store.tables_sat_at(person, limit, skip), skip + 1))

    async def careers_in(self, home: Key) -> dict[Key, Career]:
        known, former = await self._careers_in(home)
        return former | known

    async def _careers_in(self, home: Key) -> tuple[dict[Key, Career], dict[Key, Career]]:
        rows = {Key(person): text for person, text in await self._store.careers_in(home)}
        if (former := _former(rows.get(home, "{}")).former) is not None:
            del rows[home]
        return {person: _career(text) for person, text in rows.items()}, former or {}

    async def careers_of(self, person: Key) -> dict[Key, Career]:
        return {home: _career(text) for home, text in await self._store.careers_of(person)}

    async def regulars(self, table: Table) -> list[Key]:
        """Those who played in its home before a table that is still open, by seniority."""
        # They change only when a match ends, and no other can while this table is open.
        if (people := self._regulars.get(table.id)) is None:
            people = self._regulars[table.id] = by_seniority(await self.careers_in(table.home))
        return people

    async def begin(self, step: Step) -> None:
        """Number and date a match that has just been dealt."""
        last = None
        async for _, table in _matches(partial(self._held_in, step.table.home), 2, None):
            last = table
            break
        step.set(ordinal=last.match_number + 1 if last else 1, began=self._clock.date())
        await self.seasons.name_winner(step, last)

    async def keep(self, change: Change, step: Step) -> None:
        """Add a finished hand, and a finished match's figures, to the action's transaction."""
        table = step.table
        if step.finished:
            change.add_hand(table.id, len(table.the_match().hands), as_json(step.finished))
        if table.phase == "over":
            change.drop_arrangements(table.id)
        if table.is_match and table.phase == "over":
            # Only a match that was won counts its hands, and only a finished hand wins one.
            hands = [*await self.hands(table.id), step.finished] if step.finished else []
            known, former = await self._careers_in(table.home)
            new = count_match(former | known, table, hands, as_stored(table, hands))
            _save(change, table.home, new, await self._forgotten(new), former)
            old = {person: (former | known).get(person) or Career() for person in new}
            rated = (person for person in new if new[person].rated > old[person].rated)
            ratings = tuple((person, old[person].rating, new[person].rating) for person in rated)
            step.set(ended=self._clock.date(), ratings=ratings)
            await self.seasons.count(change, step.table, hands)

    async def count_earlier_months(self) -> None:
        """Of the matches that ended before there were seasons. It goes on where it left off."""
        while True:
            with suppress(StorageError):  # reported by whatever else meets it
                return await self._count_batches()
            await self._clock.sleep(MINUTE)

    async def _count_batches(self) -> None:
        while (last := await self._store.meta("months_after")) is not None:
            change, rows = Change(), await self._store.tables_after(last, BATCH)
            for table_id, text in rows:
                with suppress(ValueError, LookupError):  # damaged, which `recount` reports
                    table = read_table(text)
                    if table.is_match and table.phase == "over" and table.ended is None:
                        await self.seasons.count(change, table, await self.hands(table_id))
            if rows:
                change.set_meta("months_after", rows[-1][0])
            else:
                change.drop_meta("months_after")
            await self._store.commit(change)

    async def _forgotten(self, people: Collection[Key]) -> list[Key]:
        return [person for person in people if await self._store.chat(person) is None]

    @asynccontextmanager
    async def forgetting(self, person: Key) -> AsyncIterator[Change]:
        """What to store with someone's erasure, so that their groups' tables keep their places."""
        async with self._forgetting:
            change = Change()
            for home, _ in await self._store.careers_of(person):
                if home != person:
                    known, former = await self._careers_in(home)
                    _save(
                        change, home, {p: known[p] for p in known if p == person}, [person], former
                    )
            yield change

    async def recount(self) -> int:
        """Rebuild all figures from the records, or change nothing. Returns how many matches."""
        change, matches = Change(), 0
        for home in map(Key, await self._store.homes()):
            careers: dict[Key, Career] = {}
            change.drop_careers(home)
            for table_id in await self._store.tables_in(home):
                try:
                    new = await self._counted_again(change, careers, table_id)
                except (BadRecord, ValueError, LookupError) as error:
                    raise StorageError(
                        f"table {table_id} is damaged, so nothing was changed: restore a backup"
                    ) from error
                careers |= new
                matches += bool(new)
            _save(change, home, careers, await self._forgotten(careers), {})
        change.drop_meta("months_after")
        await self._store.commit(change)
        return matches

    async def _counted_again(
        self, change: Change, careers: Mapping[Key, Career], table_id: str
    ) -> dict[Key, Career]:
        table = read_table(await self._store.table(table_id) or "")
        if not table.is_match:
            return {}
        hands = await self.hands(table_id)
        result = as_replayed(table, hands)
        if result.match != table.match:
            raise Unreadable
        if table.phase != "over":
            return {}
        await self.seasons.count(change, table, hands)
        return count_match(careers, table, hands, result)


async def _matches(
    fetch: _Fetch, batch: int, start: int | None
) -> AsyncIterator[tuple[int, Table]]:
    while rows := await fetch(batch, start):
        for start, text in rows:
            try:
                table = read_table(text)
            except Unreadable:
                continue
            if table.is_match:
                yield start, table
        if len(rows) < batch:
            return


def _save(
    change: Change,
    home: Key,
    careers: Mapping[Key, Career],
    forgotten: Sequence[Key],
    former: dict[Key, Career],
) -> None:
    for person, career in careers.items():
        if person not in forgotten:
            change.save_career(home, person, as_json(career))
    if more := {p: c.standing for p, c in careers.items() if p in forgotten and c.matches}:
        change.save_career(home, home, as_json(FormerPlayers(former | more)))
