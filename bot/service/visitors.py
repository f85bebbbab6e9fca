"""Whoever opens the live table: whether they are served, what they may watch, and how they sit.

The page asks what the chat's access gate asks. Someone who only looks has no profile: a `Person`
with the key STRANGER stands in for them, until they sit down or begin a game.
"""

from cachetools import TTLCache

from bot.service.admin.admission import Admission
from bot.service.delivery.inbox import Origin
from bot.service.events import MemberLeft
from bot.service.service import Service
from bot.structs import replace
from bot.table.actions import Join
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import MINUTE, STRANGER, Group, Key, Person
from bot.table.state import Table

# Seconds for which Telegram's word on a watcher is kept: a large group does not say who leaves.
MEMBER_FOR, OUTSIDER_FOR = MINUTE, 5
HOMES_LISTED = 20


class Visitors:
    def __init__(self, service: Service) -> None:
        self._service, self._door, self._profiles = service, service.door, service.profiles
        self._tables, self._admission, now = service.tables, Admission(service), service.clock.now
        # Both by home and Telegram id.
        self._members: TTLCache[tuple[Key, int], bool] = TTLCache(8000, MEMBER_FOR, now)
        self._outsiders: TTLCache[tuple[Key, int], bool] = TTLCache(8000, OUTSIDER_FOR, now)
        service.events.subscribe(MemberLeft, self._left)

    def _left(self, event: MemberLeft) -> None:
        self._members.pop((event.home, event.chat_id), None)
        self._outsiders[event.home, event.chat_id] = True

    async def latest(self, person: Person) -> Person:
        """A visitor's profile as it is now, or their stand-in. Refused once blocked or erased."""
        if self._door.is_blocked(person.chat_id):
            raise Refused(Say.BLOCKED)
        if isinstance(profile := await self._profiles.find(person.chat_id), Person):
            return profile
        if person.key != STRANGER:
            raise Refused(Say.NOT_SEATED)
        return person

    async def check_served(self, person: Person) -> None:
        if not await self._admission.is_served(person.chat_id):
            raise Refused(self._door.answer_for(person.chat_id))

    async def may_see(self, person: Person, table: Table) -> bool:
        """Whether a person sits or waits at a table, or else could see it in its home."""
        if table.disposable or self._door.is_blocked(person.chat_id):
            return False
        if table.has(person.key):
            return True
        home = await self._profiles.get(table.home)
        if home is None or home.excludes(person.key) or self._door.is_blocked(home.chat_id):
            return False
        # As in the chat, a group is let in as a whole, and a circle's members one by one.
        in_group = isinstance(home, Group) and home.has_chat
        if not await self._admission.is_served(home.chat_id if in_group else person.chat_id):
            return False
        if not in_group:
            return await self._service.permissions.belongs(person, table)
        return home.reachable and await self._is_member(person, table)

    async def _is_member(self, person: Person, table: Table) -> bool:
        who = (table.home, person.chat_id)
        if who not in self._members and who not in self._outsiders:
            belongs = await self._service.permissions.belongs(person, table)
            # They may have left while Telegram was answering.
            known = self._members if belongs and who not in self._outsiders else self._outsiders
            known[who] = True
        return who in self._members

    async def table(self, person: Person, table_id: str) -> Table:
        """A table that a person may see. One refusal for all cases, so ids cannot be probed."""
        for table in await self._tables.readable([table_id]):
            if await self.may_see(person, table):
                return table
        raise Refused(Say.NOT_ON_SHOW)

    async def games_near(self, person: Person, home: Key | None) -> list[str]:
        """The open table of one home; or else of a person's circles, and groups where they sat."""
        sat_in = () if home else await self._service.store.homes_sat_in(person.key, HOMES_LISTED)
        homes = [home] if home else dict.fromkeys((*person.circles, *map(Key, sat_in)))
        return [table.id for key in homes if (table := await self._tables.current(key))]

    async def introduce(self, person: Person) -> Person:
        """Store a visitor who is about to play. The caller has checked that they are let in."""
        known = await self.latest(person)
        if known.key == STRANGER:
            new = await self._profiles.meet(Person, known.chat_id, name=known.name)
            stand_in = replace(known, key=new.key, reachable=known.reachable or new.reachable)
            known = await self._profiles.change(new, lambda _: stand_in)
        if not (known.reachable or known.page_only):
            known = await self._profiles.set(known, page_only=True)
        return known

    async def sit(self, person: Person, table_id: str, seat: int | None) -> Feedback | None:
        """Take a seat or a place in the queue, or come back, as by the table's own invitation."""
        table = await self.table(person, table_id)
        person = await self.introduce(person)
        self._service.presence.prefer_chat(table_id, person.key, False)
        join = Join(person.key, seat, table.invite)
        outcome = await self._tables.act(table_id, join, Origin(person.key))
        if isinstance(home := await self._profiles.get(table.home), Group):
            await self._door.note_member(person, home, inside=True)
        return outcome.feedback

    async def invited_to_table(self, person: Person, table_id: str, invite: str) -> str:
        """The id of the table that an invitation leads to."""
        try:
            table = await self._tables.follow_invitation(person, table_id, invite)
        except Refused:
            raise Refused(Say.NOT_ON_SHOW) from None
        return (await self.table(person, table.id)).id

    async def invited_to_circle(self, person: Person, circle: Key, invite: str) -> str:
        """Admit a person to a circle. Returns the id of its table, which is opened if need be."""
        await self._service.circles.by_link(circle, invite)
        if not await self._admission.is_owners_circle(circle, invite):
            await self.check_served(person)
        person = await self.introduce(person)
        await self._service.circles.admit(person, circle, invite)
        table = await self._tables.current(circle)
        return (
            table or await self._service.lobbies.open(person.key, Origin(circle), person.reads)
        ).id

    async def take_free_chair(self, person: Person, table_id: str) -> None:
        """Seat an invited person in a lobby that has room. Anywhere else, they choose."""
        table = await self.table(person, table_id)
        if table.phase == "lobby" and not (table.is_full or table.has(person.key)):
            await self.sit(person, table_id, None)

    async def play_alone(self, person: Person, guided: bool) -> str:
        """Deal a quick hand against computers, or the guided hand. Returns its table's id."""
        await self.check_served(person)
        key, lobbies = (await self.introduce(person)).key, self._service.lobbies
        try:
            if guided:
                return (await lobbies.guided_hand(key, Origin(key))).id
            return (await lobbies.practice(key, Origin(key), "one_hand")).id
        except Refused as refusal:
            # That refusal's own advice is to send commands in the chat.
            raise (Refused(Say.PRACTICE_ON) if refusal.say is Say.MATCH_ON else refusal) from None
