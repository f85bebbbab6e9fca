"""Finished hands, and the figures that are counted from them."""

from collections.abc import Sequence

import msgspec

from bot.service.formats import as_json
from bot.table.careers import Career, as_replayed, as_stored, count_match
from bot.table.people import Key
from bot.table.remarks import Refused, Say
from bot.table.state import FinishedHand, Table
from bot.table.step import Step
from storage.change import Change
from storage.store import Store

_hand = msgspec.json.Decoder(FinishedHand).decode
_career = msgspec.json.Decoder(Career).decode


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def hands(self, table_id: str) -> list[FinishedHand]:
        return [_hand(text) for text in await self._store.hands(table_id)]

    async def hand(self, table_id: str, number: int) -> FinishedHand:
        if (text := await self._store.hand(table_id, number)) is None:
            raise Refused(Say.OUT_OF_DATE)
        return _hand(text)

    async def careers_in(self, home: Key) -> dict[Key, Career]:
        return {person: _career(text) for person, text in await self._store.careers_in(home)}

    async def careers_of(self, person: Key) -> dict[Key, Career]:
        return {home: _career(text) for home, text in await self._store.careers_of(person)}

    async def keep(self, change: Change, step: Step) -> None:
        """Add a finished hand, and a finished match's figures, to the action's transaction."""
        table = step.table
        if step.finished:
            change.add_hand(table.id, len(table.the_match().hands), as_json(step.finished))
        if _counts(table):
            hands = await self.hands(table.id) + ([step.finished] if step.finished else [])
            careers = await self.careers_in(table.home)
            for person, career in count_match(
                careers, table, hands, as_stored(table, hands)
            ).items():
                change.save_career(table.home, person, as_json(career))

    async def recount(self, home: Key, tables: Sequence[Table]) -> dict[Key, Career]:
        """Rebuild a chat's figures by replaying the records of these tables, oldest first."""
        careers: dict[Key, Career] = {}
        for table in filter(_counts, tables):
            hands = await self.hands(table.id)
            careers |= count_match(careers, table, hands, as_replayed(table, hands))
        change = Change()
        change.drop_careers(home)
        for person, career in careers.items():
            change.save_career(home, person, as_json(career))
        await self._store.commit(change)
        return careers


def _counts(table: Table) -> bool:
    return table.phase == "over" and bool(table.match and table.match.hands) and not table.lesson
