"""Play, backups, revocations, losses and restores in any order. STORIES=40 tries more seeds."""

import os
from contextlib import suppress
from random import Random

import pytest

from bot.service.admin.controls import Controls
from bot.service.delivery.inbox import Origin
from bot.table.feedback import Refused
from bot.table.people import DAY
from storage.startup import check_file
from tests.support.circles import circle, deal
from tests.support.marks import long_after_first
from tests.support.owners import owners_link, start
from tests.support.restores import folder_of, forget, go_back_to, lose_database
from tests.support.thumb import next_tap

STEPS = 45


class Story:
    """Does things at random, and remembers what must never come back."""

    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.forgotten, self.dismissed, self.blocked, self.removed = set(), set(), set(), set()
        self.erased_keys, self.dead_links, self.packs_played = set(), set(), set()

    async def begin(self):
        club = self.club
        self.host = club.tg.user("Marta")
        await club.restart(owners=(self.host.id,), backups=False)
        self.users, _ = await circle(club, 6)
        await deal(club, self.users[:4], clock=0)
        [home] = await club.service.circles.of(await self.key(self.users[0]))
        self.circle = home.key
        for user in self.users[3:]:
            await start(club, user, await owners_link(club))
        await club.restart(backups=True)
        self.first = folder_of(club).backups()[-1].database

    async def key(self, user):
        profile = await self.club.service.profiles.find(user.id)
        return profile and profile.key

    async def controls(self):
        await self.club.send(self.host, self.host.chat, "/start")
        key = await self.key(self.host)
        return await Controls.of(self.club.service, key, Origin(key))

    async def table(self):
        return await self.club.service.tables.current(self.circle)

    async def play(self, _):
        for _ in range(6):
            table = await self.table()
            for user in self.users if table and table.playing else ():
                if table.person_to_act and table.person_to_act == await self.key(user):
                    message = await self.club.send(user, user.chat, "/hand")
                    await self.club.tap(user, message, next_tap(message, self.rng))
                    self.packs_played.add(table.pack.deck)

    async def day(self, _):
        await self.club.wait(DAY)

    async def back_up(self, _):
        for _ in range(self.rng.choice((1, 8))):
            await self.club.service.backups.make_now()

    async def forget(self, user):
        if (key := await self.key(user)) and user not in self.blocked:
            await forget(self.club, user)
            self.forgotten.add(user)
            self.erased_keys.add(key)

    async def come_back(self, user):
        await self.club.send(user, user.chat, "/start")
        self.forgotten.discard(user)

    async def dismiss(self, user):
        await self.club.service.owners.dismiss(user.id)
        self.dismissed.add(user)

    async def block(self, user):
        await (await self.controls()).block(user.id)
        self.blocked.add(user)

    async def remove(self, user):
        if home := await self.club.service.profiles.get(self.circle):
            await self.club.service.circles.remove(home.admin, home.key, await self.key(user))
            self.removed.add(user)

    async def relink(self, _):
        if home := await self.club.service.profiles.get(self.circle):
            await self.club.service.circles.replace_link(home.admin, home.key, [], None)
            self.dead_links.add(home.invite)

    async def lose(self, _):
        await lose_database(self.club)
        await self.club.start()

    async def restore(self, _):
        backup = self.rng.choice(folder_of(self.club).backups())
        await go_back_to(self.club, backup.path, lost=self.rng.random() < 0.5)
        table = await self.table()
        assert not (table and table.playing and table.pack.deck in self.packs_played)

    async def check(self):
        service = self.club.service
        assert not [user for user in self.forgotten if await self.key(user)]
        assert not [key for key in self.erased_keys if await service.profiles.get(key)]
        assert {user.id for user in self.dismissed}.isdisjoint(await service.owners.ids())
        assert all(service.door.is_blocked(user.id) for user in self.blocked)
        if home := await service.profiles.get(self.circle):
            assert home.invite not in self.dead_links
            assert {await self.key(user) for user in self.removed}.isdisjoint(home.members)
        if table := await self.table():
            out = {await self.key(user) for user in self.removed | self.blocked}
            assert (out | self.erased_keys).isdisjoint((*table.players, *table.queue))
        good = [b for b in folder_of(self.club).backups() if b.database == self.first]
        assert check_file(good[-1].path)
        assert good[-1].games()


@pytest.mark.parametrize("seed", long_after_first(range(int(os.environ.get("STORIES", 4)))))
async def test_nothing_erased_or_revoked_comes_back_and_a_good_backup_is_always_there(club, seed):
    story = Story(club, rng := Random(seed))
    await story.begin()
    revoking = [story.forget, story.dismiss, story.block, story.remove, story.relink]
    deeds = [*revoking, story.come_back, story.back_up, story.lose, story.play]
    for action in rng.choices([*deeds, story.day, story.restore], [1] * 8 + [2, 3, 3], k=STEPS):
        with suppress(Refused):
            await action(rng.choice(story.users))
        await club.settle()
        await story.check()
    assert story.erased_keys or story.dismissed or story.dead_links
