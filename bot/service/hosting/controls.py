"""All that an owner may do. `Controls.of` is the one check: no other person gets hold of these."""

from collections.abc import Sequence
from typing import Self

from bot.owners import LONGEST_ANNOUNCEMENT, Announcement, Entry, Preview
from bot.service.access.links import new_link
from bot.service.hosting.lookout import Lookout
from bot.service.inbox import Origin
from bot.service.outbox import Letter
from bot.service.revocations import Blocked, ShutOut, lift, revoke
from bot.service.service import Service
from bot.structs import replace
from bot.table.actions import Close
from bot.table.events import Notice
from bot.table.people import BOT, Group, Key, Person, Profile
from bot.table.remarks import Refused, Say
from storage.change import Change
from storage.ledger import code_of


class Controls:
    def __init__(self, service: Service, owner: Key, origin: Origin) -> None:
        self._service, self._owner, self._origin = service, owner, origin
        self._entries = service.door.entries
        self.lookout = Lookout(service)

    @classmethod
    async def of(cls, service: Service, actor: Key, origin: Origin) -> Self:
        await service.owners.check(actor, origin.chat)
        return cls(service, actor, origin)

    async def _known(self, chat_id: int) -> Entry:
        if (card := await self.lookout.chat(chat_id)) is None:
            raise Refused(Say.OUT_OF_DATE)
        return card.entry

    async def allow(self, chat_id: int, *welcome: Notice) -> None:
        """Someone who has asked is sent the `welcome`."""
        async with self._entries.editing():
            entry, letters = await self._known(chat_id), []
            if entry.verdict in ("asked", "refused") and not entry.blocked:
                chat = await self._profile_of(entry)
                letters = [Letter(chat.key, notice) for notice in welcome]
            await self._entries.save(self._service.door.allowed(entry), letters=letters)

    async def _profile_of(self, entry: Entry) -> Profile:
        profiles = self._service.profiles
        chat = await profiles.find(entry.chat_id)
        if chat is None:
            kind: type[Profile] = Group if entry.is_group else Person
            chat = await profiles.meet(kind, entry.chat_id, name=entry.name, spoken=entry.language)
            chat = await profiles.set(chat, reachable=True)  # it has written to us
        return chat

    async def refuse(self, chat_id: int | None = None) -> None:
        """One request, or all. An old button does not undo another owner's Allow."""
        async with self._entries.editing():
            date, asked = self._service.clock.date(), self._entries.requests
            chosen = (entry for entry in asked if chat_id in (None, entry.chat_id))
            await self._entries.save(*(replace(e, verdict="refused", date=date) for e in chosen))

    async def shut_out(self, chat_id: int) -> None:
        """Take back an Allow. A match that is on is played to its end."""
        async with self._entries.editing():
            entry = replace(await self._known(chat_id), verdict=None)
            await self._entries.save(entry, change=revoke(ShutOut(code_of(chat_id))))

    async def block(self, chat_id: int) -> None:
        """A group's table is ended. A person gives up their seats, and their practice match."""
        service = self._service
        if chat_id in await service.owners.ids():
            raise Refused(Say.IS_AN_OWNER)
        async with self._entries.editing():
            entry = await self._known(chat_id)
            verdict = "refused" if entry.verdict == "asked" else entry.verdict
            await self._entries.save(replace(entry, blocked=True, verdict=verdict))
        if chat := await service.profiles.find(chat_id):
            if table := await service.tables.current(chat.key):
                await self.end(table.id)
            await service.leave_tables(chat.key, "removed")

    async def unblock(self, chat_id: int) -> None:
        async with self._entries.editing():
            entry = replace(self._entries[chat_id], blocked=False)
            await self._entries.save(entry, change=lift(Blocked(chat_id)))

    async def end(self, table_id: str) -> None:
        try:
            await self._service.tables.act(table_id, Close(BOT, self._owner))
        except Refused as refusal:
            if refusal.say is not Say.UNREADABLE:
                raise
            # Its row stays, in case it can be mended. It only stops counting and coming due.
            change = Change()
            change.end_match(table_id)
            change.set_due(table_id, None)
            await self._service.store.commit(change)
        self._service.deadlines.stuck.discard(table_id)

    async def guest_link(self) -> str:
        service = self._service
        return await new_link(service.store, "guest", service.clock.date(), self._owner)

    async def dismiss(self, chat_id: int) -> None:
        if chat_id in self._service.owners.configured:
            raise Refused(Say.OWNER_IN_SETTINGS)
        await self._service.owners.dismiss(chat_id)

    async def back_up(self) -> Say:
        if self._service.backups.folder is None:
            raise Refused(Say.OUT_OF_DATE)
        return await self._service.backups.make_now()

    async def draft(self, message: int, text: str) -> None:
        """Keep an announcement, and show its preview."""
        if len(text) > LONGEST_ANNOUNCEMENT:
            raise Refused(Say.ANNOUNCEMENT_TOO_LONG, limit=LONGEST_ANNOUNCEMENT)
        preview = Letter(self._owner, Preview(message), asker=self._owner)
        await self._set_draft((message, text), [preview])

    async def withdraw(self) -> None:
        await self._set_draft(None, [])

    async def announce(self, message: int) -> int:
        """Returns to how many tables. The draft goes in the same commit, so it is sent once."""
        draft = (await self._person()).announcement
        if draft is None or draft[0] != message:
            raise Refused(Say.OUT_OF_DATE)
        tables, notice = await self.lookout.tables_in_play(), Announcement(draft[1])
        threads = {chat: None for table in tables for chat in table.present}
        homes = {table.home: table.thread for table in tables if not table.circle}
        await self._set_draft(
            None, [Letter(to, notice, at) for to, at in (threads | homes).items()]
        )
        return len(tables)

    async def _person(self) -> Person:
        if not isinstance(person := await self._service.profiles.get(self._owner), Person):
            raise Refused(Say.OWNERS_ONLY)
        return person

    async def _set_draft(self, draft: tuple[int, str] | None, letters: Sequence[Letter]) -> None:
        await self._service.profiles.change(
            await self._person(), lambda p: replace(p, announcement=draft), letters, self._origin
        )
