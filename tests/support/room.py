"""The service on a real database, with no Telegram: one group, its admin, and four players."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.service.delivery.inbox import Origin
from bot.service.events import MessageQueued
from bot.service.service import Service
from bot.table import actions
from bot.table.feedback import Refused
from bot.table.people import Group, Person
from storage.store import Store
from tests.support.clock import ManualClock


class Room:
    async def set_up(self, store):
        self.clock, self.admins, self.lookups, self.letters = ManualClock(), set(), 0, []
        self.service = await Service.on(store, self.clock, Random(1), admins=self.is_admin)
        self.service.permissions.members.membership = self.is_member
        self.service.events.subscribe(MessageQueued, lambda e: self.letters.append(e.envelope))
        self.tables, profiles = self.service.tables, self.service.profiles
        people = [await profiles.meet(Person, n, name=f"P{n}") for n in range(1, 7)]
        groups = [await profiles.meet(Group, -n, name=f"G{n}") for n in (1, 2)]
        keys = [(await profiles.set(profile, reachable=True)).key for profile in people + groups]
        *self.players, self.admin, self.onlooker, self.group, self.other_group = keys
        self.admins.add((self.group, self.admin))
        self.here = Origin(self.group)

    async def is_admin(self, group, person):
        self.lookups += 1
        return (group.key, person.key) in self.admins

    async def is_member(self, group, person):
        return "in"

    async def table(self):
        return await self.tables.latest(self.group)

    async def act(self, action, origin=None):
        return (await self.tables.act((await self.table()).id, action, origin or self.here)).table

    async def lobby(self):
        await self.service.lobbies.open(self.players[0], self.here)
        for person in self.players[1:]:
            table = await self.act(actions.Join(person))
        return table

    async def match(self):
        await self.lobby()
        table = await self.act(actions.Start(self.players[0]))
        return await self.act(actions.Cut(table.who[table.to_act], table.turn, 52))

    async def ended(self):
        await self.match()
        ballot = (await self.act(actions.Propose(self.admin, "end"))).ballots[0]
        return await self.act(actions.Vote(self.admin, ballot.id, True))

    async def stored(self):
        fetch = self.service.store.driver.fetch
        return [await fetch(f"SELECT * FROM {name}") for name in ("tables", "chats", "letters")]

    async def refusal(self, request):
        """Why a request was refused. It must have changed nothing."""
        before = await self.stored()
        with pytest.raises(Refused) as refused:
            await request
        assert await self.stored() == before
        return refused.value.say


@asynccontextmanager
async def open_room(folder):
    store, room = await Store.open(f"sqlite:///{folder / 'rhum.db'}"), Room()
    try:
        await room.set_up(store)
        yield room
    finally:
        await store.close()
