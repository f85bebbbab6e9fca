"""The service put together, and what concerns both a profile and its tables."""

import asyncio
from contextlib import suppress
from functools import partial
from random import Random
from typing import Self

from bot.owners import RuntimeStats
from bot.service.circles import Circles
from bot.service.clock import Clock, GameTime
from bot.service.concurrency import Tasks
from bot.service.delivery.inbox import Origin
from bot.service.delivery.messages import MessageIndex
from bot.service.delivery.transactions import Transactions
from bot.service.erasure import Erasure
from bot.service.events import Envelope, MemberLeft, PersonChanged
from bot.service.formats import as_json
from bot.service.incidents import Incidents
from bot.service.maintenance.backups import Backups
from bot.service.maintenance.old_copies import OldCopies
from bot.service.mini_app import MiniApp
from bot.service.people.door import Door
from bot.service.people.entries import Entries
from bot.service.people.owners import Owners
from bot.service.people.permissions import AdminLookup, MemberLookup, Permissions, no_admins
from bot.service.people.profiles import Profiles
from bot.service.policy import Policy
from bot.service.revocations import Erased, Left, lift, revoke
from bot.service.tables.activity import stored_runtime_stats
from bot.service.tables.arrangements import Arrangements
from bot.service.tables.coach import Coach
from bot.service.tables.computers import Computers
from bot.service.tables.deadlines import Deadlines
from bot.service.tables.history import History
from bot.service.tables.lobbies import Lobbies
from bot.service.tables.preferences import Preferences
from bot.service.tables.presence import Presence
from bot.service.tables.tables import Tables
from bot.service.tables.unseen_turns import UnseenTurns
from bot.structs import replace
from bot.table.actions import Departure, Leave, Suspend
from bot.table.feedback import Refused
from bot.table.people import BOT, Group, Key, Person, Profile
from storage.change import Change
from storage.errors import StorageError
from storage.ledger import code_of
from storage.store import Store

__all__ = ["Service", "StorageError"]

# How many non-players who left a group are remembered: any may hold a link to its table.
LAST_TO_LEAVE = 100


class Service:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        time: GameTime,
        rng: Random,
        paced: bool,
        admins: AdminLookup,
        policy: Policy,
        members: MemberLookup,
    ) -> None:
        self.store, self.clock, self.time, self.policy = store, clock, time, policy
        self._transactions = transactions = Transactions(store)
        self.inbox, self.outbox = transactions.inbox, transactions.outbox
        self.events, self.ledgers = transactions.events, transactions.ledgers
        self.profiles, self.mini_app = Profiles(transactions), MiniApp(store, self.events)
        self.owners, entries = (
            Owners(transactions, self.profiles, policy.owners),
            Entries(transactions),
        )
        self.door = Door(store, entries, self.profiles, self.owners, clock, policy.access)
        self.permissions = Permissions(store, self.profiles, admins, members, self.door)
        self.history = History(store, time)
        self.messages = MessageIndex(store, self.events)
        self.presence = presence = Presence(clock, self.events)
        self.tables = Tables(
            transactions, self.profiles, self.permissions, self.history, presence, time, rng, paced
        )
        self.lobbies = Lobbies(
            transactions, self.tables, self.profiles, self.permissions, self.history, clock
        )
        self._tasks = Tasks()
        self.coach = Coach(self.history, clock, self._tasks, self.events)
        self.preferences = Preferences(self.tables, self.profiles, self.permissions)
        self.arrangements = Arrangements(store, self.profiles, self.events)
        computers = Computers(self.tables, self.profiles, presence, clock, paced)
        self._unseen = UnseenTurns(self.tables, self.profiles, time, self._tasks, self.events)
        self.deadlines = Deadlines(
            transactions, self.tables, computers, self.messages, self._unseen, clock, time
        )
        self.erasure = Erasure(store, self.profiles, self.tables, self.history, entries, clock)
        self.circles = Circles(self.profiles, self.door, self.erasure, self.left_group)
        self.incidents = Incidents(store, self.owners, clock)
        self.backups = Backups(
            store, policy.backups, self.incidents, clock, self._tasks, self.events
        )
        self._moving = asyncio.Lock()

    @classmethod
    async def on(
        cls,
        store: Store,
        clock: Clock,
        rng: Random,
        paced: bool = True,
        admins: AdminLookup = no_admins,
        policy: Policy | None = None,
        members: MemberLookup | None = None,
    ) -> Self:
        time = GameTime(clock, float(await store.meta("time") or 0))
        service = cls(
            store, clock, time, rng, paced, admins, policy or Policy(), members or MemberLookup()
        )
        await service.inbox.load()
        await service.outbox.load()
        await service.door.entries.load()
        await service.incidents.load()
        await service.mini_app.load()
        await service.ledgers.load(service.policy.ledgers)
        service.tables.activity.last_move = (await stored_runtime_stats(store)).last_move
        await service.owners.people()  # fills `last_known`, for alerts if the database fails
        return service

    def start(self) -> None:
        self.deadlines.start()
        self._tasks.start(self.erasure.run())
        self._tasks.start(self.presence.run())
        self._tasks.start(self.backups.run())
        self._tasks.start(self.coach.run())
        self._tasks.start(self.ledgers.run(self.clock, partial(self.incidents.follow, "ledger")))
        if folder := self.policy.old_backups:
            self._tasks.start(OldCopies(self.store, self.backups, self.clock).run(folder))

    async def stop(self) -> None:
        await self._tasks.stop()
        await self.deadlines.stop()
        await self.ledgers.note_progress()

    @property
    def active(self) -> bool:
        """False once another process may have taken over the database."""
        return self.store.driver.active

    async def database_works(self) -> bool:
        try:
            await self.store.meta("schema")
        except StorageError:
            return False
        return self.active and not self.deadlines.failing

    async def post(self, *envelopes: Envelope, origin: Origin | None = None) -> None:
        await self._transactions.commit(Change(), envelopes, origin)

    async def store_runtime_stats(self, runtime_stats: RuntimeStats) -> None:
        change = Change()
        change.set_meta("vitals", as_json(runtime_stats))
        await self.store.commit(change)

    async def left_group(self, person: Key, group: Group, removed: bool = False) -> None:
        if isinstance(profile := await self.profiles.get(person), Person):
            await self.door.note_member(profile, group, inside=False)
        current, last = (
            await self.tables.current(group.key),
            await self.tables.last_match(group.key),
        )
        players = {key for table in (current, last) if table for key in table.sitters}

        def without_them(latest: Group) -> Group:
            gone = tuple(dict.fromkeys((*latest.departed, person)))
            departed = tuple(key for key in gone if key in players or key in gone[-LAST_TO_LEAVE:])
            return replace(latest, departed=departed)

        change = revoke(Left(group.key, person, removed))
        change.drop_waiting(group.key, person)
        await self._transactions.commit(change)
        if without_them(group) != group:
            await self.profiles.change(group, without_them)
        if profile:
            self.events.publish(MemberLeft(group.key, profile.chat_id))
        if current:
            with suppress(Refused):
                await self.tables.act(
                    current.id, Leave(person, "removed" if removed else "left_group")
                )

    async def seen_in_group(self, person: Key, group: Group) -> None:
        def back(latest: Group) -> Group:
            return replace(latest, departed=tuple(key for key in latest.departed if key != person))

        if person in group.departed:
            await self.profiles.change(group, back, change=lift(Left(group.key, person)))

    async def regain(self, person: Person) -> Person:
        """The bot can write to a person, for the first time or again."""
        for table in await self.tables.of(person.key) if person.page_only else ():
            await self._unseen.told(table.id, person.key)
        person = await self.profiles.set(person, reachable=True, page_only=False)
        self.events.publish(PersonChanged(person.key))
        return person

    async def lose(self, profile: Profile) -> None:
        """The bot can no longer write to a chat: it was blocked, or removed from the group."""
        # Mark the chat unreachable first, so that the notices that follow are not sent to it.
        if isinstance(profile, Person):
            await self.profiles.set(profile, reachable=False, page_only=False)
            await self.leave_tables(profile.key, "blocked")
            await self.circles.pass_on(profile.key)
            return
        erase_at = profile.erase_at or self.erasure.date_for_group()
        await self.profiles.set(profile, reachable=False, greeted=False, erase_at=erase_at)
        if table := await self.tables.current(profile.key):
            with suppress(Refused):
                await self.tables.act(table.id, Suspend(BOT))

    async def move(self, old_chat_id: int, new_chat_id: int) -> Profile | None:
        """A group has become a supergroup. Its tables know it by key, and need no change."""
        async with self._moving:
            await self.door.entries.move(old_chat_id, new_chat_id)
            old, new = await self.profiles.find(old_chat_id), await self.profiles.find(new_chat_id)
            if not isinstance(old, Group) or old_chat_id == new_chat_id:
                return new
            if new:
                # An update came out of order, so the group has two profiles: keep one.
                if await self.store.played_tables(new.key, 1):
                    await self.lose(old)
                    return new
                if await self.tables.current(new.key) and not await self.store.latest_table(
                    old.key
                ):
                    await self.erasure.erase(old.key)
                    settled = replace(
                        old, key=new.key, chat_id=new_chat_id, reachable=True, erase_at=None
                    )
                    return await self.profiles.change(new, lambda _: settled)
                await self.erasure.erase(new.key)
            # In the supergroup, the prompts' ids would be those of other messages.
            await self.messages.drop_prompts_in(old.key)
            return await self.profiles.set(old, chat_id=new_chat_id, reachable=True, erase_at=None)

    async def forget(self, person: Person, origin: Origin | None = None) -> None:
        await self.profiles.set(person, reachable=False, page_only=False)
        await self.leave_tables(person.key, "forgotten")
        for circle in await self.circles.of(person.key):
            await self.circles.leave(person.key, circle.key)
        await self.door.entries.forget(person.chat_id)
        await self.erasure.erase(person.key, origin, Erased(code_of(person.chat_id)))
        self.events.publish(PersonChanged(person.key))

    async def leave_tables(self, person: Key, why: Departure) -> None:
        for table in await self.tables.of(person, limit=2**31 - 1):
            with suppress(Refused):
                await self.tables.act(table.id, Leave(person, why))
