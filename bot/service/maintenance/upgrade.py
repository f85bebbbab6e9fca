"""What the migrations leave to code that knows the rules. All old data is converted here, once.

A migration asks for a pass by a row of `meta`, in which the pass keeps its place. So one that is
stopped goes on at the next start, and one that has finished never runs again.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from bot.service import revocations as notes
from bot.service.clock import Clock, GameTime
from bot.service.formats import Unreadable, as_json, read_table
from bot.service.maintenance.recount import Damaged, Progress, Recount
from bot.service.people.entries import stored_entries
from bot.service.revocations import revoke
from bot.structs import replace
from bot.table import votes
from bot.table.people import Circle, Key
from bot.table.state import FinishedHand, Table
from bot.table.stats.credit import Credit
from storage.change import Change
from storage.ledger import code_of
from storage.sqlite.copies import MADE_UP
from storage.store import Store

CONVERTED = "converted_to"  # in `meta`, from schema 7: the last table that is done
RECOUNTED = "recounted_to"  # from schema 6: the last home that is done
FEATS_FOUND = "feats_to"  # from schema 8: the last table that is done
FIRST_EPOCH = "first_epoch"  # dates the first release's matches, which kept only game time
COMMIT_AFTER = 500  # statements
PAGE = 500  # tables
log = logging.getLogger(__name__)


async def finish_upgrade(store: Store, clock: Clock, say: Callable[[str], None]) -> None:
    # The recount needs the dates that the conversion gives.
    if (table_id := await store.meta(CONVERTED)) is not None:
        await _convert(store, clock, say, table_id)
    if (home := await store.meta(RECOUNTED)) is not None:
        await _recount(store, clock, say, int(home))
    # The feats of a win need the credit that the recount settles.
    recount, reached = Recount(store, clock, say), await store.meta(FEATS_FOUND)
    while reached is not None:
        change = Change()
        if reached := await recount.feats(change, reached):
            change.set_meta(FEATS_FOUND, reached)
        else:
            change.drop_meta(FEATS_FOUND)
        await store.commit(change)


async def _convert(store: Store, clock: Clock, say: Callable[[str], None], reached: str) -> None:
    time = GameTime(clock, float(await store.meta("time") or 0))
    epoch = float(await store.meta(FIRST_EPOCH) or time.epoch())
    progress = Progress("Converting old games", await store.count_tables(reached), clock, say)
    while rows := await store.tables_after(reached, PAGE):
        change, reached = Change(), rows[-1][0]
        for _, text in rows:
            with suppress(Unreadable):  # a damaged table is named when it is next needed
                await _convert_table(store, change, read_table(text), epoch)
            await progress.advance()
        change.set_meta(FIRST_EPOCH, repr(epoch))
        change.set_meta(CONVERTED, reached)
        await store.commit(change)
    change = Change()
    await _convert_envelopes(store, change)
    await _move_waiting(store, change)
    change.drop_meta(FIRST_EPOCH)
    change.drop_meta(CONVERTED)
    await store.commit(change)


async def _convert_table(store: Store, change: Change, table: Table, epoch: float) -> None:
    """Date a finished match, and give an open table's vote boxes their questions."""
    if table.phase != "over":
        for chat, message, text in await store.prompts(table.id):
            if _lacks_question(notice := _object(text)):
                box = votes.box(table, notice["ballot"])
                change.drop_prompt(table.id, chat, message)
                change.add_prompt(table.id, chat, message, as_json(box))
        return
    if table.is_match and table.ended is None:
        _save(change, replace(table, ended=table.began or epoch + table.touched))
    # The queue of a home's last table still waits, and used to be kept in that table alone.
    if table.queue and await store.latest_tables(table.home, 1) == [table.id]:
        for person in table.queue:
            change.add_waiting(table.home, person)


async def _convert_envelopes(store: Store, change: Change) -> None:
    """Give the vote boxes that are still unsent their questions."""
    for envelope_id, text in await store.envelopes():
        envelope = _object(text)
        if _lacks_question(notice := envelope.get("notice", {})):
            with suppress(Unreadable):
                table = read_table(await store.table(notice["table"]) or "")
                envelope["notice"] = votes.box(table, notice["ballot"])
                change.drop_envelope(envelope_id)
                change.add_envelope(envelope_id, envelope["to"], as_json(envelope))


def _lacks_question(notice: dict[str, Any]) -> bool:
    return notice.get("type") == "BallotBox" and not notice.get("about")


async def _move_waiting(store: Store, change: Change) -> None:
    """The first release kept the requests of /notify in the group's profile."""
    chats = {row[0]: row[1] for row in await store.chat_ids()}
    for key, chat_id in chats.items():
        profile = _object(await store.chat(key) or "") if chat_id < 0 else {}
        if waiting := profile.pop("waiting", None):
            change.save_chat(key, chat_id, as_json(profile), profile.get("erase_at"))
            for person in chats.keys() & waiting:
                change.add_waiting(key, person)


def _object(text: str) -> dict[str, Any]:
    """A row as a dict; empty if it is damaged, which must not keep the bot from starting."""
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except msgspec.DecodeError:
        return {}


def _save(change: Change, table: Table) -> Table:
    table = replace(table, version=table.version + 1)
    change.save_table(table.id, table.version, as_json(table))
    return table


async def _recount(store: Store, clock: Clock, say: Callable[[str], None], reached: int) -> None:
    """Count the matches by today's rule of credit, as far as their rows can tell."""
    recount, change = Recount(store, clock, say), Change()
    for home in await recount.homes(above=reached):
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
            change.set_meta(RECOUNTED, str(home))
            await store.commit(change)
            change = Change()
    await _note_revocations(store, change)
    change.drop_meta(RECOUNTED)
    await store.commit(change)


class _Amendments:
    """Fills in what earlier releases did not store, for one chat's matches in their order."""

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
        amended = replace(table, unasked=unasked, walked=walked)
        return table if amended == table else _save(change, amended)


async def _note_revocations(store: Store, change: Change) -> None:
    """Give a note to what was revoked before there were notes."""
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
