"""Each person's feats, wherever they were earned."""

from collections.abc import Sequence
from typing import get_args

from bot.table.people import Key
from bot.table.state import Earned, Feat, FinishedHand, Table
from bot.table.stats.feats import earned
from storage.change import Change
from storage.store import Store


class Feats:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, person: Key) -> list[Feat]:
        stored = await self._store.feats(person)
        return [feat for feat in get_args(Feat) if feat in stored]

    async def award(
        self, change: Change, table: Table, hands: Sequence[FinishedHand]
    ) -> tuple[Earned, ...]:
        """Store the feats of the hand that has just ended. Returns those that are new."""
        found = earned(table, hands, since=len(hands))
        new = tuple([each for each in found if each.feat not in await self.of(each.person)])
        for each in new:
            change.add_feat(each.person, each.feat, table.id)
        return new

    def count(self, change: Change, table: Table, hands: Sequence[FinishedHand]) -> None:
        """Store all of a table's feats, without a word to anyone."""
        for each in earned(table, hands):
            change.add_feat(each.person, each.feat, table.id)
