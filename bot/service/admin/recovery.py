"""Before the bot serves: what a restore has undone is done again, and its tables are told."""

import logging
from contextlib import suppress
from typing import NamedTuple, assert_never, get_args

import msgspec

from bot.service import revocations as notes
from bot.service.admin.controls import Controls
from bot.service.delivery.inbox import Origin
from bot.service.ledgers import RESTORES, stored_progress
from bot.service.people.owners import dismissal
from bot.service.revocations import Revocation, read_revocation
from bot.service.service import Service
from bot.service.tables.tries import RESTORED_AT
from bot.structs import replace
from bot.table.actions import Ban, GoBack
from bot.table.feedback import Refused
from bot.table.people import BOT, Circle, Group, Key, Person
from bot.table.state import Table
from storage.change import Change
from storage.ledger import Note, code_of, later_than
from storage.sqlite.copies import COPIED_AT, MADE_UP, MARK, SERIAL, STALE

log = logging.getLogger(__name__)


class Leftovers(NamedTuple):
    """One chat's messages from the play that a restore has lost."""

    chat_id: int
    messages: list[int]
    told: bool  # whether one of its tables has told the chat of the restore


async def recover(service: Service) -> list[Leftovers]:
    """Redo what a restore has undone. If this is stopped, the next start does it again."""
    store, ledgers = service.store, service.ledgers
    own, seen = await stored_progress(store), await ledgers.progress()
    time = await store.meta("time") or "0"
    went_back = own < seen or await store.meta(COPIED_AT) == time
    if went_back:
        change = Change()
        change.drop_unfinished_work()
        change.set_meta(COPIED_AT, time)
        change.set_meta(RESTORED_AT, repr(service.clock.date()))
        await store.commit(change)
    missed = later_than(await ledgers.notes(), await store.revocations())
    if missed or went_back:
        await _Revoker(service).apply_again(missed)
    if not went_back:
        return []
    log.info("the database was restored: its tables are told, and their hands dealt afresh")
    told: set[Key] = set()
    for table in await service.tables.readable(await store.open_tables()):
        told.update(await _go_back(service, table))
    leftovers, change = await _leftovers(service, told), Change()
    change.set_meta(RESTORES, str(max(own, seen).restores + 1))
    for mark in (COPIED_AT, STALE, MARK, SERIAL):
        change.drop_meta(mark)
    await store.commit(change)
    return leftovers


async def _go_back(service: Service, table: Table) -> tuple[Key, ...]:
    """Restart a restored table's hand. Returns the chats that are told."""
    dormant = service.time.now() - table.touched >= table.patience
    if table.phase == "over" or (table.kind.solo and dormant and not table.daily):
        return ()
    await service.tables.act(table.id, GoBack(BOT))
    change = Change()
    change.drop_arrangements(table.id)
    await service.store.commit(change)
    for chat in (table.home, *table.people):
        if message := await service.messages.get(table.id, chat):  # send it anew, below the rest
            await service.messages.save(table.id, chat, replace(message, edition=""))
    return table.home, *table.players, *table.queue


async def _leftovers(service: Service, told: set[Key]) -> list[Leftovers]:
    found: dict[int, Leftovers] = {}
    stale = await service.store.meta(STALE) or "[]"
    for chat_id, message in msgspec.json.decode(stale, type=list[tuple[int, int]]):
        if chat_id not in found:
            chat = await service.profiles.find(chat_id)
            found[chat_id] = Leftovers(chat_id, [], bool(chat and chat.key in told))
        found[chat_id].messages.append(message)
    return list(found.values())


class _Revoker:
    def __init__(self, service: Service) -> None:
        self._service, self._controls = service, Controls(service, BOT, Origin(BOT))
        self._ids: dict[str, int] = {}  # Telegram ids, by `code_of`

    async def apply_again(self, missed: list[Note]) -> None:
        service = self._service
        chats = await service.store.chat_ids()
        ids = (*(chat_id for _, chat_id in chats), *(e.chat_id for e in service.door.entries))
        self._ids = {code_of(chat_id): chat_id for chat_id in ids}
        for key, chat_id in chats:
            if chat_id > MADE_UP:  # redacted in the backup, so the erasure must be finished
                await self._erase(key)
        revocations = [read_revocation(note.note) for note in missed if note.note]
        for revocation in sorted(revocations, key=lambda r: get_args(Revocation).index(type(r))):
            with suppress(Refused):  # in force already, or its subject is newer than the backup
                await self._apply(revocation)
        # The notes keep their serials: a new serial would undo what a later backup has granted.
        change = Change()
        for note in missed:
            change.adopt(note)
        await service.store.commit(change)

    async def _apply(self, revocation: Revocation) -> None:
        service, entries = self._service, self._service.door.entries
        match revocation:
            case notes.Dismissed(code) if code in self._ids:
                await service.store.commit(dismissal(self._ids[code]))
                await service.owners.people()
            case notes.Erased(int(key)):
                await self._erase(Key(key))
            case notes.Erased(str(code)) if code in self._ids:
                await entries.forget(self._ids[code])
                if person := await service.profiles.find(self._ids[code]):
                    await self._erase(person.key)
            case notes.Blocked(chat_id):
                await entries.save(replace(entries[chat_id], blocked=True))
                await self._controls.block(chat_id)
            case notes.ShutOut(code) if code in self._ids:
                if entries[self._ids[code]].verdict == "allowed":
                    await self._controls.shut_out(self._ids[code])
            case notes.Relinked(key, invite):
                if isinstance(circle := await service.profiles.get(key), Circle):
                    await service.profiles.change(circle, lambda c: replace(c, invite=invite))
            case notes.Left(key, member, removed):
                home = await service.profiles.get(key)
                if isinstance(home, Circle):
                    await service.circles.leave(member, key, removed)
                elif isinstance(home, Group):
                    await service.left_group(member, home, removed)
            case notes.Barred(key, mark):
                await service.circles.bar(key, mark)
            case notes.Kicked(table_id, member):
                await service.tables.act(table_id, Ban(BOT, member))
            case notes.Dismissed() | notes.Erased() | notes.ShutOut():
                pass  # the backup has never met this chat
            case _:
                assert_never(revocation)

    async def _erase(self, key: Key) -> None:
        match await self._service.profiles.get(key):
            case Person() as person:
                await self._service.forget(person)
            case Group() as group:
                await self._service.erasure.erase_group(group)
