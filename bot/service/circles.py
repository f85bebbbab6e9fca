"""Circles: friends with no group. To the rest of the service, each is a group like any other."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha256

from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.erasure import Erasure
from bot.service.events import Envelope
from bot.service.people.door import Door
from bot.service.people.profiles import Profiles, new_key
from bot.service.revocations import Barred, Left, Relinked, lift, revoke
from bot.structs import replace
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.lobby import random_name
from bot.table.people import Circle, Group, Key, Person, circle_id

CIRCLES_EACH, MOST_MEMBERS, MOST_BARRED, LONGEST_NAME = 10, 20, 200, 32


def _mark(circle: Circle, person: Person) -> str:
    """Identifies a barred person. It outlasts /forgetme, and means nothing outside the circle."""
    return sha256(f"{circle.key}:{person.chat_id}".encode()).hexdigest()[:16]


def _new_invite() -> str:
    return random_name(secrets.SystemRandom(), 20)


class Circles:
    def __init__(
        self,
        profiles: Profiles,
        door: Door,
        erasure: Erasure,
        left: Callable[[Key, Group, bool], Awaitable[None]],
    ) -> None:
        self._profiles, self._door, self._erasure, self._left = profiles, door, erasure, left
        self._locks: Locks[Key] = Locks()

    async def of(self, person: Key) -> list[Circle]:
        """A person's circles, the one that they used last at the end."""
        profile = await self._profiles.get(person)
        keys = profile.circles if isinstance(profile, Person) else ()
        found = [await self._profiles.get(key) for key in keys]
        return [c for c in found if isinstance(c, Circle) and person in c.members]

    async def as_member(self, actor: Key, key: Key) -> Circle:
        circle = await self._profiles.get(key)
        if not isinstance(circle, Circle) or actor not in circle.members:
            raise Refused(Say.NOT_IN_CIRCLE)
        return circle

    async def enter(self, actor: Key, key: Key) -> Circle:
        """As a member who is about to act. Its admin may have been lost with nobody to succeed."""
        async with self._locks.hold(key):
            circle = await self.as_member(actor, key)
            return await self._settle_admin(circle, circle.admin)

    async def _as_admin(self, actor: Key, key: Key) -> Circle:
        if (circle := await self.as_member(actor, key)).admin != actor:
            raise Refused(Say.CIRCLE_ADMIN_ONLY)
        return circle

    async def note_use(self, person: Person, circle: Key) -> None:
        """Put a circle last in a person's list. Joining does this first, so the list lacks none."""
        if person.circles[-1:] != (circle,):
            others = tuple(c.key for c in await self.of(person.key) if c.key != circle)
            await self._profiles.change(person, lambda p: replace(p, circles=(*others, circle)))

    async def found(self, person: Person) -> Circle:
        await self._door.check_opening(person.key, person.key)
        own = await self.of(person.key)
        if len(own) >= CIRCLES_EACH:
            raise Refused(Say.TOO_MANY_CIRCLES, limit=CIRCLES_EACH)
        await self.note_use(person, key := new_key())
        return await self._profiles.add(
            Circle(
                key=key,
                chat_id=circle_id(key),
                name="",
                reachable=True,
                members=(person.key,),
                invite=_new_invite(),
            )
        )

    async def by_link(self, key: Key, invite: str) -> Circle:
        circle = await self._profiles.get(key)
        if not (
            isinstance(circle, Circle)
            and circle.members
            and secrets.compare_digest(circle.invite.encode(), invite.encode())
            and not self._door.is_blocked(circle.chat_id)
        ):
            raise Refused(Say.DEAD_LINK)
        return circle

    async def admit(self, person: Person, key: Key, invite: str) -> Circle:
        async with self._locks.hold(key):
            circle = await self.by_link(key, invite)
            if person.key in circle.members:
                return circle
            if _mark(circle, person) in circle.barred:
                raise Refused(Say.BARRED)
            if len(circle.members) >= MOST_MEMBERS:
                raise Refused(Say.CIRCLE_FULL, limit=MOST_MEMBERS)
            if len(await self.of(person.key)) >= CIRCLES_EACH:
                raise Refused(Say.TOO_MANY_CIRCLES, limit=CIRCLES_EACH)
            if not await self._door.admits(circle.chat_id):
                await self._door.check_opening(person.key, person.key)
            await self.note_use(person, key)

            def with_them(latest: Circle) -> Circle:
                departed = tuple(other for other in latest.departed if other != person.key)
                return replace(latest, members=(*latest.members, person.key), departed=departed)

            return await self._profiles.change(
                circle, with_them, change=lift(Left(key, person.key))
            )

    async def leave(self, person: Key, key: Key, removed: bool = False) -> None:
        """Take a person out of a circle. The last member to go ends it."""

        def without_them(latest: Circle) -> Circle:
            members = tuple(other for other in latest.members if other != person)
            return replace(
                latest,
                members=members,
                muted_by=tuple(other for other in latest.muted_by if other != person),
                name=latest.name if members else "",
                erase_at=None if members else self._erasure.date_for_group(),
            )

        async with self._locks.hold(key):
            before = await self.as_member(person, key)
            told = await self._told(person, Say.REMOVED, before) if removed else []
            circle = await self._profiles.change(before, without_them, told)
            circle = await self._settle_admin(circle, before.admin)
        await self._left(person, circle, removed)

    async def pass_on(self, person: Key) -> None:
        """Find new admins for the circles of someone who is unreachable or blocked."""
        for circle in await self.of(person):
            async with self._locks.hold(circle.key):
                await self._settle_admin(circle, circle.admin)

    async def _settle_admin(self, circle: Circle, former: Key | None) -> Circle:
        """Make the most senior member who can act the admin, and tell them if that is new."""
        for member in circle.members:
            person = await self._profiles.get(member)
            if person and person.reachable and not self._door.is_blocked(person.chat_id):
                break
        else:
            return circle
        if member == former:
            return circle

        def led_by_them(latest: Circle) -> Circle:
            return replace(latest, members=tuple(sorted(latest.members, key=lambda m: m != member)))

        told = await self._told(member, Say.NOW_ADMIN, led_by_them(circle))
        return await self._profiles.change(circle, led_by_them, told)

    async def _told(self, person: Key, say: Say, circle: Circle) -> list[Envelope]:
        title = (await self._profiles.title(circle))[:LONGEST_NAME]
        return [Envelope(person, Said((Feedback.of(say, place=title),)))]

    async def remove(self, actor: Key, key: Key, person: Key) -> None:
        circle, profile = await self._as_admin(actor, key), await self._profiles.get(person)
        if person == actor or person not in circle.members or not isinstance(profile, Person):
            raise Refused(Say.OUT_OF_DATE)
        await self.bar(key, _mark(circle, profile))

    async def bar(self, key: Key, mark: str) -> None:
        """Remove whoever has this mark from a circle, and let no link bring them back."""

        def with_it(latest: Circle) -> Circle:
            barred = tuple(dict.fromkeys((*latest.barred, mark)))
            return replace(latest, barred=barred[-MOST_BARRED:])

        if not isinstance(circle := await self._profiles.get(key), Circle):
            return
        circle = await self._profiles.change(circle, with_it, change=revoke(Barred(key, mark)))
        for member in circle.members:
            person = await self._profiles.get(member)
            if isinstance(person, Person) and _mark(circle, person) == mark:
                await self.leave(member, key, removed=True)

    async def replace_link(
        self, actor: Key, key: Key, answers: Sequence[Envelope], origin: Origin
    ) -> None:
        circle, invite = await self._as_admin(actor, key), _new_invite()
        note = revoke(Relinked(key, invite))
        await self._profiles.change(
            circle, lambda c: replace(c, invite=invite), answers, origin, note
        )

    async def rename(self, actor: Key, key: Key, name: str) -> None:
        circle, name = await self._as_admin(actor, key), " ".join(name.split())
        if len(name) > LONGEST_NAME:
            raise Refused(Say.NAME_TOO_LONG, limit=LONGEST_NAME)
        await self._profiles.set(circle, name=name)

    async def mute(self, actor: Key, key: Key, muted: bool) -> None:
        def edit(latest: Circle) -> Circle:
            others = tuple(other for other in latest.muted_by if other != actor)
            return replace(latest, muted_by=(*others, actor) if muted else others)

        await self._profiles.change(await self.as_member(actor, key), edit)
