"""People who play the day's deal, in one new group after another, and keep tapping Play."""

import asyncio
import re
import time
from random import Random

from bot.screens.chat.callback_data import DailyTap, read_tap
from bot.screens.wording.phrases import signed
from tests.chaos.players import LOOK_AGAIN, NAMES, Players, live_message
from tests.support.verdicts import taps_on

ASK_AGAIN = 10  # seconds


def ranking_in(group):
    return group.find(lambda message: taps_on(message, DailyTap))


class DailyPlayer(Players):
    """One person. `groups` is shared with the others, and each has a deal of its own."""

    def __init__(self, tg, user, groups, members, seed, think):
        super().__init__([user], Random(f"{seed} daily {user.name}"), think)
        self._tg, self.user, self.groups, self._members = tg, user, groups, members
        self.group, self.places = None, [user.chat]

    @classmethod
    def some(cls, tg, count, seed, think):
        users, groups = [tg.user(name) for name in NAMES[:count]], []
        return [cls(tg, user, groups, users, seed, think) for user in users]

    async def sit_down(self):
        self.user.start()
        await self.user.chat.wait_for(within=60)

    async def on_show(self, service):
        """The try that is being played, if any."""
        return await service.tables.of((await service.profiles.find(self.user.id)).key, True, 1)

    async def play(self):
        player = asyncio.create_task(self._player(self.user))
        try:
            done = 0
            while self.rematches or not done or done < len(self.groups):
                if done == len(self.groups):
                    title = f"Day {done + 1}"
                    self.groups.append(self._tg.group(title, self._members, self._members[:1]))
                await self._try(self.groups[done])
                done += 1
        finally:
            player.cancel()

    async def _try(self, group):
        self.opened.append(time.time())
        asked, result = 0, re.compile(rf"\AThe day's deal · {group.title}\n📅")
        while not self.user.chat.find(result):
            await self.awake.wait()
            ranking, turn = ranking_in(group), live_message(self.user)
            if ranking and (not turn or self._rng.random() < 0.2):
                self.user.tap(ranking, "Play")
            elif not ranking and time.monotonic() - asked > ASK_AGAIN:
                asked = time.monotonic()
                self.user.command(group, "/daily")
            await asyncio.sleep(LOOK_AGAIN)
        [again] = self.user.chat.find(result).buttons
        self.tables.append(read_tap(again.data).table)
        self.won.add(self.tables[-1])
        self.user.tap(ranking_in(group), "Play")  # which must be refused


async def stale_rankings(service, player):
    """Each group's one message must have every result that was told to its player."""
    for group, table_id in zip(player.groups, list(player.tables), strict=False):
        result = (await service.tables.get(table_id)).daily.result
        line, ranking = f"{player.user.name}: {signed(result.lead)}", ranking_in(group)
        if not (ranking and line in ranking.text):
            yield f"{group!r} lacks {line!r}: {ranking!r}"


async def tries_of(service, player):
    """The ids of all a person's tables, whether or not they were told of them."""
    key = (await service.profiles.find(player.user.id)).key
    return [table.id for on in (True, False) for table in await service.tables.of(key, on, 10**6)]
