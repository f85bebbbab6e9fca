"""Who may do what at a table. Whose turn it is, and who votes, are the table's own rules."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Literal

from bot.service.delivery.inbox import Origin
from bot.service.people.door import TABLES_EACH, Door
from bot.service.people.profiles import Profiles
from bot.table import actions
from bot.table.feedback import Refused, Say
from bot.table.people import BOT, Circle, Group, Key, Person, Profile
from bot.table.state import Table
from storage.store import Store

# Whether a person is one of a group's admins, which only the chat can find out.
AdminLookup = Callable[[Group, Person], Awaitable[bool]]
Membership = Literal["in", "out", "unknown"]


async def no_admins(group: Group, person: Person) -> bool:
    return False


class MemberLookup:
    """Says whether a person is in a group. The chat's subclass asks Telegram."""

    def saw(self, group: Group, person: Person) -> None:
        """Note that a person has just written or tapped in a group."""

    async def membership(self, group: Group, person: Person) -> Membership:
        return "unknown"


class Permissions:
    def __init__(
        self,
        store: Store,
        profiles: Profiles,
        admins: AdminLookup,
        members: MemberLookup,
        door: Door,
    ) -> None:
        self._store, self._profiles, self._lookup = store, profiles, admins
        self.members, self.door = members, door

    async def is_admin(self, actor: Key, home: Key, origin: Origin | None) -> bool:
        """An admin's powers count only in the group itself, where everyone sees them used."""
        group = await self._profiles.get(home)
        if not isinstance(group, Group) or origin is None or origin.chat != home:
            return False
        if isinstance(group, Circle):
            return actor == group.admin
        person = await self._profiles.get(actor)
        return actor == home or (isinstance(person, Person) and await self._lookup(group, person))

    async def check_admin(self, actor: Key, home: Key, origin: Origin) -> None:
        if not await self.is_admin(actor, home, origin):
            raise Refused(Say.ADMINS_ONLY)

    async def bar_to_seat(
        self, person: Key, home: Key, *, proven: bool = False, table: Table | None = None
    ) -> Say | None:
        """Why someone may not sit at a chat's tables. Every way into a seat asks this.

        `proven`: they are known to be in the group. `table`: the one that they want, or come from.
        """
        profile, place = await self._profiles.get(person), await self._profiles.get(home)
        # Someone who has left keeps their private chat, with its buttons and links.
        if place and (why := place.excludes(person)):
            return why
        if not isinstance(profile, Person):
            return Say.ANONYMOUS_JOIN
        if place and not await self._passes_door(profile, place, table):
            return self.door.answer_for(profile.chat_id)
        if not (profile.reachable or profile.page_only):
            return Say.START_FIRST
        if proven or not isinstance(place, Group) or not place.has_chat:
            return None
        return None if await self._is_member(profile, place, table) else Say.NOT_A_MEMBER

    async def belongs(self, person: Person, table: Table) -> bool:
        """Whether a person is in a table's home, and so may see what all of it sees."""
        home = await self._profiles.get(table.home)
        if not isinstance(home, Group) or home.excludes(person.key):
            return person.key == table.home
        return not home.has_chat or await self._is_member(person, home, table)

    async def _passes_door(self, person: Person, place: Profile, table: Table | None) -> bool:
        if self.door.is_blocked(person.chat_id):
            return False
        # Closing the door cuts no match short. A circle's members are each let in for themselves.
        if table and table.playing and (person.key in table.sitters or not table.kind.chatless):
            return True
        return await self.door.admits(place.chat_id) or await self.door.admits(person.chat_id)

    async def _is_member(self, person: Person, group: Group, table: Table | None) -> bool:
        """Whether a person is in a group. If Telegram will not say, having been there is enough."""
        if (membership := await self.members.membership(group, person)) != "unknown":
            return membership == "in"
        if group.key in person.groups or (table and person.key in table.queue):
            return True
        return group.key in await self._store.homes_sat_in(person.key, TABLES_EACH)

    async def check_joining(self, table: Table, actor: Key, origin: Origin | None) -> None:
        here = origin is not None and origin.chat == table.home
        if bar := await self.bar_to_seat(actor, table.home, proven=here, table=table):
            raise Refused(bar)

    async def barred_from_deal(self, table: Table, actor: Key) -> list[Key]:
        """Those in a lobby who may no longer play, as when the door has closed since they came."""
        if actor not in table.people or table.phase != "lobby":
            return []
        await self.door.check_opening(actor, table.home)
        people = (*table.queue, *table.people)
        return [p for p in people if await self.bar_to_seat(p, table.home, proven=True)]

    async def acts_as_admin(
        self, table: Table, action: actions.Action, origin: Origin | None
    ) -> bool:
        """Whether the actor is an admin. The lookup is slow, so it is made only if that matters."""
        match action:
            case actions.Kick() | actions.Propose(motion="end"):
                matters = True
            case actions.Vote():
                matters = any((b.id, b.motion) == (action.ballot, "end") for b in table.ballots)
            case actions.Pause():
                matters = action.by not in table.present
            case _:
                matters = False
        return matters and await self.is_admin(action.by, table.home, origin)


def check_access(table: Table, actor: Key, origin: Origin | None) -> None:
    """A table is open to anyone in its home, and in private to those who sit, sat or wait at it."""
    chat = origin.chat if origin else actor
    if chat != table.home and not (chat == actor and actor in (*table.sitters, *table.queue)):
        raise Refused(Say.NOT_YOURS)


def is_invited(table: Table, invite: str) -> bool:
    return secrets.compare_digest(table.invite.encode(), invite.encode(errors="replace"))


def check_action(table: Table, action: actions.Action, origin: Origin | None, admin: bool) -> None:
    if isinstance(action, actions.ByBot) != (action.by == BOT):
        raise Refused(Say.NOT_YOURS)
    invited = isinstance(action, actions.Join) and is_invited(table, action.invite)
    if action.by != BOT and not invited:
        check_access(table, action.by, origin)
    match action:
        case actions.Kick() if not admin:
            raise Refused(Say.ADMINS_ONLY)
        case actions.Abandon() if not (table.kind.solo and action.by == table.home):
            raise Refused(Say.NOT_YOURS)
