"""The part of the upgrade to schema 6 that needs the rules. Stopped, it goes on at the next start.

Matches are counted by today's rule of credit, as far as their rows can tell, and what was revoked
before there were notes of it gets one.
"""

import logging
from collections.abc import Callable, Sequence

import msgspec

from bot.service import revocations as notes
from bot.service.access.entries import stored_entries
from bot.service.clock import Clock
from bot.service.formats import as_json
from bot.service.recount import Damaged, Recount
from bot.service.revocations import revoke
from bot.structs import replace
from bot.table.credit import Credit
from bot.table.people import Circle, Key
from bot.table.state import FinishedHand, Table
from storage.change import Change
from storage.ledger import code_of
from storage.redaction import MADE_UP
from storage.store import Store

REACHED = "recounted_to"  # in `meta`: the last home that is done
COMMIT_AFTER = 500  # statements
log = logging.getLogger(__name__)


async def finish_upgrade(store: Store, clock: Clock, say: Callable[[str], None]) -> None:
    if (reached := await store.meta(REACHED)) is None:
        return
    recount, change = await Recount.on(store, clock, say), Change()
    for home in await recount.homes(above=int(reached)):
        counted = Change()
        try:
            for person in await recount.count(counted, home, _Amendments().of):
                revoke(notes.Erased(person), counted)
        except Damaged as damage:
            log.error(
                "table %s is damaged, so its chat's figures stay as they were", damage.table_id
            )
        else:
            change.statements += counted.statements
        if len(change.statements) >= COMMIT_AFTER:
            change.set_meta(REACHED, str(home))
            await store.commit(change)
            change = Change()
    await _note_revocations(store, change)
    change.drop_meta(REACHED)
    await store.commit(change)


class _Amendments:
    """What the earlier releases did not store, for one chat's matches in their order."""

    def __init__(self) -> None:
        self._waited: tuple[Key, ...] = ()

    def of(self, change: Change, table: Table, hands: Sequence[FinishedHand]) -> Table:
        turns = Credit(table, hands).turns.in_person
        # A rematch seats those who have sat or waited before, and asks none of them.
        unasked = tuple(
            seat.starter
            for seat in table.seats
            if seat.starter and not turns[seat.starter]
            if seat.streak or seat.starter in self._waited
        )
        walked = (*table.walked, *(p for p in table.removed if p not in table.banned))
        self._waited = table.queue
        if (amended := replace(table, unasked=unasked, walked=walked)) != table:
            amended = replace(amended, version=table.version + 1)
            change.save_table(table.id, amended.version, as_json(amended))
        return amended


async def _note_revocations(store: Store, change: Change) -> None:
    for entry in await stored_entries(store):
        if entry.blocked:
            revoke(notes.Blocked(entry.chat_id), change)
    owners, met = await store.owners(), (await store.meta("owners_met") or "").split()
    for key, chat_id in await store.chat_ids():
        if str(key) in met and chat_id not in owners:
            revoke(notes.Dismissed(code_of(chat_id)), change)
        if chat_id < -MADE_UP:  # no Telegram id, so a circle
            circle = msgspec.json.decode(await store.chat(key) or "", type=Circle)
            revoke(notes.Relinked(circle.key, circle.invite), change)
            for mark in circle.barred:
                revoke(notes.Barred(circle.key, mark), change)
