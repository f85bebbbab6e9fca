"""Admitting newcomers: by a link that works once, or because of a match that is being played."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.owners import Entry
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.people.links import LASTS, Kind, digest
from bot.service.revocations import Blocked, Dismissed, lift
from bot.service.service import Service
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.people import STRANGER, Key, Person
from bot.table.state import Table
from storage.change import Change
from storage.errors import Conflict
from storage.ledger import code_of

GROUPS_ASKED = 5  # at most, about whether a stranger is their member


class Link(NamedTuple):
    kind: Kind
    code: str


def link_in(start: str) -> Link | None:
    """The one-time link in a start parameter, if it holds one."""
    kind, _, code = start.partition("-")
    return Link("owner" if kind == "owner" else "guest", code) if kind in LASTS else None


class Admission:
    def __init__(self, service: Service) -> None:
        self._service, self._door = service, service.door
        self._groups_asked: list[Key] = []

    async def is_served(self, chat_id: int) -> bool:
        """Whether a chat is answered at all. Closing the door cuts no match short."""
        if await self._door.admits(chat_id):
            return True
        chat, tables = await self._service.profiles.find(chat_id), self._service.tables
        if chat is None or self._door.is_blocked(chat_id):
            return False
        theirs = await (tables.of if isinstance(chat, Person) else tables.newest)(chat.key)
        return any([await self._goes_on(table) for table in theirs])

    async def _goes_on(self, table: Table) -> bool:
        home = await self._service.profiles.get(table.home)
        in_lobby = table.phase == "lobby" and home and await self._door.admits(home.chat_id)
        return table.playing or bool(in_lobby)

    async def admit_if_member(self, chat_id: int, name: str) -> bool:
        """Ask Telegram whether a stranger is a member of an allowed group, and if so note it."""
        stranger = Person(key=STRANGER, chat_id=chat_id, name="")
        for group in (await self._door.allowed_groups())[:GROUPS_ASKED]:
            if await self._service.permissions.members.membership(group, stranger) == "in":
                person = await self._service.profiles.meet(Person, chat_id, name=name)
                await self._door.note_member(person, group, inside=True)
                return True
        return False

    async def answer_requests(self, circle_in: Callable[[str], tuple[Key, str]]) -> None:
        """Recheck those who wait: their group, or the circle of their link, may be allowed."""
        people = [entry for entry in self._door.entries.requests if not entry.is_group]
        groups = [group.key for group in await self._door.allowed_groups()] if people else []
        for entry in people if groups != self._groups_asked else ():
            await self.admit_if_member(entry.chat_id, entry.name)
        self._groups_asked = groups
        invited = [
            e for e in people if e.start and await self.is_owners_circle(*circle_in(e.start))
        ]
        await self._door.tidy_requests(invited)

    async def is_invited_to(self, table_id: str, invite: str) -> bool:
        try:
            return await self._goes_on(await self._service.tables.invited_to(table_id, invite))
        except Refused:
            return False

    async def is_owners_circle(self, key: Key, invite: str) -> bool:
        """Whether a circle's link admits strangers, as it does if the door admits the circle."""
        try:
            return await self._door.admits(
                (await self._service.circles.by_link(key, invite)).chat_id
            )
        except Refused:
            return False

    async def works(self, link: Link) -> bool:
        """Whether a link can still be used. A guest link dies when its maker is no owner."""
        service = self._service
        makers = await service.store.link(digest(link.code), link.kind, service.clock.date())
        return any([m is None or await service.owners.include(Key(m)) for m in makers])

    async def use(
        self, link: Link, person: Person, envelopes: Sequence[Envelope], origin: Origin
    ) -> None:
        if not await self.works(link):
            raise Refused(Say.LINK_USED)
        entries, change = self._door.entries, Change()
        is_owner = await self._service.owners.include(person.key)
        if is_owner or (link.kind == "guest" and entries[person.chat_id].verdict == "allowed"):
            raise Refused(Say.LINK_UNSPENT)
        change.use_link(digest(link.code))
        async with entries.editing():
            if link.kind == "owner":
                change.add_owner(person.key)
                lift(Dismissed(code_of(person.chat_id)), lift(Blocked(person.chat_id), change))
                entry = Entry(person.chat_id)
            else:
                entry = self._door.allowed(replace(entries[person.chat_id], name=person.name))
            try:
                await entries.save(entry, change=change, envelopes=envelopes, origin=origin)
            except Conflict:
                raise Refused(Say.LINK_USED) from None
        await self.allow_owners_groups()

    async def allow_owners_groups(self) -> None:
        """Allow, once for each owner, the groups where they began a match before being one."""
        service, entries = self._service, self._door.entries
        done = (await service.store.meta("owners_met") or "").split()
        for owner in [key for key in await service.owners.people() if str(key) not in done]:
            tables = [*await service.tables.of(owner), *await service.tables.of(owner, False)]
            # Whoever opens a lobby has its first seat.
            begun = {t.home for t in tables if not t.kind.solo and t.seats[0].starter == owner}
            groups = filter(None, [await service.profiles.get(home) for home in begun])
            done, change = [*done, str(owner)], Change()
            change.set_meta("owners_met", " ".join(done))
            async with entries.editing():
                fresh = (g for g in groups if entries[g.chat_id].verdict in (None, "asked"))
                allowed = [self._door.allowed(Entry(g.chat_id, g.name)) for g in fresh]
                await entries.save(*allowed, change=change)
