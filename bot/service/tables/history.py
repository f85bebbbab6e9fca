"""Matches and finished hands, and the figures that are counted from them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from bot.service.clock import GameTime
from bot.service.formats import Unreadable, as_json, read_table
from bot.service.tables.feats import Feats
from bot.service.tables.seasons import Seasons
from bot.service.tables.tries import Tries
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.people import Key, Person, Profile
from bot.table.state import FinishedHand, Table
from bot.table.stats.careers import Career, as_stored, by_seniority, count_match, running_tally
from bot.table.stats.seasons import month_of
from bot.table.step import Step
from storage.change import Change
from storage.store import Store

CACHED = 2000


class FormerPlayers(Struct, frozen=True):
    """A group's own row among its careers. The forgotten keep their places, so nobody moves up."""

    former: dict[Key, Career] | None = None  # None in a person's row of practice matches


class MatchList(NamedTuple):
    tables: list[Table]
    earlier: int | None  # where the rest begins, if there is more


# Takes a count and a position. Returns stored tables, each with the position after it.
_Fetch = Callable[[int, int | None], Awaitable[list[tuple[int, str]]]]

_hand = msgspec.json.Decoder(FinishedHand).decode
_career = msgspec.json.Decoder(Career).decode
_former = msgspec.json.Decoder(FormerPlayers).decode


class History:
    def __init__(self, store: Store, time: GameTime) -> None:
        self._store, self._clock, self.seasons = store, time.clock, Seasons(store, time)
        self.feats, self.tries = Feats(store), Tries(store)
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
        """Those who played in an open table's home before it, by seniority."""
        # Safe to cache: they change only when a match ends, and the home has no other open.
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

    async def record(self, change: Change, step: Step) -> None:
        """Add a finished hand, and a finished match's figures, to the action's transaction."""
        if step.finished and step.table.daily:
            await self.tries.record(change, step)
        table = step.table
        hands = [*await self.hands(table.id), *filter(None, [step.finished])]
        if step.finished:
            hand = replace(step.finished, feats=await self.feats.award(change, table, hands))
            change.add_hand(table.id, len(table.the_match().hands), as_json(hand))
        if table.phase == "over":
            change.drop_arrangements(table.id)
        if table.is_match and table.phase == "over":
            known, former = await self._careers_in(table.home)
            new = count_match(former | known, table, hands, as_stored(table, hands))
            await self.save_careers(change, table.home, new, former)
            old = {person: (former | known).get(person) or Career() for person in new}
            rated = (person for person in new if new[person].rated > old[person].rated)
            ratings = tuple((person, old[person].rating, new[person].rating) for person in rated)
            step.set(
                ended=self._clock.date(), ratings=ratings, tally=running_tally(table, old, new)
            )
            self.seasons.count(change, table, hands, month_of(table.options, self._clock.date()))

    async def save_careers(
        self, change: Change, home: Key, careers: Mapping[Key, Career], former: dict[Key, Career]
    ) -> list[Key]:
        """Add careers to a change. Returns the people among them who have been forgotten."""
        forgotten = [person for person in careers if await self._store.chat(person) is None]
        _save(change, home, careers, forgotten, former)
        return forgotten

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
