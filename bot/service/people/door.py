"""Who may play here: everyone who is not blocked, or else only those who were invited."""

from collections.abc import Collection

from bot.owners import Access, Admitted, Entry, Request
from bot.service.clock import Clock
from bot.service.events import Envelope
from bot.service.people.entries import Entries
from bot.service.people.owners import Owners
from bot.service.people.profiles import Profiles
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.people import DAY, Group, Key, Person, Profile
from storage.store import Store

MOST_REQUESTS = 20  # waiting for an answer
REMEMBERED = 30 * DAY  # a request or a refusal, after which one may ask again
GROUPS_EACH, TABLES_EACH = 20, 200


class Door:
    def __init__(
        self,
        store: Store,
        entries: Entries,
        profiles: Profiles,
        owners: Owners,
        clock: Clock,
        access: Access,
    ) -> None:
        self.entries, self._profiles, self._owners, self._clock = entries, profiles, owners, clock
        self._store, self.access = store, access

    def is_blocked(self, chat_id: int) -> bool:
        """Whether a chat is blocked. An owner in the settings never is, so is never locked out."""
        return self.entries[chat_id].blocked and chat_id not in self._owners.configured

    def _allows(self, chat_id: int) -> bool:
        return self.entries[chat_id].verdict == "allowed" and not self.is_blocked(chat_id)

    async def admits(self, chat_id: int) -> bool:
        """Whether new matches may begin in a group, or in a person's own chat."""
        if self.is_blocked(chat_id):
            return False
        if self.access == "open" or self._allows(chat_id):
            return True
        person = await self._profiles.find(chat_id) if chat_id > 0 else None
        if isinstance(person, Person) and await self._is_member(person):
            return True
        return chat_id > 0 and chat_id in await self._owners.ids()

    async def _is_member(self, person: Person) -> bool:
        """Whether a person has been seen in an allowed group, or has sat at its table."""
        for key in (*person.groups, *person.circles):
            group = await self._profiles.get(key)
            if group and self._admits_members(group) and not group.excludes(person.key):
                return True
        for home in set(await self._store.homes_sat_in(person.key, TABLES_EACH)):
            group = await self._profiles.get(Key(home))
            if (
                isinstance(group, Group)
                and self._admits_members(group)
                and person.key not in group.departed
            ):
                await self.note_member(person, group, inside=True)
                return True
        return False

    def _admits_members(self, group: Profile) -> bool:
        return group.reachable and self._allows(group.chat_id)

    async def allowed_groups(self) -> list[Group]:
        """The groups that an owner has allowed, the latest first."""
        found = [await self._profiles.find(e.chat_id) for e in self.entries if e.is_group]
        return [group for group in found if type(group) is Group and self._admits_members(group)]

    async def note_member(self, person: Person, group: Group, inside: bool) -> None:
        def edit(latest: Person) -> Person:
            others = tuple(key for key in latest.groups if key != group.key)
            return replace(latest, groups=(*others, group.key)[-GROUPS_EACH:] if inside else others)

        # Membership is recorded only while the door is closed, since nothing else needs it.
        needed = self.access == "invited" and group.has_chat
        if inside != (group.key in person.groups) and (needed or not inside):
            await self._profiles.change(person, edit)

    async def check_opening(self, actor: Key, home: Key) -> None:
        """Refuse a lobby or a deal that the door forbids. An owner's own allows their group."""
        person, chat = await self._profiles.get(actor), await self._profiles.get(home)
        if chat and not chat.has_chat and self.is_blocked(chat.chat_id):
            raise Refused(Say.CIRCLE_BLOCKED, place=await self._profiles.title(chat))
        if any(profile and self.is_blocked(profile.chat_id) for profile in (person, chat)):
            raise Refused(Say.BLOCKED)
        if chat is None:
            return
        entry = Entry(chat.chat_id, chat.name, chat.reads)
        if entry.is_group and not self._allows(entry.chat_id) and await self._owners.include(actor):
            async with self.entries.editing():
                await self.entries.save(self.allowed(entry))
        elif not chat.has_chat and not await self.admits(chat.chat_id):
            await self.check_opening(actor, actor)  # a circle's members are admitted one by one
        elif not await self.admits(chat.chat_id):
            await self.ask(entry)
            raise Refused(self.answer_for(chat.chat_id))

    def allowed(self, entry: Entry) -> Entry:
        blocked = self.entries[entry.chat_id].blocked
        return replace(
            entry, verdict="allowed", blocked=blocked, asker="", start="", date=self._clock.date()
        )

    async def ask(self, entry: Entry) -> None:
        """Send the owners a request, unless they have had this one, or too many."""
        async with self.entries.editing():
            known = self.entries[entry.chat_id]
            if not (known.verdict or known.blocked) and len(self.entries.requests) < MOST_REQUESTS:
                asked = replace(entry, verdict="asked", date=self._clock.date())
                envelopes = await self._owners.envelopes(Request(entry.chat_id))
                await self.entries.save(asked, envelopes=envelopes)

    async def note_link(self, chat_id: int, start: str) -> None:
        """Someone who has asked already comes again, by a friend's link. Allow gives it back."""
        async with self.entries.editing():
            if (entry := self.entries[chat_id]).verdict == "asked" and not entry.start:
                await self.entries.save(replace(entry, start=start))

    def answer_for(self, chat_id: int) -> Say:
        """What to tell a chat that is not admitted."""
        if self.is_blocked(chat_id):
            return Say.BLOCKED
        asked = self.entries[chat_id].verdict == "asked" and self._owners.last_known
        return Say.HOST_ASKED if asked else Say.INVITED_ONLY

    async def welcome(self, entry: Entry) -> Envelope:
        """The welcome for a chat that asked and may now play. It gets a profile, for the outbox."""
        chat = await self._profiles.find(entry.chat_id)
        if chat is None:
            kind: type[Profile] = Group if entry.is_group else Person
            chat = await self._profiles.meet(
                kind, entry.chat_id, name=entry.name, spoken=entry.language
            )
        if not chat.reachable:
            chat = await self._profiles.set(chat, reachable=True)  # its request shows that
        return Envelope(chat.key, Admitted(entry.start))

    async def tidy_requests(self, invited: Collection[Entry]) -> None:
        """Drop old requests, and welcome whoever may play by now, as when their group may."""
        asked = self.entries.requests
        needless = [e for e in asked if e in invited or await self.admits(e.chat_id)]
        async with self.entries.editing():
            done = [
                entry
                for entry in self.entries
                if entry.verdict in ("asked", "refused")
                and (entry in needless or self._clock.date() - entry.date > REMEMBERED)
            ]
            if done:
                envelopes = [await self.welcome(entry) for entry in done if entry in needless]
                cleared = (Entry(entry.chat_id, blocked=entry.blocked) for entry in done)
                await self.entries.save(*cleared, envelopes=envelopes)
