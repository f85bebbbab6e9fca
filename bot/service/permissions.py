"""Who may do what at a table. Whose turn it is, and who votes, are the table's own rules."""

import secrets
from collections.abc import Awaitable, Callable

from bot.service.access.door import Door
from bot.service.inbox import Origin
from bot.service.profiles import Profiles
from bot.table import actions
from bot.table.people import BOT, Circle, Group, Key, Person
from bot.table.remarks import Refused, Say
from bot.table.state import Table

# Whether a person is one of a group's admins, which only the chat can find out.
AdminLookup = Callable[[Group, Person], Awaitable[bool]]


async def no_admins(group: Group, person: Person) -> bool:
    return False


class Permissions:
    def __init__(self, profiles: Profiles, lookup: AdminLookup, door: Door) -> None:
        self._profiles, self._lookup, self.door = profiles, lookup, door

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

    async def bar_to_seat(self, person: Key, home: Key) -> Say | None:
        """Why someone may not sit at a chat's tables. Every way into a seat asks this."""
        profile, place = await self._profiles.get(person), await self._profiles.get(home)
        if isinstance(place, Circle) and person not in place.members:
            return Say.NOT_IN_CIRCLE
        # Someone who has left the group keeps their private chat, with its buttons and links.
        if isinstance(place, Group) and person in place.departed:
            return Say.NOT_IN_GROUP
        if not isinstance(profile, Person):
            return Say.ANONYMOUS_JOIN
        if self.door.is_blocked(profile.chat_id):
            return Say.BLOCKED
        return None if profile.reachable else Say.START_FIRST

    async def check_seating(self, table: Table, action: actions.Action) -> None:
        if isinstance(action, actions.Join) and (
            bar := await self.bar_to_seat(action.by, table.home)
        ):
            raise Refused(bar)
        if isinstance(action, actions.Start) and action.by in table.people and not table.match:
            await self.door.check_opening(action.by, table.home)

    async def acts_as_admin(
        self, table: Table, action: actions.Action, origin: Origin | None
    ) -> bool:
        """The lookup may be slow, so it is made only where its answer matters."""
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
        case actions.Abandon() if not (table.practice and action.by == table.home):
            raise Refused(Say.NOT_YOURS)
